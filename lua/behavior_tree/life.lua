-- What an agent is doing, and how it is stopped: by `reset`, `destroy`, `setTree` or an error.
-- Every way out of a run passes through here or through the tick, which is what gives each Execute one Exit.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local transfer = require("behavior_tree.transfer")

local STATE, HANDLE, OWNER = fields.STATE, fields.HANDLE, fields.OWNER
local PROGRAM, KEEP, FIRST_RUN = fields.PROGRAM, fields.KEEP, fields.FIRST_RUN

local life = {}

local debug = compat.debug

---An agent's state. Between ticks it is the agent's program, so that one look-up both checks and finds it.
---@class bt.State
---@field detour? (fun(agent: bt.AgentState, dt: number): string?)|false what a tick does in place of the usual
---@field busy boolean? one of the agent's callbacks is running
---@field whereabouts string? the script that is
---@field sensed bt.Variable? the variable whose sensor is
---@field wishes { reset: boolean?, destroy: boolean?, tree: bt.TreeState? }? what is to happen when it returns

---@class bt.AgentState: bt.Agent
---@field [integer] any as `fields.lua` lays out
---@field _stale bt.Types? variables to take away when the actions that a reload interrupted have exited

local function refuse() end

---@param state bt.State
---@return bt.State
function life.busy(state)
  state.busy, state.detour = true, refuse
  return state
end

life.ACTING = life.busy({})
life.DESTROYED = { detour = function() return "interrupted" end }

---@param value any
---@return boolean
function life.isAgent(value)
  return type(value) == "table"
    and type(rawget(value, KEEP)) == "userdata"
    and type(rawget(value, STATE)) == "table"
    and type(rawget(value, PROGRAM)) == "table"
end

---Marks the errors that we raise inside a tick, which need no traceback.
local Fault = {}

---Ends the tick with an error about the tree or an action.
---@param message string
---@param placed boolean? whether it already says where
---@return string nothing as it always raises
function life.fail(message, placed) error(setmetatable({ message = message, placed = placed }, Fault), 0) end

---Ends a traceback where we called the game. The rest is in the one that the game takes when the error reaches it.
---@param traceback string
---@return string
local function callbackFrames(traceback)
  local inGame = false
  for position, frame in traceback:gmatch("()\n\t([^\n]*)") do
    local isOurs = frame:find("^behavior_tree/")
    if isOurs and inGame then return traceback:sub(1, position - 1) end
    inGame = inGame or not isOurs and frame:find("^.-:%d+:") ~= nil
  end
  return traceback
end

---The message handler for callbacks.
---@param problem any
---@param thread thread?
---@return any
function life.withTraceback(problem, thread)
  if type(problem) ~= "string" or not debug or problem:find("\nstack traceback:", 1, true) then return problem end
  return problem .. callbackFrames(thread and debug.traceback(thread, "") or debug.traceback("", 2))
end

---Puts in front of an error which action, sensor or script it came from.
---@param agent bt.AgentState
---@param problem any
---@return any
function life.describe(agent, problem)
  if type(problem) == "table" and getmetatable(problem) == Fault then
    if problem.placed then return problem.message end
    problem = problem.message
  end
  if type(problem) ~= "string" then return problem end
  local state = agent[STATE]
  local known, node = pcall(core.whereabouts, agent[HANDLE])
  local where = state.whereabouts or known and node or nil
  if where and state.sensed then where = ("%s, in sensor `%s`"):format(where, state.sensed.sensor) end
  return where and where .. ": " .. problem or problem
end

---Functions that are on the stack, with the agent as their first argument, for as long as it is busy.
life.holders = {}

---Whether a callback of a busy agent has yielded the game's coroutine, so that it may never return.
---Only the main thread can tell: from a coroutine, the callback may be the one that resumed us.
---@param agent bt.AgentState
---@param own integer? how many of the calls that led here are the asker's own, and so do not count
---@return boolean
function life.isSuspended(agent, own)
  local thread, isMain = coroutine.running()
  if not debug or (thread and not isMain) then return false end
  local level = 2 + (own or 0)
  local frame = debug.getinfo(level, "f")
  while frame do
    if life.holders[frame.func or false] and rawequal(select(2, debug.getlocal(level, 1)), agent) then return false end
    level = level + 1
    frame = debug.getinfo(level, "f")
  end
  return true
