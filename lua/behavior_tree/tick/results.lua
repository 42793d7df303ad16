-- What both tickers tell an action that breaks the rules.
local misuse = require("behavior_tree.misuse")

local results = {}

results.EXECUTE_FALSE = "Execute returned false; return bt.FAILURE to fail, or nothing to go on"

---@param result any
---@return string
function results.ofUpdate(result)
  local message = "Update returned %s; return nothing or bt.RUNNING to go on, bt.SUCCESS or bt.FAILURE to end"
  return message:format(misuse.show(result))
end

---The `params` of a node that has none.
results.NO_PARAMS = setmetatable({}, {
  __newindex = function() error("this node has no parameters, so `params` is shared and read-only; write to `self`", 2) end,
})

return results
