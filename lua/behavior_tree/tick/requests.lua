-- Carries out the core's requests, and passes back each result. `src/binding/bridge/protocol.rs` is the other side.
--
-- Each one ends in a tail call to the next, as LuaJIT would not compile a loop here into the game's own.
-- After each callback the agent's state is looked at again, since the callback may have asked it to stop.
local activity = require("behavior_tree.tick.activity")
local bridge = require("behavior_tree.bridge.init")
local calls = require("behavior_tree.tick.calls")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local errors = require("behavior_tree.tick.errors")
local explain = require("behavior_tree.explain")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local results = require("behavior_tree.tick.results")
local scripts = require("behavior_tree.tick.scripts")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local STATE, HANDLE, OWNER = layout.STATE, layout.HANDLE, layout.OWNER
local BLACKBOARD, LOCALS, FIRST_RUN = layout.BLACKBOARD, layout.LOCALS, layout.FIRST_RUN

local ACTING, codes, halt, noteRun = activity.ACTING, core.codes, lifecycle.halt, bridge.noteRun
local setmetatable, rawset, toInteger = setmetatable, rawset, compat.toInteger
local accepts, locate, read = variables.accepts, storage.locate, storage.read

local STATUSES = { [0] = "running", "success", "failure", "interrupted" }
local NO_PARAMS = results.NO_PARAMS
local ENDINGS = { success = 1, failure = 2 }

---@alias bt.Handler fun(agent: bt.AgentState, program: bt.Program, dt: number, a: any, b: any, params: table?): string

---By request.
---@type bt.Handler[]
local handlers = {}

---@param agent bt.AgentState
---@param program bt.Program
---@param dt number
---@param status integer? 0 after an action that keeps running, or one of ENDINGS
---@param params table? those evaluated so far for the action that is about to start
---@return string
local function proceed(agent, program, dt, status, params)
  if agent[STATE] ~= ACTING then return halt(agent) end
  local request, a, b = program.resume(agent[HANDLE], status, agent[BLACKBOARD], program, agent[LOCALS])
  return handlers[request](agent, program, dt, a, b, params)
end

---Goes on from what an action has returned.
---@param agent bt.AgentState
---@param program bt.Program
---@param dt number
---@param slot integer
---@param run table
---@param result any
---@return string
local function acted(agent, program, dt, slot, run, result)
  if result == nil or result == "running" then return proceed(agent, program, dt, 0) end
  local ending = ENDINGS[result]
  if not ending then errors.fail(results.ofUpdate(result)) end
  if agent[slot] == run then
    agent[slot] = false
    local exit = run.Exit
    if exit then exit(run, agent[OWNER], result) end
  end
  return proceed(agent, program, dt, ending)
end

---Updates a run, after which the tick goes on.
---@type bt.Handler
local function update(agent, program, dt, id)
  local slot = FIRST_RUN + 2 * id
  local run, method, result = agent[slot], agent[slot + 1].Update, nil
  if method then result = method(run, agent[OWNER], dt) end
  if result ~= nil and result ~= "running" or agent[STATE] ~= ACTING then
    return acted(agent, program, dt, slot, run, result)
  end
  -- As `proceed`. With that one in between, LuaJIT takes the runs of a Parallel for a recursion, and compiles them apart.
  local request, a, b = program.resume(agent[HANDLE], 0, agent[BLACKBOARD], program, agent[LOCALS])
  return handlers[request](agent, program, dt, a, b)
end

---Updates a run, which ends the tick if the action keeps running.
---@type bt.Handler
local function updateLast(agent, program, dt, id)
  local slot = FIRST_RUN + 2 * id
  local run, method, result = agent[slot], agent[slot + 1].Update, nil
  if method then result = method(run, agent[OWNER], dt) end
  if (result == nil or result == "running") and agent[STATE] == ACTING then
    agent[STATE] = false
    return "running"
  end
  return acted(agent, program, dt, slot, run, result)
end

---@param thenUpdate bt.Handler
---@return bt.Handler
local function starter(thenUpdate)
  return function(agent, program, dt, id, node, params)
    local action, slot = program.actions[node], FIRST_RUN + 2 * id
    if action.constants then
      params = params or {}
      for _, name in ipairs(action.constantNames) do
        params[name] = action.constants[name]
      end
    end
    local run =
      setmetatable({ agent = agent, blackboard = agent[BLACKBOARD], params = params or NO_PARAMS }, action.meta)
    noteRun(agent[HANDLE], id, run)
    local standIns = action.standIns
    agent[slot], agent[slot + 1] = run, standIns or action.meta.__index
    local execute = (standIns or run).Execute
    if execute then
      local result = execute(run, agent[OWNER])
      if result == "success" or result == "failure" then return acted(agent, program, dt, slot, run, result) end
      if result == false then errors.fail(results.EXECUTE_FALSE) end
      if agent[STATE] ~= ACTING then return halt(agent) end
    end
    return thenUpdate(agent, program, dt, id)
  end
