-- The bridge for interpreters: the plain C functions of `src/binding/bridge/raw.rs`.
local core = require("behavior_tree.core")
local generate = require("behavior_tree.bridge.generate")
local layout = require("behavior_tree.layout")

local BEGIN = [[
local begin = ...
return function(agent, program, dt, blackboard) return begin(%s) end]]

---@param program bt.Program
---@return bt.Begin
local function connect(program)
  local locals = ("agent[%d]"):format(layout.LOCALS)
  local arguments = { ("agent[%d]"):format(layout.HANDLE), "dt" }
  for input = 1, program.preloaded do
    local variable = program.variables[program.inputs[input]]
    arguments[#arguments + 1] = variable.isLocal and ("%s[%d]"):format(locals, variable.index)
      or ("blackboard[%q]"):format(variable.name)
  end
  if program.preloaded < #program.inputs then arguments[#arguments + 1] = "blackboard, program.names, " .. locals end
  return generate(BEGIN:format(table.concat(arguments, ", ")), core.raw.beginPreloaded)
end

---@type bt.Bridge
return {
  compiles = false,
  -- Looking a variable up takes one more call before Lua 5.3. A shared blackboard may lack a variable after a reload,
  -- and reading it with `rawget` would cost more than it saves.
  preload = { leastReads = _VERSION < "Lua 5.3" and 0.15 or 0.3, shared = false },
  connect = connect,
  resume = core.raw.resume,
}
