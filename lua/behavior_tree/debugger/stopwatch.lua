-- Times the actions of one tick: from when the core asks for one until it is asked for its next request.
-- The game's actions are not wrapped, so nothing that they can see changes.
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")
local fields = require("behavior_tree.fields")
local steps = require("behavior_tree.step")

local HANDLE, PROGRAM = fields.HANDLE, fields.PROGRAM

local stopwatch = {}

---Undoes the last timed tick's changes to its program. After an error in that tick, it has yet to be called.
---@type function?
local restore

function stopwatch.putAway()
  if restore then restore() end
  restore = nil
end

---@param agent bt.AgentState
local function startLap(agent) core.startLap(desk, agent[HANDLE]) end

---@param agent bt.AgentState
---@param dt number
---@return string? status
function stopwatch.tick(agent, dt)
  stopwatch.putAway()
  local program = agent[PROGRAM]
  local resume, plan = program.resume, program.plan
  local isTiming = true
  program.timedStep = program.timedStep or steps.build(program, startLap)

  local function lap(...)
    startLap(agent)
    return ...
  end
  function program.resume(handle, ...)
    if handle ~= agent[HANDLE] or not isTiming then return resume(handle, ...) end
    core.endLap(desk, plan)
    return lap(resume(handle, ...))
  end
  function restore()
    program.resume, isTiming = resume, false
  end

  -- Laps of nothing, to learn what a lap costs. The first one warms the caches.
  for _ = 1, 2 do
    core.startLap(desk)
    core.endLap(desk, plan)
  end
  local status = program.timedStep(agent, dt)
  if isTiming then
    core.endLap(desk, plan)
    stopwatch.putAway()
  end
  return status
end

return stopwatch
