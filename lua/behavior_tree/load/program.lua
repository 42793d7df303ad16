-- A program is one compiled version of a tree, joined to the game's functions: all that a tick looks up.
local actions = require("behavior_tree.load.actions")
local blackboard = require("behavior_tree.blackboard")
local bridge = require("behavior_tree.bridge.init")
local compat = require("behavior_tree.compat")
local inbox = require("behavior_tree.events.inbox")
local laterScripts = require("behavior_tree.tick.scripts")
local layout = require("behavior_tree.layout")
local links = require("behavior_tree.tick.links")
local parameters = require("behavior_tree.load.parameters")
local scriptCalls = require("behavior_tree.load.script_calls")
local steps = require("behavior_tree.tick.steps")
local triggers = require("behavior_tree.tick.triggers")

---`src/describe/program.rs` and `descriptions.lua` give the first fields.
---@class bt.Program
---@field name string
---@field race string?
---@field compiled userdata
---@field variables bt.Variable[]
---@field inputs integer[] the variable of each value that the core may read
---@field preloaded integer how many of those, from the first, it is given as a tick begins
---@field written integer[] the variables that its nodes may write
---@field stores bt.Store[]
---@field actions table<integer, bt.ActionNode> by node
---@field links table<integer, bt.Link[]> likewise
---@field callers table<integer, bt.Caller> likewise
---@field candidates table<integer, bt.Candidate> likewise
---@field functionCalls bt.FunctionCall[]
---@field events table<string, bt.Event> all that its load declares
---@field waiting table<string, integer> for each event that an On takes, the variable that says how many wait
---@field usesSquad boolean whether it has a Slot or a shared Cooldown
---@field scripts bt.Script[]
---@field [integer] any the slots that `layout.lua` describes
---@field schema bt.Schema the agent's own variables, and the constants
---@field types bt.Types the schema's
---@field own bt.Variable[]
---@field shared bt.Variable[]
---@field locals table? what each agent's locals start as, if it needs any
---@field options bt.LoadOptions
---@field script bt.ScriptCall|false the first of its scripts
---@field makeGlance function? held only so that it is not compiled again; see `bridge/glance.lua`
---@field trigger bt.Trigger? the first of its triggers
---@field step bt.Step
---@field afterScripts bt.Begin the part of its BEGIN after the other scripts have run
---@field afterEvents bt.Begin the part after the events have been shown
---@field cross bt.Begin the part after the triggers have been taken
---@field resume bt.Resume
---@field root bt.Tick only in an exported file
---@field sensorPlaces table<string, string> likewise
---@field origin table the same for all that one `loadTree` or `loadFolder` gives, through all its reloads
---@field tree bt.TreeState
---@field board table the tree's shared blackboard
---@field boardMetas table<any, bt.BoardMeta>
---@field shape string?
---@field transfers table<string, bt.Transfer>
---@field latestTransfer bt.Transfer?
---@field nodes { kind: string, text: string, depth: integer }[]?

---@class bt.Store
---@field variable integer?
---@field parameter string?
---@field type bt.Type
---@field from integer?
---@field constant string?
---@field checked bt.CheckedTarget? where the core cannot tell whether the value fits

---@class bt.CheckedTarget: bt.Typed
---@field noun string

---@class bt.ActionNode
---@field behavior string
---@field constants table? its parameters that are not evaluated, and its defaults
---@field constantNames string[] their keys, as a tick has to walk a list; see `next.lua`
---@field given string[]? the names of the parameters that the node has
---@field meta { __index: table }
---@field standIns table? see `tick/links.lua`

---One place where an expression calls one of the game's functions. It is also the activity of an agent that is in it.
---@class bt.FunctionCall: bt.Typed, bt.Activity
---@field run function
---@field place string only in an exported file
---@field arguments bt.Argument[]
---@field result integer the variable that gets it

---@class bt.Argument
---@field variable integer?
---@field constant any
---@field next bt.Argument?

