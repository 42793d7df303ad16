-- Checks an exported tree against what the game offers, and gives its actions their parameters. The export cannot know
-- the game, so this part of the checker's work is done as the tree is loaded.
local blackboard = require("behavior_tree.blackboard")
local catalog = require("behavior_tree.load.catalog")
local compat = require("behavior_tree.compat")
local misuse = require("behavior_tree.misuse")
local parameters = require("behavior_tree.load.parameters")
local variables = require("behavior_tree.variables")

local game = {}

---Either a plain value, as each type that it can be read as, or an expression.
---@class bt.ExportedParameter
---@field name string
---@field text string
---@field as table<bt.Type, any>?
---@field evaluate bt.Evaluate
---@field type bt.Type
---@field variable integer? if the expression is one alone, and can be written
---@field isRandom boolean?

---@class bt.DeclaredParameter: bt.Parameter
---@field isTyped boolean whether the action declares it

---@alias bt.Report fun(place: string, message: string)

---@param program bt.Program
---@param node bt.Node
---@param written bt.ExportedParameter
---@param declared bt.DeclaredParameter
---@return string? problem
local function addPlain(program, node, written, declared)
  local value, target =
    written.as[declared.type], { name = written.name, type = declared.type, values = declared.values }
  if declared.output then
    return ("`%s` is an output, so it must be a variable alone, in braces"):format(written.name)
  end
  if declared.isTyped and declared.type == "object" and written.text:lower() == "nil" then value = nil end
  if not variables.accepts(target, value) then return variables.mismatch(target, written.text, "parameter") end
  local action = program.actions[node.id]
  action.constants = action.constants or {}
  action.constants[written.name] = value
end

---@param program bt.Program
---@param node bt.Node
---@param written bt.ExportedParameter
---@param declared bt.DeclaredParameter
---@return string? problem
local function addExpression(program, node, written, declared)
  local name, kind = written.name, declared.type
  local from, to = written.type, kind
  if declared.output then
    from, to = kind, written.type
    if not written.variable then
      return ("`%s` is an output, so it must be a variable alone, in braces"):format(name)
    end
  end
  if not (to == from or to == "object" or to == "float" and from == "int") then
    return ("`%s` must be %s, but `%s` is %s"):format(
      name,
      variables.WANTED[kind],
      written.text,
      variables.WANTED[written.type]
    )
  end
  if declared.live and written.isRandom then
    return ("`%s` is live, so `random` would be rolled on every tick"):format(name)
  end

  local target = { name = name, type = kind, values = declared.values }
  local given = { evaluate = written.evaluate, type = written.type, target = target, noun = "parameter" }
  if declared.live then
    table.insert(program.variables, { name = name, type = kind, home = "temporary", declared = false })
    given.variable = #program.variables
    table.insert(node.live, given)
  end
  if not declared.output then table.insert(node.given, given) end
  if declared.live or declared.output then
    local link = compat.copy(target)
    link.variable, link.isOutput = given.variable or written.variable, declared.output or false
    program.links[node.id] = program.links[node.id] or {}
    table.insert(program.links[node.id], link)
    table.insert(program.written, link.variable)
  end
end

---@param program bt.Program
---@param node bt.Node
---@param declared table<string, bt.Parameter>?
---@param report bt.Report
local function addAction(program, node, declared, report)
  local place, given, isGiven = ("%s:%d"):format(node.file, node.line), {}, {}
  program.actions[node.id] = { behavior = node.behavior, given = given } --[[@as any]]
  node.given, node.live, node.isPlain = {}, {}, not node.parameters
  for index, written in ipairs(node.parameters or {}) do
    local name = written.name
    local details = compat.copy(declared and declared[name] or { type = "object" }) --[[@as bt.DeclaredParameter]]
    given[index], isGiven[name], details.isTyped = name, true, declared ~= nil
    local problem = declared
      and not declared[name]
      and ("`%s` has no parameter `%s`%s"):format(node.behavior, name, misuse.suggest(name, declared))
    problem = problem or (written.as and addPlain or addExpression)(program, node, written, details)
    if problem then report(place, problem) end
  end
  for name, details in pairs(declared or {}) do
    if details.required and not isGiven[name] then
      report(place, ("`%s` needs the parameter `%s`; add that attribute"):format(node.behavior, name))
    end
  end
end

---Gives the constants among these variables the values of the option `constants`.
---@param list bt.Variable[]
---@param given table?
---@param report fun(message: string)
function game.setConstants(list, given, report)
  for _, variable in ipairs(given and list or {}) do
    local value = given and given[variable.name]
    if variable.home == "constant" and value ~= nil then
      if not variables.accepts(variable, value) then
        report("in the option `constants`, " .. variables.mismatch(variable, value, "constant"))
      else
        local kind = variable.type
        variable.initial = kind == "int" and compat.toInteger(value) or kind == "float" and value * 1.0 or value
      end
    end
  end
end

---@param program bt.Program as the export has it
---@param options bt.LoadOptions
---@param report bt.Report
function game.join(program, options, report)
  local tree = program.compiled --[[@as bt.ExportedTree]]
  local names = { actions = {}, sensors = {}, functions = {} }
  local file = tree.nodes[1].file
  for _, node in ipairs(tree.nodes) do
    names.actions[#names.actions + 1] = node.behavior
  end
  for _, variable in ipairs(program.variables) do
    names.sensors[#names.sensors + 1] = variable.sensor
  end
  for index, call in ipairs(program.functionCalls) do
    names.functions[index] = call.name
  end
  local offered, faults = catalog.describe(options, names.actions, names.sensors, names.functions)
  local function isOffered(noun, name, place)
    local group = noun .. "s"
    local problem = faults[group][name]
    if not offered[group][name] then
      local hint = misuse.suggest(name, offered[group])
      problem = ("there is no %s `%s`%s"):format(
        noun,
        name,
        hint ~= "" and hint or "; add it to the option `" .. group .. "`"
      )
    end
    if problem then report(place, problem) end
    return not problem
  end

  for id, node in ipairs(tree.nodes) do
    node.id = id
    if node.behavior and isOffered("action", node.behavior, ("%s:%d"):format(node.file, node.line)) then
      addAction(program, node, parameters.of(node.behavior, options.actions[node.behavior]), report)
    end
  end
  for _, name in ipairs(names.sensors) do
    isOffered("sensor", name, program.sensorPlaces[name])
  end
  for _, call in ipairs(program.functionCalls) do
    isOffered("function", call.name, call.place)
  end
  local types = blackboard.typesOf(options.shared) or {}
  for _, index in ipairs(program.inputs) do
    local variable = program.variables[index]
    if variable.home == "shared" and (types[variable.name] or variable.declared and variable.type) ~= variable.type then
      report(file, ("the option `shared` must have `%s` as %s"):format(variable.name, variables.WANTED[variable.type]))
    end
  end
end

return game
