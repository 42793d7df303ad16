-- What an agent is in the middle of. Its STATE slot has one of these, or false while it is idle and may be ticked.
--
-- Whoever calls the game puts an activity there first. If another is there afterwards, the callback has asked for the
-- agent to be stopped, so one comparison after each callback is all that a tick pays for that.
local layout = require("behavior_tree.layout")

-- Those of the usual tick are plain values, which are the quickest to store and to compare. `src/describe/slots.rs` writes
-- the value wherever one of these names is assigned to the STATE slot or compared with it.
local activity = {
  SCRIPTING = 1, -- in its program's first script
  ACTING = true, -- in the traversal, or in one of an action's methods
  -- In a crowd, between quiet ticks or in one, of which the core has yet to hear. Whoever wants the agent has to call
  -- `lifecycle.finish` first, which leaves it idle or ACTING.
  QUIET = 2,
  DESTROYED = 3, -- for good
}

---Any other.
---@class bt.Activity
---@field context string? the script that is running, for the start of a message
---@field sensed bt.Variable? the variable whose sensor is running
---@field called string? the name of the game's function that is running
---@field undo fun()? puts back an agent that a restore or a reload has left half changed
---@field deferred bt.Deferred|false|nil what is to happen when the callback returns

---@class bt.Deferred
---@field reset boolean?
---@field destroy boolean?
---@field tree bt.TreeState?

---Not an activity: what an exported tree raises to leave a tick in which a callback has asked for a stop.
activity.HALTED = {}

---@type bt.Activity
local NO_DETAILS = {}

---An agent's activity as a table, whatever its STATE is. It is not to be changed.
---@param agent bt.AgentState
---@return bt.Activity
function activity.details(agent)
  local state = agent[layout.STATE]
  if state == activity.SCRIPTING then return agent[layout.PROGRAM].script end
  return type(state) == "table" and state or NO_DETAILS
end

return activity
