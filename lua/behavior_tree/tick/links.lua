-- Live and output parameters. Each is linked to a variable, which is copied to `params` before every Execute and Update.
-- An output is copied back afterwards. A live parameter's variable is a temporary one, which the core keeps up to date.
--
-- The run of an action that has links gets stand-ins for its methods, so that no other run pays for them.
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local OWNER, PROGRAM = layout.OWNER, layout.PROGRAM
local accepts, locate = variables.accepts, storage.locate

local links = {}

---@class bt.Link: bt.Typed
---@field variable integer
---@field isOutput boolean
---@field next bt.Link?

---It calls itself, which keeps each value from before the call without a table for them.
---@param link bt.Link?
---@param method function
---@param run table
---@param agent bt.AgentState
---@param dt number?
---@return any result
local function callLinked(link, method, run, agent, dt)
  if not link then return method(run, agent[OWNER], dt) end
  local variable = agent[PROGRAM].variables[link.variable]
  local holder, key = locate(agent, variable)
  local before = rawget(holder, key)
  run.params[link.name] = before
  local result = callLinked(link.next, method, run, agent, dt)
  if not link.isOutput then return result end
  local after = run.params[link.name]
  if rawequal(after, before) or type(after) == "number" and after ~= after and before ~= before then return result end
  if not accepts(link, after) then errors.fail(variables.mismatch(link, after, "output")) end
  if not accepts(variable, after) then errors.fail(variables.mismatch(variable, after)) end
  rawset(holder, key, after)
  return result
end

---@param list bt.Link[] in file order
---@param methods table the action's own
---@return { Execute: function, Update: function }
function links.standIns(list, methods)
  -- The last is outermost, so that outputs are stored in file order.
  local first = list[#list]
  for index = #list, 2, -1 do
    list[index].next = list[index - 1]
  end
  return {
    Execute = function(run)
      if run.Execute then return callLinked(first, run.Execute, run, run.agent) end
    end,
    Update = function(run, _, dt)
      if methods.Update then return callLinked(first, methods.Update, run, run.agent, dt) end
    end,
  }
end

return links
