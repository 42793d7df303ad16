-- A blackboard is a plain table that holds every variable, so reading and writing one costs nothing extra.
-- Only names that it does not hold reach the metatable: mistakes, nil objects and shared variables.
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")
local variables = require("behavior_tree.variables")

local blackboard = {}

local fits = variables.fits

---@alias bt.Types table<string, bt.Type>

---The types of each blackboard that can be shared.
---@type table<table, bt.Types>
local schemas = setmetatable({}, { __mode = "k" })

---For each of those, which load put each variable there. The game's own variables have none.
---@type table<table, table<string, table>>
local origins = setmetatable({}, { __mode = "k" })

local DEFAULTS = { bool = false, int = 0, float = 0.0, string = "" }
local GUESSES = { boolean = "bool", number = "float", string = "string" }

---The metatable for blackboards with these variables of their own, and behind them those of `shared`.
---@param types bt.Types
---@param shared table?
---@return table
function blackboard.metatable(types, shared)
  local sharedTypes = shared and schemas[shared] or {}
  local methods = {}

  local function unknown(name)
    local shown = type(name) == "string" and "`" .. name .. "`" or "named " .. misuse.show(name)
    local hint = misuse.suggest(name, types, sharedTypes)
    return ("there is no variable %s%s"):format(shown, hint ~= "" and hint or "; declare it first")
  end

  ---@return string? problem
  local function write(board, name, value)
    local kind = types[name]
    if not kind then
      board, kind = shared, sharedTypes[name]
    end
    if not kind then return unknown(name) end
    if not fits(kind, value) then return variables.mismatch(name, kind, value) end
    rawset(board, name, value)
  end

  function methods.get(board, name)
    if type(board) ~= "table" then error(misuse.notSelf("blackboard:get()", board), 2) end
    if not (types[name] or sharedTypes[name]) then error(unknown(name), 2) end
    return rawget(types[name] and board or shared, name)
  end

  function methods.set(board, name, value)
    if type(board) ~= "table" then error(misuse.notSelf("blackboard:set()", board), 2) end
    local problem = write(board, name, value)
    if problem then error(problem, 2) end
  end

  return {
    __index = function(_, name)
      if types[name] then return nil end
      if shared and sharedTypes[name] then return rawget(shared, name) end
      return methods[name] or error(unknown(name), 2)
    end,
    __newindex = function(board, name, value)
      local problem = write(board, name, value)
      if problem then error(problem, 2) end
    end,
  }
end

---@param value any
---@return bt.Types? types nil unless it is a blackboard that can be shared
function blackboard.typesOf(value) return schemas[value] end

---@param options table?
---@return string? problem
function blackboard.checkOption(options)
  if options and options.shared and not schemas[options.shared] then
    return "the option `shared` must come from bt.Blackboard.new, or be a tree's or a folder's `shared`"
  end
end

---Gives a shared blackboard a variable, unless it has one of that name and type.
---@param board table
---@param variable bt.Variable
---@param origin table stands for the load whose files declare it
function blackboard.declare(board, variable, origin)
  if schemas[board][variable.name] == variable.type then return end
  rawset(board, variable.name, variable.initial)
  origins[board][variable.name], schemas[board][variable.name] = origin, variable.type
end

---@param board table
---@param name string
---@return table? origin
function blackboard.originOf(board, name) return origins[board][name] end

---@param name any
---@param kind any
---@param value any
---@return string? problem
local function checkDeclaration(name, kind, value)
  if type(name) ~= "string" then return misuse.expected("a variable's name", "a string", name) end
  if kind == "trigger" then
    return ("`%s` cannot be a trigger, as a trigger cannot be shared; use a bool"):format(name)
  end
  if not variables.WANTED[kind] then
    return misuse.expected("the type of `" .. name .. "`", '"bool", "int", "float", "string" or "object"', kind)
  end
  if value ~= nil and not fits(kind, value) then return variables.mismatch(name, kind, value) end
  return core.checkName(name)
end

---@param values table<string, any>?
---@param types bt.Types?
---@return table
function blackboard.new(values, types)
  if values ~= nil and type(values) ~= "table" then error(misuse.expected("the values", "a table", values), 2) end
  if types ~= nil and type(types) ~= "table" then error(misuse.expected("the types", "a table", types), 2) end
  local board, schema = {}, {}
  for name, value in pairs(values or {}) do
    board[name], schema[name] = value, GUESSES[type(value)] or "object"
  end
  for name, kind in pairs(types or {}) do
    schema[name] = type(kind) == "string" and kind:lower() or kind
  end
  for name, kind in pairs(schema) do
    local problem = checkDeclaration(name, kind, board[name])
    if problem then error(problem, 2) end
    if board[name] == nil then board[name] = DEFAULTS[kind] end
  end
  origins[board], schemas[board] = {}, schema
  return setmetatable(board, blackboard.metatable(schema))
end

return blackboard
