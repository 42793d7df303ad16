-- The types of variables.
local misuse = require("behavior_tree.misuse")

local variables = {}

local MAX_INT = 2 ^ 53

---A variable, a parameter or an event's field.
---@class bt.Typed
---@field name string
---@field type bt.Type
---@field values string[]? the only strings that it may hold
---@field initial any

---@class bt.Variable: bt.Typed
---@field index integer its place in the tree's list, and in an agent's locals
---@field home "own"|"shared"|"private"|"constant"|"temporary" a temporary one holds a part of an expression
---@field isLocal boolean whether expressions read it from the agent's locals
---@field declared boolean whether a file declares it
---@field used boolean? whether the tree reads or sets it
---@field sensor string?
---@field sense function?
---@field sensing bt.Activity?

---What each type must be, in words.
---@type table<bt.Type, string>
variables.WANTED = {
  bool = "a bool",
  int = "an int (a whole number within ±2^53)",
  float = "a float",
  string = "a string",
  object = "an object",
  trigger = "a trigger (true or false)",
}

local LUA_TYPES = { bool = "boolean", trigger = "boolean", float = "number", string = "string" }

---@param kind bt.Type
---@param value any
---@return boolean
function variables.fits(kind, value)
  if kind == "int" then return type(value) == "number" and value % 1 == 0 and value <= MAX_INT and value >= -MAX_INT end
  return kind == "object" or type(value) == LUA_TYPES[kind]
end

---Whether a value has the type, and is among the values if there are any.
---@param typed bt.Typed
---@param value any
---@return boolean
function variables.accepts(typed, value)
  local values = typed.values
  if not values then return variables.fits(typed.type, value) end
  for index = 1, #values do
    if values[index] == value then return true end
  end
  return false
end

---The words for a value that is not accepted.
---@param typed bt.Typed
---@param value any
---@param noun string? what it is, if not a variable
---@return string
function variables.mismatch(typed, value, noun)
  local what = ("the %s `%s`"):format(noun or "variable", typed.name)
  if not typed.values then return misuse.expected(what, variables.WANTED[typed.type], value) end
  local known = {}
  for _, allowed in ipairs(typed.values) do
    known[allowed] = true
  end
  local wanted = 'one of "' .. table.concat(typed.values, '", "') .. '"'
  return misuse.expected(what, wanted, value) .. misuse.suggest(value, known)
end

return variables
