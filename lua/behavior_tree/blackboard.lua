-- A blackboard is a plain table that holds every variable, so reading and writing one costs nothing extra.
-- Only names that it does not hold reach the metatable: mistakes, nil objects, constants and shared variables.
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")
local variables = require("behavior_tree.variables")

local blackboard = {}

local accepts = variables.accepts

---@alias bt.Types table<string, bt.Type>

---What a blackboard has.
---@class bt.Schema
---@field types bt.Types
---@field declared table<string, bt.Typed> the same variables, in full
---@field constants table<string, any>
---@field origins table<string, table>? on a shared one, which load put each variable there. The game's own have none.

---Of each blackboard that can be shared.
---@type table<table, bt.Schema>
local schemas = setmetatable({}, { __mode = "k" })

local DEFAULTS = { bool = false, int = 0, float = 0.0, string = "" }
local GUESSES = { boolean = "bool", number = "float", string = "string" }

---@return bt.Schema
function blackboard.newSchema() return { types = {}, declared = {}, constants = {} } end

local NOTHING = blackboard.newSchema()

---The metatable for blackboards with these variables of their own, and behind them those of `shared`.
---@param schema bt.Schema
---@param shared table?
---@return table
function blackboard.metatable(schema, shared)
  local behind = shared and schemas[shared] or NOTHING
  local own, constants, sharedOnes, methods = schema.declared, schema.constants, behind.declared, {}

  local function unknown(name)
    local shown = type(name) == "string" and "`" .. name .. "`" or "named " .. misuse.show(name)
    local hint = misuse.suggest(name, own, constants, sharedOnes, behind.constants)
    return ("there is no variable %s%s"):format(shown, hint ~= "" and hint or "; declare it first")
  end

  ---For a name that is not among its own variables.
  ---@return any value
  ---@return boolean isKnown
  local function readOther(name)
    local value = constants[name]
    if value ~= nil then return value, true end
    if shared and sharedOnes[name] then return rawget(shared, name), true end
    value = behind.constants[name]
    return value, value ~= nil
  end

  ---@return string? problem
  local function write(board, name, value)
    local variable = own[name]
    if not variable and constants[name] == nil then
      board, variable = shared, sharedOnes[name]
    end
    if not variable and select(2, readOther(name)) then
      return ("`%s` is a constant, so nothing can write it; edit the file, or use the load option `constants`"):format(
        name
      )
    end
    if not variable then return unknown(name) end
    if not accepts(variable, value) then return variables.mismatch(variable, value) end
    rawset(board, name, value)
  end

  function methods.get(board, name)
    if type(board) ~= "table" then error(misuse.notSelf("blackboard:get()", board), 2) end
    if own[name] then return rawget(board, name) end
    local value, isKnown = readOther(name)
    if not isKnown then error(unknown(name), 2) end
    return value
  end

  function methods.set(board, name, value)
    if type(board) ~= "table" then error(misuse.notSelf("blackboard:set()", board), 2) end
    local problem = write(board, name, value)
    if problem then error(problem, 2) end
  end

  return {
    __index = function(_, name)
      if own[name] then return nil end
      if shared and sharedOnes[name] and constants[name] == nil then return rawget(shared, name) end
      local value, isKnown = readOther(name)
      if isKnown then return value end
      return methods[name] or error(unknown(name), 2)
    end,
    __newindex = function(board, name, value)
      local problem = write(board, name, value)
      if problem then error(problem, 2) end
    end,
  }
end

---@param value any
---@return bt.Schema? schema nil unless it is a blackboard that can be shared
function blackboard.schemaOf(value) return schemas[value] end

---@param value any
---@return bt.Types? types likewise
function blackboard.typesOf(value) return schemas[value] and schemas[value].types end

---@param options table?
---@return string? problem
function blackboard.checkOption(options)
  if options and options.shared and not schemas[options.shared] then
    return "the option `shared` must come from bt.Blackboard.new, or be a tree's or a folder's `shared`"
  end
end

---The values from a save that wait, by name, for a file to declare their variables on a shared blackboard. They are in its
---metatable and not in its schema, where an object could keep the blackboard alive for good.
---@param board table
---@return table<string, { type: bt.Type, value: any }>
function blackboard.undeclared(board)
  local meta = getmetatable(board)
  meta.undeclared = meta.undeclared or {}
  return meta.undeclared
end

---Gives a shared blackboard a constant or a variable. One that it has with that name and type keeps its value.
---@param board table
---@param variable bt.Variable
---@param origin table stands for the load whose files declare it
function blackboard.declare(board, variable, origin)
  local schema, name = schemas[board], variable.name
  local origins, isKept = schema.origins or {}, schema.types[name] == variable.type
  local undeclared = blackboard.undeclared(board)
  local saved = undeclared[name]
  undeclared[name] = nil
  if variable.home == "constant" then
    if schema.types[name] and origins[name] ~= origin then return end
    rawset(board, name, nil)
    schema.constants[name], schema.types[name], schema.declared[name] = variable.initial, nil, nil
    return
  end
  if isKept and origins[name] ~= origin then return end
  if not isKept or variable.values and not accepts(variable, rawget(board, name)) then
    rawset(board, name, variable.initial)
  end
  if saved and saved.type == variable.type and accepts(variable, saved.value) then rawset(board, name, saved.value) end
  schema.declared[name] = { name = name, type = variable.type, values = variable.values, initial = variable.initial }
  origins[name], schema.types[name], schema.constants[name] = origin, variable.type, nil
end

---@param board table
---@param name string
---@return table? origin
function blackboard.originOf(board, name) return schemas[board].origins[name] end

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
  if value ~= nil and not variables.fits(kind, value) then
    return variables.mismatch({ name = name, type = kind }, value)
  end
  return core.checkName(name)
end

---@param values table<string, any>?
---@param types bt.Types?
---@return table
function blackboard.new(values, types)
  if values ~= nil and type(values) ~= "table" then error(misuse.expected("the values", "a table", values), 2) end
  if types ~= nil and type(types) ~= "table" then error(misuse.expected("the types", "a table", types), 2) end
  local board, schema = {}, blackboard.newSchema()
  for name, value in pairs(values or {}) do
    board[name], schema.types[name] = value, GUESSES[type(value)] or "object"
  end
  for name, kind in pairs(types or {}) do
    schema.types[name] = type(kind) == "string" and kind:lower() or kind
  end
  for name, kind in pairs(schema.types) do
    local problem = checkDeclaration(name, kind, board[name])
    if problem then error(problem, 2) end
    if board[name] == nil then board[name] = DEFAULTS[kind] end
    -- An object is left out, as holding it here could keep the blackboard alive for good.
    schema.declared[name] = { name = name, type = kind }
    if kind ~= "object" then schema.declared[name].initial = board[name] end
  end
  schema.origins, schemas[board] = {}, schema
  return setmetatable(board, blackboard.metatable(schema))
end

return blackboard
