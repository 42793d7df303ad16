-- Holds the agents, and lets them go, always between two of the game's frames. So every agent gets one tick for each frame
-- in which the world moved, as it would with no debugger.
local core = require("behavior_tree.core")
local session = require("behavior_tree.debugger.session")

local hold = {}

hold.isHeld = false

---What is to happen when this frame ends. "stepping" is a hold that waits for a frame with a tick in it.
---@type "hold"|"step"|"stepping"|"resume"|nil
local deferred

---Whether an agent has come for a tick in this frame.
local hasTicked = false

---Is called whenever `hold.isActive` may have changed.
hold.onChange = function() end

---Whether every tick has to ask `hold.admits`.
---@return boolean
function hold.isActive() return hold.isHeld or deferred ~= nil end

---@param what "hold"|"step"|"resume"
function hold.defer(what)
  if what == deferred or (what == "hold" and hold.isHeld and not deferred) then return end
  deferred = what
  if what == "resume" and not hold.isHeld then hold.applyDeferred() end
  hold.onChange()
end

---For the end of a frame.
function hold.applyDeferred()
  if not deferred or (deferred == "stepping" and not hasTicked) then return end
  hold.isHeld = deferred == "hold" or deferred == "stepping"
  -- The editor goes on showing a hold through a step, so that its buttons do not flicker.
  if deferred ~= "step" then core.setHeld(session, hold.isHeld) end
  deferred, hasTicked = deferred == "step" and "stepping" or nil, false
  hold.onChange()
end

---Whether an agent may have the tick that it has come for.
---@param isNewFrame boolean
---@return boolean
function hold.admits(isNewFrame)
  if isNewFrame then hold.applyDeferred() end
  hasTicked = true
  return not hold.isHeld
end

---Lets go at once.
function hold.release()
  hold.isHeld, deferred = false, nil
end

return hold
