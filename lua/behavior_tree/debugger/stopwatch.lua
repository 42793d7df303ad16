-- Times the actions of one tick: from when the core asks for one until it is asked for its next request.
-- The game's actions are not wrapped, so nothing that they can see changes.
local core = require("behavior_tree.core")
local session = require("behavior_tree.debugger.session")
local layout = require("behavior_tree.layout")

local HANDLE, PROGRAM, BEGIN = layout.HANDLE, layout.PROGRAM, layout.BEGIN

local stopwatch = {}

---Undoes the last timed tick's changes to its program. After an error in that tick, it has yet to be called.
---@type function?
local restore

function stopwatch.uninstall()
  if restore then restore() end
  restore = nil
end

---@param agent bt.AgentState
---@param dt number
---@param advance function takes the tick
---@return string? status
function stopwatch.tick(agent, dt, advance)
  stopwatch.uninstall()
  local program = agent[PROGRAM]
  local begin, resume, compiled = program[BEGIN], program.resume, program.compiled
  local isTiming = true

  local function startLap(...)
    core.startLap(session, agent[HANDLE])
    return ...
  end
  program[BEGIN] = function(handle, ...)
    if handle ~= agent[HANDLE] or not isTiming then return begin(handle, ...) end
    return startLap(begin(handle, ...))
  end
  function program.resume(handle, ...)
    if handle ~= agent[HANDLE] or not isTiming then return resume(handle, ...) end
    core.endLap(session, compiled)
    return startLap(resume(handle, ...))
  end
  function restore()
    program[BEGIN], program.resume, isTiming = begin, resume, false
  end

  -- Empty laps, to learn what a lap costs. The first one warms the caches.
  for _ = 1, 2 do
    core.startLap(session)
    core.endLap(session, compiled)
  end
  local status = advance(agent, dt, true)
  if isTiming then
    core.endLap(session, compiled)
    stopwatch.uninstall()
  end
  return status
end

return stopwatch
