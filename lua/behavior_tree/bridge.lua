-- Gives each program its two ways into the core, `begin` and `resume`.
--
-- Without the JIT they are C functions that read variables as the tree asks for them.
-- With it, such a call would end the trace, so `foreign.lua` goes through the FFI.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local foreign = require("behavior_tree.foreign")

local bridge = { compiles = foreign ~= false }

---Gives a request of `src/binding/protocol.rs`.
---@alias bt.Step fun(handle: number, dtOrStatus: number, blackboard: table, names: string[], locals: table): integer, integer, number

local TAKING = [[
local begin = ...
return function(handle, dt, blackboard, names, locals)
  %s
  return begin(handle, dt, blackboard, names, locals)
end
]]

---Has the triggers taken and cleared as the traversal begins. A loop would keep LuaJIT from compiling the game's own.
---@param program bt.Program
---@param begin bt.Step
---@return bt.Step
local function takingTriggers(program, begin)
  local lines = {}
  for _, variable in ipairs(program.own) do
    if variable.type == "trigger" then
      local name = ("blackboard[%q]"):format(variable.name)
      lines[#lines + 1] = ("locals[%d], %s = %s, false"):format(variable.index, name, name)
    end
  end
  if #lines == 0 then return begin end
  return assert(compat.load(TAKING:format(table.concat(lines, "\n  ")), "=behavior_tree/" .. program.name, {}))(begin)
end

---@param program bt.Program
---@return bt.Step begin
---@return bt.Step resume
function bridge.build(program)
  local begin, resume = core.raw.begin, core.raw.resume
  if foreign then
    begin, resume = foreign(program)
  end
  return takingTriggers(program, begin), resume
end

return bridge
