-- A program is one compiled version of a tree, joined to the game's functions: all that a tick looks up.
local actions = require("behavior_tree.actions")
local bridge = require("behavior_tree.bridge")
local life = require("behavior_tree.life")
local steps = require("behavior_tree.step")

---`src/binding/describe.rs` gives the first fields.
---@class bt.Program
---@field name string
---@field race string?
---@field plan userdata
---@field variables bt.Variable[]
---@field inputs integer[] the variable of each value that the core may read
---@field handed integer how many of those, from the first, it is given as a tick begins
---@field stores bt.Store[]
---@field actions table<integer, { behavior: string, constants: table?, meta: bt.Behavior }> by node
---@field scripts bt.Script[]
---@field names string[] by variable
---@field types bt.Types of the agent's own variables
---@field own bt.Variable[]
---@field shared bt.Variable[]
---@field locals table? what each agent's locals start as, if it needs any
---@field options bt.LoadOptions
---@field entries bt.Entry? the first of its scripts
---@field step bt.Step
---@field setDetour fun(detour: bt.Detour|false) gives the step something to do in place of the usual
---@field timedStep bt.Step? the debugger's
---@field resume bt.Resume
---@field tree bt.TreeState
---@field board table the tree's shared blackboard
---@field seats table<any, bt.Seat>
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

---@class bt.Entry
---@field call function
---@field state bt.State
---@field next bt.Entry?

---@param program bt.Program
local function sortVariables(program)
  local function needsLocal(variable)
    program.locals = program.locals or {}
    program.locals[variable.index] = variable.initial
  end
  program.names, program.types, program.own, program.shared = {}, {}, {}, {}
  for index, variable in ipairs(program.variables) do
    variable.index, program.names[index] = index, variable.name
    if variable.home == "own" then
      program.own[#program.own + 1], program.types[variable.name] = variable, variable.type
    elseif variable.home == "shared" then
      program.shared[#program.shared + 1] = variable
    end
    variable.isLocal = variable.home == "private" or variable.type == "trigger"
    if variable.isLocal then needsLocal(variable) end
    if variable.sensor then
      variable.sense = program.options.sensors[variable.sensor]
      variable.sensing = life.busy({ sensed = variable })
    end
  end
  for _, input in ipairs(program.inputs) do
    local variable = program.variables[input]
    variable.used = true
    if variable.type == "string" then needsLocal(variable) end
  end
  for _, store in ipairs(program.stores) do
    if store.variable then program.variables[store.variable].used = true end
  end
end

---@param program bt.Program
---@param scripts bt.Scripts
local function chainScripts(program, scripts)
  local update, first = program.options.update, nil
  for index = #program.scripts, 1, -1 do
    local script = program.scripts[index]
    if not (script.main and update) then
      local call, whereabouts = scripts:find(script, script.entry)
      first = { call = call, state = life.busy({ whereabouts = whereabouts }), next = first }
    end
  end
  if update then
    local whereabouts = ("in the `update` function of `%s`"):format(program.name)
    first = { call = update, state = life.busy({ whereabouts = whereabouts }), next = first }
  end
  program.entries = first
end

---@param program bt.Program the description, which is filled in
---@param options bt.LoadOptions
---@param scripts bt.Scripts
---@return bt.Program
return function(program, options, scripts)
  program.options, program.resume = options, bridge.resume
  program.seats, program.transfers = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "v" })
  sortVariables(program)
  chainScripts(program, scripts)
  local behaviors = {}
  for _, action in pairs(program.actions) do
    local name = action.behavior
    behaviors[name] = behaviors[name] or actions.behavior(name, options.actions[name])
    action.meta = behaviors[name]
  end
  program.step, program.setDetour = steps.build(program)
  return program
end
