-- What an action declares in `parameters`, checked and in one form.
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")
local variables = require("behavior_tree.variables")

local parameters = {}

local KEYS = {
  type = "string",
  default = "any",
  required = "boolean",
  values = "table",
  description = "string",
  live = "boolean",
  output = "boolean",
}

local SHORT_FORM = 'a table of types such as { speed = "float" }'

---@param name any
---@return bt.Type?
local function typeNamed(name)
  local known = type(name) == "string" and name:lower()
  return variables.WANTED[known] and known ~= "trigger" and known or nil
end

---@param what string
---@param given table
---@return string? problem
local function checkKeys(what, given)
  for key, value in pairs(given) do
    if not KEYS[key] then
      local hint = misuse.suggest(key, KEYS)
      if hint == "" then hint = "; its keys are type, default, required, values, description, live and output" end
      return ("`%s` has no key `%s`%s"):format(what, tostring(key), hint)
    end
    if KEYS[key] ~= "any" and type(value) ~= KEYS[key] then
      return misuse.expected(("`%s.%s`"):format(what, key), "a " .. KEYS[key], value)
    end
  end
  if given.description and not core.isText(given.description) then
    return ("`%s.description` must be text in UTF-8"):format(what)
  end
end

---@param what string
---@param declared bt.Parameter
---@return string? problem
local function checkValues(what, declared)
  local values, listed, count = declared.values, {}, 0
  if not values then return nil end
  if declared.type ~= "string" then return ("`%s` has `values`, which only a string can have"):format(what) end
  local notList = ('`%s.values` must be a list of strings, such as { "walk", "run" }'):format(what)
  for _ in pairs(values) do
    count = count + 1
    local value = values[count]
    if type(value) ~= "string" or not core.isText(value) then return notList end
    listed[value] = true
  end
  if count == 0 then return notList end
  if declared.default ~= nil and not listed[declared.default] then
    local default = declared.default
    return misuse.expected(("`%s.default`"):format(what), "one of its `values`", default)
      .. misuse.suggest(default, listed)
  end
end

---@param what string such as "Walk.parameters.speed"
---@param given table
---@return bt.Parameter? declared
---@return string? problem
local function readLongForm(what, given)
  local problem, kind = checkKeys(what, given), typeNamed(given.type)
  if problem then return nil, problem end
  if not kind then
    local wanted = '"bool", "int", "float", "string" or "object"'
    return nil,
      misuse.expected(("`%s.type`"):format(what), wanted, given.type) .. misuse.suggest(given.type, variables.WANTED)
  end
  local declared = { type = kind, default = given.default, values = given.values, description = given.description }
  declared.required, declared.live, declared.output = given.required or nil, given.live or nil, given.output or nil
  if declared.default ~= nil and not variables.fits(kind, declared.default) then
    problem = misuse.expected(("`%s.default`"):format(what), variables.WANTED[kind], declared.default)
  elseif declared.required and declared.default ~= nil then
    problem = ("`%s` is required, so its `default` would never arrive; remove one of the two"):format(what)
  elseif declared.live and declared.output then
    problem = ("`%s` is an output, which is read before each Update anyway; remove `live`"):format(what)
  end
  problem = problem or checkValues(what, declared)
  if problem then return nil, problem end
  if kind == "int" and declared.default then declared.default = math.floor(declared.default) end
  if kind == "float" and declared.default then declared.default = declared.default * 1.0 end
  return declared
end

---Gives nothing for an action that declares no parameters, and so takes any.
---@param name string
---@param action table|function
---@return table<string, bt.Parameter>? declared each in the long form, with its type in lower case
---@return string? problem
function parameters.of(name, action)
  if type(action) ~= "table" or action.parameters == nil then return nil end
  local what, declared = name .. ".parameters", {}
  if type(action.parameters) ~= "table" then
    return nil, misuse.expected("`" .. what .. "`", SHORT_FORM, action.parameters)
  end
  for parameter, given in pairs(action.parameters) do
    local problem
    if type(parameter) == "string" and type(given) == "table" then
      declared[parameter], problem = readLongForm(what .. "." .. parameter, given)
    elseif type(parameter) == "string" and typeNamed(given) then
      declared[parameter] = { type = typeNamed(given) }
    else
      local shown, hint = misuse.show(given), misuse.suggest(given, variables.WANTED)
      problem = ("`%s` must be %s, but `%s` is %s%s"):format(what, SHORT_FORM, tostring(parameter), shown, hint)
    end
    if problem then return nil, problem end
  end
  return declared
end

return parameters