end

handlers[codes.UPDATE], handlers[codes.UPDATE_LAST] = update, updateLast
handlers[codes.START], handlers[codes.START_LAST] = starter(update), starter(updateLast)

---Not the core's: a later script has asked for the agent to be stopped before the core was reached.
handlers[scripts.HALTED] = halt

handlers[codes.DONE] = function(agent, _, _, status)
  agent[STATE] = false
  return STATUSES[status]
end

handlers[codes.EXIT] = function(agent, program, dt, id, _, params)
  local slot = FIRST_RUN + 2 * id
  local run = agent[slot]
  agent[slot] = false
  local exit = run and run.Exit
  if exit then exit(run, agent[OWNER], "interrupted") end
  return proceed(agent, program, dt, nil, params)
end

handlers[codes.STORE] = function(agent, program, dt, index, number, params)
  local store = program.stores[index]
  local kind, value = store.type, store.constant --[[@as any]]
  if store.from then
    value = read(agent, program.variables[store.from])
  elseif kind == "float" or kind == "int" then
    value = number
  elseif kind == "bool" then
    value = number ~= 0
  end
  local checked = store.checked
  if checked and not accepts(checked, value) then errors.fail(variables.mismatch(checked, value, checked.noun)) end
  if kind == "int" then value = toInteger(value) end
  if store.parameter then
    params = params or {}
    params[store.parameter] = value
  else
    local holder, key = locate(agent, program.variables[store.variable])
    rawset(holder, key, value)
  end
  return proceed(agent, program, dt, nil, params)
end

handlers[codes.SENSE] = function(agent, program, dt, index, _, params)
  local variable = program.variables[index]
  local sensing = variable.sensing --[[@as bt.Activity]]
  agent[STATE] = sensing
  local value = variable.sense(agent[OWNER], agent[BLACKBOARD])
  if agent[STATE] ~= sensing then return halt(agent) end
  if not accepts(variable, value) then errors.fail(variables.mismatch(variable, value)) end
  rawset(agent[BLACKBOARD], variable.name, value)
  agent[STATE] = ACTING
  return proceed(agent, program, dt, nil, params)
end

---@param agent bt.AgentState
---@param program bt.Program
---@param argument bt.Argument?
---@return any ...
local function arguments(agent, program, argument)
  if not argument then return end
  local value = argument.constant
  if argument.variable then value = read(agent, program.variables[argument.variable]) end
  return value, arguments(agent, program, argument.next)
end

handlers[codes.FUNCTION] = function(agent, program, dt, index, _, params)
  local call = program.functionCalls[index]
  agent[STATE] = call
  local value = call.run(agent[OWNER], arguments(agent, program, call.arguments[1]))
  if agent[STATE] ~= call then return halt(agent) end
  if not accepts(call, value) then errors.fail(variables.mismatch(call, value, "result of")) end
  agent[LOCALS][call.result], agent[STATE] = value, ACTING
  return proceed(agent, program, dt, nil, params)
end

for code, call in pairs(calls) do
  handlers[code] = function(agent, program, dt, index, node, params)
    local hasSucceeded = call(agent, program, program.callers[node], index, params)
    return proceed(agent, program, dt, hasSucceeded and ENDINGS.success or ENDINGS.failure)
  end
end

handlers[codes.UNREAD] = function(agent, program, _, index)
  local variable = program.variables[program.inputs[index]]
  local value = variable.type == "trigger" and agent[LOCALS][variable.index]
  if variable.type ~= "trigger" then value = read(agent, variable) end
  return errors.fail(variables.mismatch(variable, value))
end

handlers[codes.FAULT] = function(agent) return errors.fail(core.fault(agent[HANDLE], explain.texts(agent)), true) end

handlers[codes.REFUSED] = function()
  return errors.fail("behavior_tree: this agent has been collected, or its fields have been changed", true)
end

handlers[codes.PANIC] = function(agent, program)
  core.restart(agent[HANDLE], program.compiled)
  return errors.fail("behavior_tree: the core panicked, which is a bug in it; the agent starts afresh", true)
end

return { handlers = handlers, acted = acted, proceed = proceed }
