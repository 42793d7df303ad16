-- The game's actions, all in one form: a metatable for their runs.
local misuse = require("behavior_tree.misuse")

local actions = {}

---The metatable of an action's runs. Its `__index` has the methods. A class is its own, so that a run is an instance of it.
---@param action table|function
---@return { __index: table }
function actions.metatable(action)
  if type(action) == "table" then
    return rawequal(rawget(action, "__index"), action) and action or { __index = action }
  end
  local function update(run, owner, dt)
    local result = action(owner, dt, run)
    if result == nil then return "success" end
    return result
  end
  return { __index = { Update = update } }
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

---Says which of its functions is never called, for an action that has passed its check.
---@param name string
---@param action table|function
---@return string? warning
function actions.warning(name, action)
  if type(action) ~= "table" then return nil end
  for _, method in ipairs({ "Execute", "Update", "Exit" }) do
    if not action[method] and type(action[method:lower()]) == "function" then
      return ("the action `%s` has `%s`, which is never called; name it `%s`"):format(name, method:lower(), method)
    end
  end
  local meta = getmetatable(action)
  if type(meta) == "table" and rawget(meta, "__call") and not (action.Execute or action.Update or action.Exit) then
    return ("the action `%s` is a table, so its `__call` is never used; give it an `Update`, or make it a function"):format(
      name
    )
  end
end

return actions
