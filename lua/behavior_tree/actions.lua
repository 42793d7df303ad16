-- The game's actions, all in one form: a metatable for their runs.
local misuse = require("behavior_tree.misuse")

local actions = {}

---@class bt.Behavior
---@field name string
---@field __index table the action

---@param name string
---@param action any
---@return bt.Behavior
function actions.behavior(name, action)
  if type(action) ~= "function" then return { name = name, __index = action } end
  local function update(run, owner, dt)
    local result = action(owner, dt, run)
    if result == nil then return "success" end
    return result
  end
  return { name = name, __index = { Update = update } }
end

---@param name string
---@param action any
---@return string? problem
function actions.check(name, action)
  if type(action) == "function" then return nil end
  if type(action) ~= "table" then
    return misuse.expected("the action `" .. name .. "`", "a table or a function", action)
  end
  for _, method in ipairs({ "Execute", "Update", "Exit", "Save", "Restore" }) do
    if action[method] and type(action[method]) ~= "function" then
      return misuse.expected(("`%s.%s`"):format(name, method), "a function", action[method])
    end
  end
  local misspelt = action.update and "update" or action.execute and "execute"
  if misspelt and not (action.Execute or action.Update or action.Exit) then
    return ("the action `%s` has `%s`, which is never called; name its methods Execute, Update and Exit"):format(
      name,
      misspelt
    )
  end
end

return actions
