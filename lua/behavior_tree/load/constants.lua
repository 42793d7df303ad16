-- The load option `constants`. Its names and types are checked against the files, as those are loaded.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")

local constants = {}

---Whether a file could spell it, so that the checker can be given it.
---@param value any
---@return boolean
function constants.isPlain(value)
  return type(value) == "boolean" or type(value) == "number" or (type(value) == "string" and core.isText(value))
end

---@param given table? the option
---@return string? problem
function constants.check(given)
  for name, value in pairs(given or {}) do
    if type(name) ~= "string" or not core.isText(name) then
      return "the option `constants` must be a table of names and values, such as { fleeAt = 50 }"
    end
    if not constants.isPlain(value) then
      return misuse.expected("the constant `" .. name .. "`", "a boolean, a number or a string in UTF-8", value)
    end
  end
end

---@param given table? the option
---@param declared string[] names to look up, which finds those that the table only inherits
---@param isPart boolean whether the other names are declared in files that are not loaded now
---@return table values
function constants.gather(given, declared, isPart)
  local values = compat.copy(not isPart and given or {})
  for _, name in ipairs(given and declared or {}) do
    values[name] = given and given[name]
  end
  return values
end

return constants