end

---@param agent bt.AgentState
---@return table wishes
local function wishesOf(agent)
  local state = agent[STATE]
  if not state.wishes then
    agent[STATE] = life.busy({ wishes = {}, whereabouts = state.whereabouts, sensed = state.sensed })
  end
  return agent[STATE].wishes
end

---@param run table
---@param owner any
local function interrupt(run, owner)
  local exit = run.Exit
  if exit then exit(run, owner, "interrupted") end
end

---Gives every open run its Exit, whatever the others raise.
---@param agent bt.AgentState
---@param problems table a list that may hold nil, with its length in `n`
---@return boolean sound whether the Rust side could be asked
local function exitAll(agent, problems)
  local function exit(slot)
    local run = agent[slot]
    if not run then return end
    agent[slot] = false
    local ok, problem = compat.xpcall(interrupt, life.withTraceback, run, agent[OWNER])
    if not ok then
      problems.n = problems.n + 1
      problems[problems.n] = life.describe(agent, problem)
    end
  end
  local sound = pcall(core.interrupt, agent[HANDLE])
  while sound do
    local asked, slot = pcall(core.nextExit, agent[HANDLE])
    if not (asked and slot) then break end
    exit(slot)
  end
  -- There are more only if a finalizer is using an agent that has been collected, or the core has panicked.
  local slot = FIRST_RUN
  while agent[slot] ~= nil do
    exit(slot)
    slot = slot + 2
  end
  return sound
end

---@param agent bt.AgentState
function life.dropStale(agent)
  if not agent._stale then return end
  transfer.drop(agent, agent._stale)
  agent._stale = nil
end

---@param agent bt.AgentState
---@param wishes table
---@param sound boolean
local function grant(agent, wishes, sound)
  life.dropStale(agent)
  if wishes.destroy then
    agent[STATE] = life.DESTROYED
    pcall(core.release, agent[HANDLE])
    return
  end
  local before = agent[PROGRAM]
  local program = wishes.tree and wishes.tree._program or before
  agent[STATE] = before
  if wishes.tree or not sound then
    if not pcall(core.setPlan, agent[HANDLE], program.plan) then return end
    transfer.seat(agent, program, transfer.chosen(agent), before.types)
    transfer.drop(agent, before.types)
    agent[STATE] = program
  elseif wishes.reset then
    core.reset(agent[HANDLE])
  end
end

---Interrupts all that a busy agent runs, does what its callbacks wished for, and raises any error that came up.
---@param agent bt.AgentState
---@param ... any the error that stopped it, if there is one
function life.stop(agent, ...)
  local problems = { n = select("#", ...), ... }
  -- It is no longer busy if this is a suspended tick that has since been given up.
  if agent[STATE].busy then
    local wishes, sensed = agent[STATE].wishes or {}, agent[STATE].sensed
    if sensed then pcall(core.forgetSensing, agent[HANDLE], sensed.index) end
    agent[STATE] = life.busy({ wishes = wishes })
    grant(agent, wishes, exitAll(agent, problems))
  end
  if problems.n == 0 then return end
  local problem = problems[1]
  for index = 2, type(problem) == "string" and problems.n or 0 do
    if type(problems[index]) == "string" then problem = problem .. "\nthen, while stopping: " .. problems[index] end
  end
  error(problem, 0)
end
life.holders[life.stop] = true

---Resets, destroys or swaps the tree of an agent: now, or when its running callback returns.
---@param agent bt.AgentState
---@param wish "reset"|"destroy"|"tree"
---@param value any
function life.wish(agent, wish, value)
  local state = agent[STATE]
  if state == life.DESTROYED then return end
  wishesOf(agent)[wish] = value
  if not state.busy or life.isSuspended(agent) then life.stop(agent) end
end

return life
