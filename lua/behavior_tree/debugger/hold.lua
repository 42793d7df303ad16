-- Holds the agents, and lets them go, always between two of the game's frames.
--
-- The game does not tell us of its frames. One ends where it asks `bt.isHeld()`, or else where an agent comes for a
-- second tick. So every agent gets one tick for each frame in which the world moved, as it would with no debugger.
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")

local hold = {}

hold.isHeld = false

---What is to happen when this frame ends. "stepping" is a hold that waits for a frame with a tick in it.
---@type "hold"|"step"|"stepping"|"go"|nil
local wish

---The agents that have come since the wish was made.
---@type table<bt.AgentState, true>
local seen = {}

---Is called whenever `hold.isActive` may have changed.
hold.onChange = function() end

---Whether every tick has to ask `hold.admits`.
---@return boolean
function hold.isActive() return hold.isHeld or wish ~= nil end

---Whether the agents are held, or soon will be, other than by a step.
---@return boolean
function hold.isStopping() return wish == "hold" end

---@param what "hold"|"step"|"go"
---@param agent bt.AgentState? one that has had its tick in this frame
function hold.wish(what, agent)
  if what == "hold" and hold.isHeld and not wish then return end
  wish, seen = what, {}
  if agent then seen[agent] = true end
  if what == "go" and not hold.isHeld then hold.endFrame() end
  hold.onChange()
end

function hold.endFrame()
  if not wish or (wish == "stepping" and not next(seen)) then return end
  hold.isHeld = wish == "hold" or wish == "stepping"
  -- The editor goes on showing a hold through a step, so that its buttons do not flicker.
  if wish ~= "step" then core.setHeld(desk, hold.isHeld) end
  wish, seen = wish == "step" and "stepping" or nil, {}
  hold.onChange()
end

---Whether an agent may have the tick that it has come for.
---@param agent bt.AgentState
---@return boolean
function hold.admits(agent)
  if seen[agent] then hold.endFrame() end
  if wish then seen[agent] = true end
  return not hold.isHeld
end

---Lets go at once.
function hold.forget()
  hold.isHeld, wish, seen = false, nil, {}
end

return hold
