-- Times the actions of one tick: from when the core asks for one until it is asked for its next request.
-- The game's actions are not wrapped, so nothing that they can see changes.
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")
local fields = require("behavior_tree.fields")
local tick = require("behavior_tree.tick")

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
---@param dt number
---@return string? status
function stopwatch.tick(agent, dt)
  stopwatch.putAway()
  local program, handle = agent[PROGRAM], agent[HANDLE]
  local begin, resume, plan = program.begin, program.resume, program.plan
  local isTiming = true

  local function lap(...)
    core.startLap(desk, handle)
    return ...
  end
  local function timed(step, isResuming)
    return function(other, ...)
      if other ~= handle or not isTiming then return step(other, ...) end
      if isResuming then core.endLap(desk, plan) end
      return lap(step(other, ...))
    end
  end
  program.begin, program.resume = timed(begin, false), timed(resume, true)
  function restore()
    program.begin, program.resume, isTiming = begin, resume, false
  end

  -- Laps of nothing, to learn what a lap costs. The first one warms the caches.
  for _ = 1, 2 do
    core.startLap(desk)
    core.endLap(desk, plan)
  end
  local status = tick.advance(agent, dt, true)
  if isTiming then
    core.endLap(desk, plan)
    stopwatch.putAway()
  end
  return status
end

return stopwatch
