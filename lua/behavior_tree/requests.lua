-- Carries out the core's requests, and passes back each result. `src/binding/protocol.rs` is the other side.
--
-- Each one ends in a tail call to the next, as LuaJIT would not compile a loop here into the game's own.
-- After each callback the agent's state is looked at again, since the callback may have asked it to stop.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local life = require("behavior_tree.life")
local misuse = require("behavior_tree.misuse")
local variables = require("behavior_tree.variables")

local STATE, HANDLE, OWNER = fields.STATE, fields.HANDLE, fields.OWNER
local BLACKBOARD, LOCALS = fields.BLACKBOARD, fields.LOCALS

local ACTING, codes, halt = life.ACTING, core.codes, life.halt
local setmetatable, rawget, rawset, toInteger = setmetatable, rawget, rawset, compat.toInteger
local fits, place = variables.fits, variables.place

local STATUSES = { [0] = "running", "success", "failure", "interrupted" }
local NO_PARAMS = setmetatable({}, {
  __newindex = function() error("this node has no parameters, so `params` is shared and read-only; write to `self`", 2) end,
})
local ENDINGS = { success = 1, failure = 2 }

---@alias bt.Handler fun(agent: bt.AgentState, program: bt.Program, dt: number, a: any, b: any, params: table?): string

---By request, negated.
---@type bt.Handler[]
local handlers = {}

local update

---@param agent bt.AgentState
---@param program bt.Program
---@param dt number
---@param status integer the last action's: 0, or one of ENDINGS
---@param params table? those evaluated so far for the action that is about to start
---@return string
local function proceed(agent, program, dt, status, params)
  if agent[STATE] ~= ACTING then return halt(agent) end
  local request, a, b = program.resume(agent[HANDLE], status, agent[BLACKBOARD], program.names, agent[LOCALS])
  if request > 0 then return update(agent, program, dt, request, true) end
  return handlers[-request](agent, program, dt, a, b, params)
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
  if not ending then
    life.fail(
      ("Update returned %s; return nothing or bt.RUNNING to go on, bt.SUCCESS or bt.FAILURE to end"):format(
        misuse.show(result)
      )
    )
  end
  if agent[slot] == run then
    agent[slot] = false
    local exit = run.Exit
    if exit then exit(run, agent[OWNER], result) end
  end
  return proceed(agent, program, dt, ending)
end

---@param agent bt.AgentState
---@param program bt.Program
---@param dt number
---@param slot integer
---@param last boolean whether the tick is over if the action keeps running
---@return string
function update(agent, program, dt, slot, last)
  local run, method, result = agent[slot], agent[slot + 1].Update, nil
  if method then result = method(run, agent[OWNER], dt) end
  if last and (result == nil or result == "running") and agent[STATE] == ACTING then
    agent[STATE] = program.step
    return "running"
  end
  return acted(agent, program, dt, slot, run, result)
end

---@param last boolean
---@return bt.Handler
local function starter(last)
  return function(agent, program, dt, slot, node, params)
    local action = program.actions[node]
    if action.constants then
      params = params or {}
      for name, value in next, action.constants do
        params[name] = value
      end
    end
    local run =
      setmetatable({ agent = agent, blackboard = agent[BLACKBOARD], params = params or NO_PARAMS }, action.meta)
    agent[slot], agent[slot + 1] = run, action.meta.__index
    local execute = run.Execute
    if execute then
      local result = execute(run, agent[OWNER])
      if result == "success" or result == "failure" then return acted(agent, program, dt, slot, run, result) end
      if result == false then life.fail("Execute returned false; return bt.FAILURE to fail, or nothing to go on") end
      if agent[STATE] ~= ACTING then return halt(agent) end
    end
    return update(agent, program, dt, slot, last)
  end
end

handlers[-codes.START] = starter(false)
handlers[-codes.START_LAST] = starter(true)

handlers[-codes.UPDATE] = function(agent, program, dt, slot) return update(agent, program, dt, slot, false) end

handlers[-codes.DONE] = function(agent, program, _, status)
  agent[STATE] = program.step
  return STATUSES[status]
end

handlers[-codes.EXIT] = function(agent, program, dt, slot, _, params)
  local run = agent[slot]
  agent[slot] = false
  local exit = run and run.Exit
  if exit then exit(run, agent[OWNER], "interrupted") end
  return proceed(agent, program, dt, 0, params)
end

handlers[-codes.STORE] = function(agent, program, dt, index, number, params)
  local store = program.stores[index]
  local kind, value = store.type, store.constant --[[@as any]]
  if store.from then
    value = rawget(place(agent, program.variables[store.from]))
  elseif kind == "float" then
    value = number
  elseif kind == "int" then
    value = toInteger(number)
  elseif kind == "bool" then
    value = number ~= 0
  end
  if store.parameter then
    params = params or {}
    params[store.parameter] = value
  else
    local holder, key = place(agent, program.variables[store.variable])
    rawset(holder, key, value)
  end
  return proceed(agent, program, dt, 0, params)
end

handlers[-codes.SENSE] = function(agent, program, dt, index, _, params)
  local variable = program.variables[index]
  local sensing = variable.sensing --[[@as bt.State]]
  agent[STATE] = sensing
  local value = variable.sense(agent[OWNER], agent[BLACKBOARD])
  if agent[STATE] ~= sensing then return halt(agent) end
  if not fits(variable.type, value) then life.fail(variables.mismatch(variable.name, variable.type, value)) end
  rawset(agent[BLACKBOARD], variable.name, value)
  agent[STATE] = ACTING
  return proceed(agent, program, dt, 0, params)
end

handlers[-codes.UNREAD] = function(agent, program, _, index)
  local variable = program.variables[program.inputs[index]]
  local value = variable.type == "trigger" and agent[LOCALS][variable.index]
  if variable.type ~= "trigger" then value = rawget(place(agent, variable)) end
  return life.fail(variables.mismatch(variable.name, variable.type, value))
end

handlers[-codes.FAULT] = function(agent) return life.fail(core.fault(agent[HANDLE]), true) end

handlers[-codes.REFUSED] = function()
  return life.fail("behavior_tree: this agent has been collected, or its fields have been changed", true)
end

handlers[-codes.PANIC] = function(agent, program)
  core.setPlan(agent[HANDLE], program.plan)
  return life.fail("behavior_tree: the core panicked, which is a bug in it; the agent starts afresh", true)
end

return { handlers = handlers, update = update, acted = acted }
