-- Calls the Save and Restore methods of an agent's actions. The agent is busy meanwhile, as it is in a tick.
local activity = require("behavior_tree.tick.activity")
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")

local STATE = layout.STATE

local methods = {}

---Calls `call(index)` for each of the runs of these actions, until one raises.
---@param agent bt.AgentState
---@param actions string[]
---@param call fun(index: integer)
---@return boolean ok
---@return any problem
function methods.callEach(agent, actions, call)
  local action
  local function callAll()
    agent[STATE] = activity.ACTING
    for index, name in ipairs(actions) do
      action = name
      call(index)
    end
  end
  local ok, problem = xpcall(callAll, errors.withTraceback)
  if agent[STATE] == activity.ACTING then agent[STATE] = false end
  if ok or type(problem) ~= "string" or not action then return ok, problem end
  return false, ("in action `%s`: %s"):format(action, problem)
end
lifecycle.busyFrames[methods.callEach] = true

---Does what those methods have deferred, and raises what one of them raised.
---@param agent bt.AgentState
---@param ok boolean
---@param problem any
function methods.conclude(agent, ok, problem)
  if agent[STATE] then lifecycle.stop(agent) end
  if not ok then error(problem, 0) end
end

return methods
