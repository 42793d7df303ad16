-- Moves an agent to the reloaded version of its tree. It is a save and a restore that keep the runs themselves.
local core = require("behavior_tree.core")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local step = require("behavior_tree.tick.steps").shared
local storage = require("behavior_tree.storage")
local transfer = require("behavior_tree.persist.transfer")
local variables = require("behavior_tree.variables")

local HANDLE, LOCALS, PROGRAM, STEP = layout.HANDLE, layout.LOCALS, layout.PROGRAM, layout.STEP

local reload = {}

---@param agent bt.AgentState
local function moveOver(agent)
  local old, oldLocals = agent[PROGRAM], agent[LOCALS]
  local program = old.tree._program
  local fit = assert(transfer.from(program, transfer.shape(old)))
  local progress, runs = core.save(agent[HANDLE], old.compiled)
  local restored, ids, _, nodes = core.restore(fit.native, progress)
  for index, id in ipairs(runs) do
    local slot = layout.runSlot(id)
    runs[index] = { run = agent[slot], methods = agent[slot + 1] }
  end
  local ok, problem = transfer.replace(agent, restored, function()
    transfer.placeRuns(agent, program, ids, nodes, runs)
    storage.attach(agent, program, storage.chosenBoard(agent), old.types)
    for _, variable in ipairs(fit.variables) do
      local new, value = variable.private and program.variables[variable.to or 0], oldLocals[variable.from]
      if new and variables.accepts(new, value) then agent[LOCALS][variable.to] = value end
    end
    if agent._inbox then inbox.restore(agent, inbox.save(agent)) end
    storage.keepAsStale(agent, old.types)
  end)
  if not ok then error(problem, 0) end
end

---The detour of every program that a reload has replaced.
---@param agent bt.AgentState
---@param dt number
---@param advance function? the tick to take once it has moved
---@return string? status
function reload.detour(agent, dt, advance)
  moveOver(agent)
  local status = (advance or step)(agent, dt)
  storage.dropStale(agent)
  return status
end

---Has the agents of a program that has been replaced move over on their next tick.
---@param program bt.Program
function reload.retire(program)
  program[layout.DETOUR] = reload.detour
  members.noteDetour()
end

---Has an agent's stale variables dropped after its next tick. For that one tick it has a stand-in for its program, which
---differs only in its detour.
---@param agent bt.AgentState
function reload.dropStaleAfterNextTick(agent)
  local program = agent[PROGRAM]
  local function detour(_, dt, advance)
    agent[PROGRAM], agent[STEP] = program, program.step
    local status = (advance or step)(agent, dt)
    storage.dropStale(agent)
    return status
  end
  agent[PROGRAM], agent[STEP] = setmetatable({ [layout.DETOUR] = detour }, { __index = program }), step
end

---Warnings about the variables whose `value` has been edited, which those that already hold a value do not notice.
---@param old bt.Program
---@param new bt.Program
---@return string[]
function reload.editedValues(old, new)
  local before, warnings = {}, {}
  for _, variable in ipairs(old.variables) do
    before[variable.home .. " " .. variable.name] = variable
  end
  for index, variable in ipairs(new.variables) do
    local isHeld = variable.home == "own" or variable.home == "shared"
    local was = isHeld and variable.declared and before[variable.home .. " " .. variable.name]
    if was and was.type == variable.type and was.initial ~= variable.initial then
      local keeper = variable.home == "own" and "living agents keep the value that they have"
        or "a shared blackboard that already has it keeps its value"
      local message = "%s: warning: the starting value of `%s` has been edited, but %s"
      warnings[#warnings + 1] = message:format(core.declaredAt(new.compiled, index), variable.name, keeper)
    end
  end
  return warnings
end

return reload
