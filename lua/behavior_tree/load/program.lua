-- A program is one compiled version of a tree, joined to the game's functions: all that a tick looks up.
local actions = require("behavior_tree.load.actions")
local bridge = require("behavior_tree.bridge.init")
local triggers = require("behavior_tree.tick.triggers")

---`src/binding/api/describe.rs` and `descriptions.lua` give the first fields.
---@class bt.Program
---@field name string
---@field race string?
---@field compiled userdata
---@field variables bt.Variable[]
---@field inputs integer[] the variable of each value that the core may read
---@field preloaded integer how many of those, from the first, it is given as a tick begins
---@field stores bt.Store[]
---@field actions table<integer, { behavior: string, constants: table?, meta: { __index: table } }> by node
---@field scripts bt.Script[]
---@field names string[] by variable
---@field types bt.Types of the agent's own variables
---@field own bt.Variable[]
---@field shared bt.Variable[]
---@field locals table? what each agent's locals start as, if it needs any
---@field options bt.LoadOptions
---@field script bt.ScriptCall|false the first of its scripts
---@field trigger bt.Trigger? the first of its triggers
---@field detour bt.Detour|false
---@field begin bt.Begin all that a tick does between the scripts and the first request
---@field cross bt.Begin the last part of that
---@field resume bt.Resume
---@field preload fun(blackboard: table, locals: table): integer the FFI bridge's
---@field inputCount integer likewise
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

---A script's entry function, which is also the activity of an agent that is in it.
---@class bt.ScriptCall: bt.Activity
---@field call function
---@field next bt.ScriptCall|false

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
      variable.sensing = { sensed = variable }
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
  local update = program.options.update
  ---@type bt.ScriptCall|false
  local first = false
  for index = #program.scripts, 1, -1 do
    local script = program.scripts[index]
    if not (script.main and update) then
      local call, context = scripts:find(script, script.entry)
      first = { call = call, context = context, next = first }
    end
  end
  if update then
    local context = ("in the `update` function of `%s`"):format(program.name)
    first = { call = update, context = context, next = first }
  end
  program.script = first
end

---@param program bt.Program the description, which is filled in
---@param options bt.LoadOptions
---@param scripts bt.Scripts
---@return bt.Program
return function(program, options, scripts)
  program.options, program.resume = options, bridge.resume
  program.boardMetas, program.transfers = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "v" })
  sortVariables(program)
  chainScripts(program, scripts)
  local metas = {}
  for _, action in pairs(program.actions) do
    local name = action.behavior
    metas[name] = metas[name] or actions.metatable(options.actions[name])
    action.meta = metas[name]
  end
  program.detour, program.trigger, program.cross = false, triggers.list(program.own), bridge.connect(program)
  program.begin = program.trigger and triggers.begin or program.cross
  return program
end
