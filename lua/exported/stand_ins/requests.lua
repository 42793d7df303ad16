-- Stands in for the requests of a tick that only acts, which here is one traversal.
local action = require("exported.rules.action")
local layout = require("behavior_tree.layout")

local STATE, HANDLE, BLACKBOARD = layout.STATE, layout.HANDLE, layout.BLACKBOARD

---@param agent bt.AgentState
---@return string status
local function proceed(agent)
  local s = agent[HANDLE]
  local status = s.tree.root(agent, s, agent[BLACKBOARD])
  action.exitWaiting(agent, s)
  agent[STATE] = false
  return status
end

return { proceed = proceed }
