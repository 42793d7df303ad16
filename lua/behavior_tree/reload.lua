-- Moves an agent to the reloaded version of its tree. It is a save and a restore that keep the runs themselves.
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local life = require("behavior_tree.life")
local transfer = require("behavior_tree.transfer")

local STATE, HANDLE, BLACKBOARD = fields.STATE, fields.HANDLE, fields.BLACKBOARD
local LOCALS, PROGRAM = fields.LOCALS, fields.PROGRAM

local reload = {}

---@param agent bt.AgentState
local function moveOver(agent)
  local old, oldLocals = agent[PROGRAM], agent[LOCALS]
  local program = old.tree._program
  local fit = assert(transfer.from(program, transfer.shape(old)))
  local progress, runs = core.save(agent[HANDLE])
  local restored, slots = core.restore(fit.moving, progress)
  core.swap(agent[HANDLE], restored)
  core.discard(restored)
  for index, slot in ipairs(runs) do
    runs[index] = agent[slot]
  end
  transfer.placeRuns(agent, slots, runs)
  transfer.seat(agent, program, transfer.chosen(agent), old.types)
  for _, variable in ipairs(fit.variables) do
    if variable.private and variable.to then agent[LOCALS][variable.to] = oldLocals[variable.from] end
  end
  -- The Exit of an action that was removed together with its variable may still use that variable.
  agent[STATE], agent._stale = program.step, old.types
  for _, variable in ipairs(program.shared) do
    rawset(agent[BLACKBOARD], variable.name, nil)
  end
end

---The detour of every program that a reload has replaced.
---@param agent bt.AgentState
---@param dt number
---@param advance function? the tick to take once it has moved
---@return string? status
function reload.detour(agent, dt, advance)
  moveOver(agent)
  local status = (advance or agent[STATE])(agent, dt)
  life.dropStale(agent)
  return status
end

return reload