---@param program bt.Program
local function sortVariables(program)
  local function needsLocal(variable)
    program.locals = program.locals or {}
    program.locals[variable.index] = variable.initial
  end
  local schema = blackboard.newSchema()
  program.schema, program.types, program.own, program.shared = schema, schema.types, {}, {}
  for index, variable in ipairs(program.variables) do
    local name, home = variable.name, variable.home
    variable.index, program[layout.FIRST_NAME + index - 1] = index, name
    if home == "own" then
      program.own[#program.own + 1], schema.types[name], schema.declared[name] = variable, variable.type, variable
    elseif home == "shared" then
      program.shared[#program.shared + 1] = variable
    elseif home == "constant" then
      schema.constants[name] = variable.initial
    end
    variable.isLocal = home == "private" or home == "temporary" or variable.type == "trigger"
    if variable.isLocal then needsLocal(variable) end
    if variable.sensor then
      variable.sense = program.options.sensors[variable.sensor]
      variable.sensing = { sensed = variable }
    end
  end
  for _, input in ipairs(program.inputs) do
    local variable = program.variables[input]
    variable.used = true
    if variable.type == "string" then needsLocal(variable) end
  end
  for _, index in ipairs(program.written) do
    program.variables[index].used = true
  end
end

---Adds to a node's constants the defaults of the parameters that it leaves out.
---@param action bt.ActionNode
---@param declared table<string, bt.Parameter>
local function addDefaults(action, declared)
  local isGiven, constants = {}, nil
  for _, name in ipairs(action.given or {}) do
    isGiven[name] = true
  end
  for name, parameter in pairs(declared) do
    -- An output that is left out has no default, but it needs a `params` of its own to be written to.
    if not isGiven[name] and (parameter.default ~= nil or parameter.output) then
      constants = constants or compat.copy(action.constants or {})
      constants[name] = parameter.default
    end
  end
  action.constants = constants or action.constants
end

---@param program bt.Program
local function joinActions(program)
  local metas, declared, joined = {}, {}, {}
  for node, action in pairs(program.actions) do
    local name, given = action.behavior, program.options.actions[action.behavior]
    if not joined[action] then
      if not metas[name] then
        metas[name], declared[name] = actions.metatable(given), parameters.of(name, given)
      end
      action.meta, joined[action] = metas[name], true
      if declared[name] then addDefaults(action, declared[name]) end
      action.constantNames = {}
      for parameter in pairs(action.constants or {}) do
        table.insert(action.constantNames, parameter)
      end
    end
    -- Each use of a subtree has links of its own, where it shares all the rest.
    if program.links[node] then
      local standIns = links.standIns(program.links[node], action.meta.__index)
      program.actions[node] = {
        behavior = name,
        meta = action.meta,
        constants = action.constants or {},
        constantNames = action.constantNames,
        standIns = standIns,
      }
    end
  end
end

---@param program bt.Program
local function joinFunctions(program)
  for _, call in ipairs(program.functionCalls) do
    call.run, call.called = program.options.functions[call.name], call.name
    for index, argument in ipairs(call.arguments) do
      argument.next = call.arguments[index + 1]
    end
  end
end

---@param description bt.Program whose parts are filled in
---@param options bt.LoadOptions
---@param scripts bt.Scripts
---@return bt.Program
return function(description, options, scripts)
  local program = layout.newProgram(description)
  program.options, program.resume = options, bridge.resume
  program.boardMetas, program.transfers = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "v" })
  sortVariables(program)
  joinActions(program)
  joinFunctions(program)
  program.script = scriptCalls(program, scripts)
  local cross, script = bridge.connect(program)
  program[layout.FIRST_SCRIPT] = script or program.script and program.script.call
  program.trigger, program.cross = triggers.list(program.own), cross
  program.afterEvents = program.trigger and triggers.begin or program.cross
  program.afterScripts = next(program.waiting) and inbox.begin or program.afterEvents
  program[layout.BEGIN] = program.script and program.script.next and laterScripts.begin or program.afterScripts
  program.step = steps.of(program)
  return program
end
