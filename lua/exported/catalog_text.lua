-- Writes `catalog.json` as `src/tree/catalog.rs` does.
local json = require("exported.json")

---@param map table<string, any>?
---@param describe (fun(value: any): any)?
---@param isOptional boolean? whether an empty one is left out
---@return table?
local function sorted(map, describe, isOptional)
  local keys, values = {}, {}
  for key, value in pairs(map or {}) do
    keys[#keys + 1], values[key] = key, describe and describe(value) or value
  end
  table.sort(keys)
  return map and not (isOptional and #keys == 0) and json.object(keys, values) or nil
end

---@param details bt.Parameter
---@return table
local function describeDetails(details)
  local default = details.default
  if type(default) == "number" then
    local isWhole = default % 1 == 0 and math.abs(default) <= 2 ^ 53
    details.default = isWhole and json.verbatim(("%.0f"):format(default))
      or default - default ~= 0 and json.verbatim("null")
      or default
  end
  return json.object({ "default", "required", "values", "description", "live", "output" }, details)
end

---@param offer table
---@return table
local function describeOffer(offer)
  local values = { description = offer.description, parameters = sorted(offer.parameters) }
  values.details = sorted(offer.details, describeDetails, true)
  return json.object({ "description", "parameters", "details" }, values)
end

---@param catalog table as `catalog.describe` gives it
---@return string
return function(catalog)
  local isPlain = next(catalog.functions) == nil
  for _, offer in pairs(catalog.actions) do
    isPlain = isPlain and next(offer.details or {}) == nil
  end
  local values = {
    version = json.verbatim(isPlain and "1" or "2"),
    actions = sorted(catalog.actions, describeOffer),
    sensors = sorted(catalog.sensors, describeOffer),
    functions = sorted(catalog.functions, describeOffer, true),
    shared = sorted(catalog.shared, nil, true),
  }
  return json.encode(json.object({ "version", "actions", "sensors", "functions", "shared" }, values), "\n")
end
