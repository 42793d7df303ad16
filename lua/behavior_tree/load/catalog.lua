-- Describes the game's actions, sensors and functions to the checker: on each load, and as `catalog.json` for the tools.
local actions = require("behavior_tree.load.actions")
local blackboard = require("behavior_tree.blackboard")
local compat = require("behavior_tree.compat")
local constants = require("behavior_tree.load.constants")
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")
local parameters = require("behavior_tree.load.parameters")

local catalog = {}

---@param name string
---@param action any
---@return table offer
---@return string? fault
local function offerAction(name, action)
  local fault = actions.check(name, action)
  if fault or type(action) ~= "table" then return {}, fault end
  local description = action.description
  local offer = { description = type(description) == "string" and core.isText(description) and description or nil }
  local declared, problem = parameters.of(name, action)
  if not declared then return problem and {} or offer, problem end
  offer.parameters, offer.details = {}, {}
  for parameter, details in pairs(declared) do
    offer.parameters[parameter], details.type = details.type, nil
    if not constants.isPlain(details.default) then details.default = nil end
    offer.details[parameter] = next(details) and details or nil
  end
  return offer
end

---@param noun "sensor"|"function"
---@return fun(name: string, value: any): table, string?
local function offerOf(noun)
  return function(name, value)
    if type(value) == "function" then return {} end
    return {}, misuse.expected(("the %s `%s`"):format(noun, name), "a function", value)
  end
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
---@param functionNames string[]?
---@return table catalog
---@return table<"actions"|"sensors"|"functions", table<string, string>> faults
---@return table<string, string> warnings by action
function catalog.describe(options, actionNames, sensorNames, functionNames)
  local described, faults = { version = 1, shared = compat.copy(blackboard.typesOf(options.shared) or {}) }, {}
  described.actions, faults.actions = describeAll(options.actions, actionNames, offerAction)
  described.sensors, faults.sensors = describeAll(options.sensors, sensorNames, offerOf("sensor"))
  described.functions, faults.functions = describeAll(options.functions, functionNames, offerOf("function"))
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
  for _, group in ipairs({ "actions", "sensors", "functions" }) do
    local _, fault = next(faults[group])
    if fault then return nil, fault end
  end
  return core.catalogText(described) .. "\n"
end

return catalog
