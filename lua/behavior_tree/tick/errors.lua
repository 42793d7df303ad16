-- Errors in a tick: raising our own, and telling where one of the game's came from.
local activity = require("behavior_tree.tick.activity")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")

local errors = {}

local traceback = compat.traceback

---Set by an exported file, whose expressions leave some mistakes for Lua to find.
---@type (fun(agent: bt.AgentState): string?)?
errors.findCause = nil

---Marks the errors that we raise inside a tick, which need no traceback.
local Fault = {}

---Ends the tick with an error about the tree or an action.
---@param message string
---@param isPlaced boolean? whether it already says where
---@return string nothing as it always raises
function errors.fail(message, isPlaced) error(setmetatable({ message = message, isPlaced = isPlaced }, Fault), 0) end

---Ends a traceback where we called the game. The rest is in the one that the game takes when the error reaches it.
---@param frames string
---@return string
local function callbackFrames(frames)
  local inGame = false
  for position, frame in frames:gmatch("()\n\t([^\n]*)") do
    local isOurs = frame:find("^behavior_tree/")
    if isOurs and inGame then return frames:sub(1, position - 1) end
    inGame = inGame or not isOurs and frame:find("^.-:%d+:") ~= nil
  end
  return frames
end

---The message handler for callbacks.
---@param problem any
---@param thread thread?
---@return any
function errors.withTraceback(problem, thread)
  if type(problem) ~= "string" or not traceback or problem:find("\nstack traceback:", 1, true) then return problem end
  return problem .. callbackFrames(thread and traceback(thread, "") or traceback("", 2))
end

---Puts in front of an error which action, sensor or script it came from.
---@param agent bt.AgentState
---@param problem any
---@return any
function errors.describe(agent, problem)
  if type(problem) == "table" and getmetatable(problem) == Fault then
    if problem.isPlaced then return problem.message end
    problem = problem.message
  elseif type(problem) == "string" and errors.findCause then
    problem = errors.findCause(agent) or problem
  end
  if type(problem) ~= "string" or not agent[layout.STATE] then return problem end
  local doing = activity.details(agent)
  local isKnown, node = pcall(core.context, agent[layout.HANDLE])
  local where = doing.context or isKnown and node or nil
  if where and doing.sensed then where = ("%s, in sensor `%s`"):format(where, doing.sensed.sensor) end
  if where and doing.called then where = ("%s, in function `%s`"):format(where, doing.called) end
  return where and where .. ": " .. problem or problem
end

return errors
