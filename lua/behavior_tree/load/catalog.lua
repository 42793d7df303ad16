-- Describes the game's actions and sensors to the checker: on each load, and as `catalog.json` for the tools.
local actions = require("behavior_tree.load.actions")
local blackboard = require("behavior_tree.blackboard")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")
local variables = require("behavior_tree.variables")

local catalog = {}

---@param name string
---@param action any
---@return table offer
---@return string? fault
local function offerAction(name, action)
  local fault = actions.check(name, action)
  if fault or type(action) ~= "table" then return {}, fault end
  local offer = { description = type(action.description) == "string" and action.description or nil }
  if action.parameters == nil then return offer end
  local what = ("`%s.parameters`"):format(name)
  local wanted = 'a table of types such as { speed = "float" }'
  if type(action.parameters) ~= "table" then return {}, misuse.expected(what, wanted, action.parameters) end
  offer.parameters = {}
  for parameter, kind in pairs(action.parameters) do
    local known = type(kind) == "string" and kind:lower()
    if type(parameter) ~= "string" or not variables.WANTED[known] or known == "trigger" then
      local hint = misuse.suggest(kind, variables.WANTED)
      return {}, ("%s must be %s, but `%s` is %s%s"):format(what, wanted, tostring(parameter), misuse.show(kind), hint)
    end
    offer.parameters[parameter] = known
  end
  return offer
end

---@param name string
---@param sensor any
---@return table offer
---@return string? fault
local function offerSensor(name, sensor)
  if type(sensor) == "function" then return {} end
  return {}, misuse.expected("the sensor `" .. name .. "`", "a function", sensor)
end

---@param given table?
---@param mentioned string[]? names to look up, which finds those that the table only inherits
---@param offer fun(name: string, value: any): table, string?
---@return table<string, table> offers
---@return table<string, string> faults
local function describeAll(given, mentioned, offer)
  local offers, faults = {}, {}
  local function add(name, value)
    if type(name) == "string" and value ~= nil and not offers[name] then
      offers[name], faults[name] = offer(name, value)
    end
  end
  for _, name in ipairs(given and mentioned or {}) do
    add(name, given and given[name])
  end
  for name, value in pairs(given or {}) do
    add(name, value)
  end
  return offers, faults
end

---@param options bt.LoadOptions
---@param actionNames string[]?
---@param sensorNames string[]?
---@return table catalog
---@return table<"actions"|"sensors", table<string, string>> faults
---@return table<string, string> warnings by action
function catalog.describe(options, actionNames, sensorNames)
  local described, faults = { version = 1, shared = compat.copy(blackboard.typesOf(options.shared) or {}) }, {}
  described.actions, faults.actions = describeAll(options.actions, actionNames, offerAction)
  described.sensors, faults.sensors = describeAll(options.sensors, sensorNames, offerSensor)
  local warnings = {}
  for _, name in ipairs(actionNames or {}) do
    if described.actions[name] and not faults.actions[name] then
      warnings[name] = actions.warning(name, options.actions[name])
    end
  end
  return described, faults, warnings
end

---@param options bt.LoadOptions
---@return string? json
---@return string? problem
function catalog.json(options)
  local described, faults = catalog.describe(options)
  local _, fault = next(next(faults.actions) and faults.actions or faults.sensors)
  if fault then return nil, fault end
  return core.catalogText(described) .. "\n"
end

return catalog
