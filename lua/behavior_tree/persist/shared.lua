-- Saving and restoring a shared blackboard. `lua/types/behavior_tree.lua` documents both functions.
local blackboard = require("behavior_tree.blackboard")
local misuse = require("behavior_tree.misuse")
local squad = require("behavior_tree.squad")
local text = require("behavior_tree.persist.text.init")
local variables = require("behavior_tree.variables")

local shared = {}

local DAMAGED = "the save is damaged: "

---@class bt.BoardSave
---@field types bt.Types
---@field variables table<string, any>
---@field cooldowns table<string, number> the seconds that each has left

---Raises at the line that called the function that calls this.
---@param call string
---@param board any
---@param options any
---@return bt.Schema
local function checkCall(call, board, options)
  local schema = blackboard.schemaOf(board)
  if not schema then
    local wanted = "a shared blackboard: from bt.Blackboard.new, or a tree's or a folder's `shared`"
    error(misuse.expected("the first argument of " .. call, wanted, board), 3)
  end
  local problem = misuse.options(options, text.OPTIONS, call)
  if problem then error(problem, 3) end
  return schema
end

---@param saved table
---@return string? problem
local function checkSave(saved)
  for _, field in ipairs({ "types", "variables", "cooldowns" }) do
    if type(saved[field]) ~= "table" then return misuse.expected("`" .. field .. "`", "a table", saved[field]) end
  end
  for name, kind in pairs(saved.types) do
    if type(name) ~= "string" or not variables.WANTED[kind] then return "its `types` are not those of variables" end
    if not variables.fits(kind, saved.variables[name]) then
      return variables.mismatch({ name = name, type = kind }, saved.variables[name])
    end
  end
  for name, seconds in pairs(saved.cooldowns) do
    if type(name) ~= "string" or type(seconds) ~= "number" or seconds ~= seconds then
      return "its `cooldowns` are not seconds by name"
    end
  end
end

---@param board table
---@param options { object: function? }?
---@return string
function shared.saveText(board, options)
  local schema = checkCall("bt.Blackboard.saveText()", board, options)
  ---@type bt.BoardSave
  local saved = { types = {}, variables = {}, cooldowns = squad.cooldowns(board) }
  for name, waiting in pairs(blackboard.undeclared(board)) do
    saved.types[name], saved.variables[name] = waiting.type, waiting.value
  end
  for name, variable in pairs(schema.declared) do
    local value = rawget(board, name)
    if not variables.accepts(variable, value) then error(variables.mismatch(variable, value), 2) end
    saved.types[name], saved.variables[name] = variable.type, value
  end
  local encoded, problem = text.encode("blackboard", saved, options)
  return encoded or error(problem, 2)
end

---@param board table
---@param source string
---@param options { object: function? }?
function shared.restore(board, source, options)
  local schema = checkCall("bt.Blackboard.restore()", board, options)
  if type(source) ~= "string" then
    error(misuse.expected("the save", "a string from bt.Blackboard.saveText()", source), 2)
  end
  local saved, problem = text.decode("blackboard", source, options)
  if not saved then error(problem, 2) end
  problem = checkSave(saved)
  if problem then error(DAMAGED .. problem, 2) end
  squad.setCooldowns(board, saved.cooldowns)
  local undeclared = blackboard.undeclared(board)
  for name in pairs(undeclared) do
    undeclared[name] = nil
  end
  for name, kind in pairs(saved.types) do
    local variable, value = schema.declared[name], saved.variables[name]
    if not variable then
      undeclared[name] = { type = kind, value = value }
    elseif variable.type == kind and variables.accepts(variable, value) then
      rawset(board, name, value)
    end
  end
end

return shared
