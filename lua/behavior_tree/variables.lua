-- The types of variables.
local misuse = require("behavior_tree.misuse")

local variables = {}

local MAX_INT = 2 ^ 53

---@class bt.Variable
---@field index integer its place in the tree's list, and in an agent's locals
---@field name string
---@field type bt.Type
---@field initial any
---@field home "own"|"shared"|"private"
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

---@param name string
---@param kind bt.Type
---@param value any
---@return string
function variables.mismatch(name, kind, value)
  return misuse.expected("the variable `" .. name .. "`", variables.WANTED[kind], value)
end

return variables
