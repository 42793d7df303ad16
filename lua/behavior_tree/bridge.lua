-- The ways into the core. Without the JIT they are the C functions of `src/binding/raw.rs`, as here. With it, such a
-- call would end the trace, so `foreign.lua` takes this module's place.
local core = require("behavior_tree.core")
local foreign = require("behavior_tree.foreign")

---@class bt.Bridge
---@field compiles boolean
---@field terms { leastReads: number, shared: boolean, mostWays: integer? } see `src/binding/handing.rs`
---@field tools table what the code of its crossing is given
---@field crossing fun(program: bt.Program): bt.Crossing
---@field resume bt.Resume

---A tick's first crossing, as parts of the code in `step.lua`.
---@class bt.Crossing
---@field TOOLS string takes what the others need out of `tools`
---@field CROSSING string gives `request`, and the two numbers that go with it
---@field UNSTEADY string whether that is anything but the last Update, of the first run

---Gives a request of `src/binding/protocol.rs`.
---@alias bt.Resume fun(handle: number, status: integer, blackboard: table, names: string[], locals: table): integer, integer, number

if foreign then return foreign end

---@param program bt.Program
---@return bt.Crossing
local function crossing(program)
  local arguments = { "agent[$HANDLE]", "dt" }
  for input = 1, program.handed do
    local variable = program.variables[program.inputs[input]]
    arguments[#arguments + 1] = variable.isLocal and ("agent[$LOCALS][%d]"):format(variable.index)
      or ("blackboard[%q]"):format(variable.name)
  end
  if program.handed < #program.inputs then arguments[#arguments + 1] = "blackboard, names, agent[$LOCALS]" end
  return {
    TOOLS = "local begin = tools.begin",
    CROSSING = ("begin(%s)"):format(table.concat(arguments, ", ")),
    UNSTEADY = "request",
  }
end

---@type bt.Bridge
return {
  compiles = false,
  -- Asking for a variable takes one more call before Lua 5.3. A shared blackboard may lack a variable after a reload,
  -- and `rawget` would cost more than it saves.
  terms = { leastReads = _VERSION < "Lua 5.3" and 0.15 or 0.3, shared = false },
  tools = core.raw,
  crossing = crossing,
  resume = core.raw.resume,
}
