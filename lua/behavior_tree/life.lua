-- What an agent is doing, and how it is stopped: by `reset`, `destroy`, `setTree` or an error.
-- Every way out of a run passes through here or through the tick, which is what gives each Execute one Exit.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local misuse = require("behavior_tree.misuse")
local transfer = require("behavior_tree.transfer")

local STATE, HANDLE, OWNER = fields.STATE, fields.HANDLE, fields.OWNER
local PROGRAM, KEEP, FIRST_RUN = fields.PROGRAM, fields.KEEP, fields.FIRST_RUN

local life = {}

local debug = compat.debug

---An agent's state is the function that ticks it, so that one look-up both checks and finds it. Between ticks it is the
---program's step. While one of the agent's callbacks runs, it refuses, and tells what that is.
---@alias bt.State fun(agent: bt.AgentState, dt: number): string?, bt.Busy?

---@class bt.Busy
---@field whereabouts string? the script that is running
---@field sensed bt.Variable? the variable whose sensor is
---@field wishes { reset: boolean?, destroy: boolean?, tree: bt.TreeState? }? what is to happen when it returns

---@class bt.AgentState: bt.Agent
---@field [integer] any as `fields.lua` lays out
---@field _stale bt.Types? variables to take away when the actions that a reload interrupted have exited

---@param busy bt.Busy
---@return bt.State
function life.busy(busy)
  return function() return nil, busy end
end

life.ACTING = life.busy({})

---@type bt.State
function life.DESTROYED(_, dt) return misuse.isDt(dt) and "interrupted" or nil end

---@param agent bt.AgentState
---@return bt.Busy? busy nil between ticks
function life.busyWith(agent)
  -- No state does anything with this `dt`.
  local _, busy = agent[STATE](agent, -1)
  return busy
end

---@param value any
---@return boolean
function life.isAgent(value)
  return type(value) == "table"
    and type(rawget(value, KEEP)) == "userdata"
    and type(rawget(value, STATE)) == "function"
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
  local busy = life.busyWith(agent) or {}
  local known, node = pcall(core.whereabouts, agent[HANDLE])
  local where = busy.whereabouts or known and node or nil
  if where and busy.sensed then where = ("%s, in sensor `%s`"):format(where, busy.sensed.sensor) end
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
  local busy = life.busyWith(agent) or {}
  if not busy.wishes then
    busy = { wishes = {}, whereabouts = busy.whereabouts, sensed = busy.sensed }
    agent[STATE] = life.busy(busy)
  end
  return busy.wishes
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
  agent[STATE] = before.step
  if wishes.tree or not sound then
    if not pcall(core.setPlan, agent[HANDLE], program.plan) then return end
    transfer.seat(agent, program, transfer.chosen(agent), before.types)
    transfer.drop(agent, before.types)
    agent[STATE] = program.step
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
  local busy = life.busyWith(agent)
  if busy then
    local wishes, sensed = busy.wishes or {}, busy.sensed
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

---Ends a tick in which a callback has wished for something.
---@param agent bt.AgentState
---@return string status
function life.halt(agent)
  life.stop(agent)
  return "interrupted"
end

---Resets, destroys or swaps the tree of an agent: now, or when its running callback returns.
---@param agent bt.AgentState
---@param wish "reset"|"destroy"|"tree"
---@param value any
function life.wish(agent, wish, value)
  if agent[STATE] == life.DESTROYED then return end
  local wasBusy = life.busyWith(agent)
  wishesOf(agent)[wish] = value
  if not wasBusy or life.isSuspended(agent) then life.stop(agent) end
end

return life
