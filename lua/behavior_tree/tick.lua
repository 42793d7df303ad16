-- The tick: asks the core for its next request, carries that out, and passes back the result.
-- `src/binding/protocol.rs` is the other side.
--
-- Each step ends in a tail call to the next, as LuaJIT would not compile a loop here into the game's own.
-- After each callback the agent's state is looked at again, since the callback may have asked it to stop.
local bridge = require("behavior_tree.bridge")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local life = require("behavior_tree.life")
local misuse = require("behavior_tree.misuse")
local variables = require("behavior_tree.variables")

local STATE, HANDLE, OWNER = fields.STATE, fields.HANDLE, fields.OWNER
local BLACKBOARD, LOCALS = fields.BLACKBOARD, fields.LOCALS

local ACTING, codes, withTraceback = life.ACTING, core.codes, life.withTraceback
local xpcall, setmetatable, rawget, rawset, toInteger = compat.xpcall, setmetatable, rawget, rawset, compat.toInteger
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

---@param agent bt.AgentState
---@return string
local function halt(agent)
  life.stop(agent)
  return "interrupted"
end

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
    agent[STATE] = program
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
  agent[STATE] = program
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
  local variable = program.variables[program.inputs[index].variable]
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

---Runs the scripts of a tree that has several.
---@param agent bt.AgentState
---@param entry bt.Entry
---@param dt number
---@return boolean undisturbed
local function runScripts(agent, entry, dt)
  agent[STATE] = entry.state
  entry.call(agent[OWNER], agent[BLACKBOARD], dt)
  if agent[STATE] ~= entry.state then return false end
  return not entry.next or runScripts(agent, entry.next, dt)
end

---All of a tick. It may raise anything, also for arguments that are wrong: `tick` then finds out what happened.
---@param agent bt.AgentState
---@param dt number
---@param direct boolean? set by a detour that wants the usual tick as well
---@return string? status nil when it refused to begin
local function advance(agent, dt, direct)
  -- The fields are spelt as numbers here, since each name would cost an interpreter one more instruction:
  -- 1 is STATE, 2 HANDLE, 3 OWNER, 4 BLACKBOARD and 5 LOCALS.
  local program = agent[1] --[[@as bt.Program]]
  if not (dt >= 0 and dt < 1e309) then return nil end
  if program.detour and not direct then return program.detour(agent, dt) end
  local script = program.update
  if script then
    local updating = program.updating
    agent[1] = updating
    script(agent[3], agent[4], dt)
    if agent[1] ~= updating then return halt(agent) end
  elseif program.entries and not runScripts(agent, program.entries, dt) then
    return halt(agent)
  end
  local acting = ACTING
  agent[1] = acting
  local request, a, b = program.begin(agent[2], dt, agent[4], program.names, agent[5])
  if request < 0 then return handlers[-request](agent, program, dt, a, b) end
  -- The usual tick. This is `update` once more, as a call costs an interpreter a tenth of the whole.
  local run, method = agent[request], agent[request + 1].Update
  local result = method and method(run, agent[3], dt)
  if (result == nil or result == "running" or not method) and agent[1] == acting then
    agent[1] = program
    return "running"
  end
  return acted(agent, program, dt, request, run, result)
end

-- LuaJIT gives up on a trace that starts inside an xpcall and returns out of it, and in the end bans the code.
-- That would be every trace after a callback has called a C function. At a vararg frame it ends a trace cleanly, so
-- this puts one in between. It cannot be the xpcall's own frame, and it costs compiled code nothing.
local function vararg(agent, dt, ...) return (advance(agent, dt)) end -- luacheck: ignore 212
local protected = bridge.compiles and function(agent, dt) return (vararg(agent, dt)) end or advance

---@param agent any
---@param dt any
---@param refused boolean
---@return string? problem what was wrong with the call itself
local function diagnose(agent, dt, refused)
  if not life.isAgent(agent) then
    return misuse.expected(
      "what is ticked",
      "an agent from tree:spawn(), as in bt.tick(agent, dt) or agent:tick(dt)",
      agent
    )
  elseif not misuse.isDt(dt) then
    return misuse.badDt(dt)
  elseif refused and life.isSuspended(agent, 3) then
    life.stop(agent)
    return "a callback yielded during this agent's last tick, which has now been given up; use bt.coroutine for an action that waits"
  elseif refused then
    return "an agent cannot be ticked from one of its own callbacks, nor while one of them has yielded"
  end
end

---Raises what kept a tick from giving a status. `tick` calls it, and not as a tail call.
---@param agent any
---@param dt any
---@param refused boolean
---@param raised any
local function recover(agent, dt, refused, raised)
  local problem = diagnose(agent, dt, refused)
  if problem then error(problem, 3) end
  life.stop(agent, life.describe(agent, raised))
end

---@param agent bt.AgentState
---@param dt number
---@return string? status
local function tickInLua(agent, dt)
  local ok, status = xpcall(protected, withTraceback, agent, dt)
  if ok and status then return status end
  recover(agent, dt, ok, status)
end

-- From Lua 5.3 on, `src/binding/entry.rs` does the same sooner.
local tick = core.entry and core.entry(withTraceback, advance, recover) or tickInLua
life.holders[tick] = true

return { tick = tick, advance = advance }
