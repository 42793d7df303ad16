-- How an agent is stopped: by `reset`, `destroy`, `setTree` or an error.
-- Every way out of a run passes through here or through the tick, which is what gives each Execute one Exit.
local activity = require("behavior_tree.tick.activity")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local coroutines = require("behavior_tree.coroutine")
local errors = require("behavior_tree.tick.errors")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local next = require("behavior_tree.next")
local storage = require("behavior_tree.storage")

local STATE, HANDLE, OWNER, PROGRAM = layout.STATE, layout.HANDLE, layout.OWNER, layout.PROGRAM
local DESTROYED = activity.DESTROYED

local lifecycle = {}

local debug = compat.debug

---The debugger's, while the game is connected or recording. It is told before the Exits, and does not raise.
---@type fun(agent: bt.AgentState, deferred: bt.Deferred, problems: table)?
lifecycle.onStop = nil

---The agents that have to be stopped and have not been yet, which lasts only if Lua has no stack or no memory left to do
---it with. The agent's next use then stops it. The list has spare room, so adding to it takes no call and no memory.
---@type bt.AgentState[]
local unfinished = setmetatable({ 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 }, { __mode = "v" })
for index = #unfinished, 1, -1 do
  unfinished[index] = nil
end
lifecycle.unfinished = unfinished

---Takes a value off that list.
---@param agent any
---@return boolean wasListed
function lifecycle.takeUnfinished(agent)
  local wasListed = false
  for index, listed in next, unfinished do
    -- A call that was refused may have listed a value that is not an agent.
    if rawequal(listed, agent) or type(listed) ~= "table" then unfinished[index] = nil end
    wasListed = wasListed or rawequal(listed, agent)
  end
  return wasListed
end

---Functions that are on the stack for as long as an agent is busy. It is their first argument, or else they have a
---function here that finds it from that.
---@type table<function, true|fun(first: any): bt.AgentState?>
lifecycle.busyFrames = {}

---Whether a callback of a busy agent has yielded the game's coroutine, so that it may never return.
---Only the main thread can tell: from a coroutine, the callback may be the one that resumed us.
---@param agent bt.AgentState
---@param own integer? how many of the calls that led here are the asker's own, and so do not count
---@param isForced boolean? the game says that it has, so it has unless the callback is seen to be running
---@return boolean
function lifecycle.isSuspended(agent, own, isForced)
  local thread, isMain = coroutine.running()
  if not isForced and (not debug or thread and not isMain) then return false end
  for slot in layout.eachRunSlot(agent) do
    if agent[slot] and coroutines.isActive(agent[slot]) then return false end
  end
  if not debug then return true end
  local level = 2 + (own or 0)
  local frame = debug.getinfo(level, "f")
  while frame do
    local finder = lifecycle.busyFrames[frame.func or false]
    if finder then
      local _, first = debug.getlocal(level, 1)
      if rawequal(finder == true and first or finder ~= true and finder(first), agent) then return false end
    end
    level = level + 1
    frame = debug.getinfo(level, "f")
  end
  return true
end

---@param agent bt.AgentState
---@param slot integer
local function interrupt(agent, slot)
  local run = agent[slot]
  agent[slot] = false
  local exit = run.Exit
  if exit then exit(run, agent[OWNER], "interrupted") end
end

---Gives every open run its Exit, whatever the others raise.
---@param agent bt.AgentState
---@param problems table a list that may hold nil, with its length in `n`
---@return boolean isSound whether the Rust side could be asked
local function exitAll(agent, problems)
  local function exit(slot)
    if not agent[slot] then return end
    local ok, problem = compat.xpcall(interrupt, errors.withTraceback, agent, slot)
    if ok then return end
    -- There was no room to begin, so the Exit is still owed.
    if agent[slot] then error(problem, 0) end
    problems.n = problems.n + 1
    problems[problems.n] = errors.describe(agent, problem)
  end
  local isSound = pcall(core.interrupt, agent[HANDLE])
  for run in function() return isSound and core.nextExit(agent[HANDLE]) or nil end do
    exit(layout.runSlot(run))
  end
  -- There are more only if a finalizer is using an agent that has been collected, or the core has panicked.
  for slot in layout.eachRunSlot(agent) do
    exit(slot)
  end
  return isSound
end

---@param agent bt.AgentState
---@param deferred bt.Deferred
---@param isSound boolean
local function applyDeferred(agent, deferred, isSound)
  storage.dropStale(agent)
  if deferred.destroy or deferred.tree or deferred.reset then inbox.clear(agent) end
  if deferred.destroy then
    members.leave(agent)
    agent[STATE] = DESTROYED
    pcall(core.release, agent[HANDLE])
    return
  end
  if deferred.tree or not isSound then
    local before = agent[PROGRAM]
    local program = deferred.tree and deferred.tree._program or before
    core.restart(agent[HANDLE], program.compiled)
    storage.attach(agent, program, storage.chosenBoard(agent), before.types)
    storage.drop(agent, before.types)
  elseif deferred.reset then
    core.reset(agent[HANDLE])
  end
  agent[STATE] = false
end

---@param agent bt.AgentState
---@param problems table
local function stopNow(agent, problems)
  lifecycle.takeUnfinished(agent)
  -- It is no longer busy if this is a suspended tick that has since been given up.
  if not agent[STATE] or agent[STATE] == DESTROYED then return end
  local doing = activity.details(agent)
  if doing.undo then
    doing.undo()
    agent[STATE] = doing.deferred and doing
    if not doing.deferred then return end
  end
  members.catchUp(agent)
  if doing.sensed then core.forgetSensing(agent[HANDLE], doing.sensed.index) end
  local deferred = doing.deferred or {}
  agent[STATE] = { deferred = deferred }
  if lifecycle.onStop then lifecycle.onStop(agent, deferred, problems) end
  applyDeferred(agent, deferred, exitAll(agent, problems))
end

---Interrupts all that a busy agent runs, does what its callbacks have deferred, and raises any error that came up.
---@param agent bt.AgentState
---@param ... any the error that stopped it, if there is one
function lifecycle.stop(agent, ...)
  unfinished[#unfinished + 1] = agent
  local problems = { n = select("#", ...), ... }
  local hasStopped, obstacle = compat.xpcall(stopNow, errors.withTraceback, agent, problems)
  if not hasStopped then
    unfinished[#unfinished + 1] = agent
    problems.n, problems[problems.n + 1] = problems.n + 1, obstacle
  end
  if problems.n == 0 then return end
  local problem = problems[1]
  for index = 2, type(problem) == "string" and problems.n or 0 do
    if type(problems[index]) == "string" then problem = problem .. "\nthen, while stopping: " .. problems[index] end
  end
  error(problem, 0)
end
lifecycle.busyFrames[lifecycle.stop] = true

---Ends a tick in which a callback has deferred something.
---@param agent bt.AgentState
---@return string status
function lifecycle.halt(agent)
  lifecycle.stop(agent)
  return "interrupted"
end

---Ends a tick that has raised. It raises in turn, unless the tick has only been halted.
---@param agent bt.AgentState
---@param raised any
---@return string status
function lifecycle.abandon(agent, raised)
  if not rawequal(raised, activity.HALTED) then lifecycle.stop(agent, errors.describe(agent, raised)) end
  return lifecycle.halt(agent)
end

---Makes an agent idle that only seems busy: it is between quiet ticks, or could not be stopped at the time.
---@param agent bt.AgentState
---@return boolean wasUnfinished
function lifecycle.finish(agent)
  if members.endQuiet(agent) then return true end
  for _, listed in next, unfinished do
    if rawequal(listed, agent) then
      lifecycle.stop(agent)
      return true
    end
  end
  return false
end

---Resets, destroys or swaps the tree of an agent: now, or when its running callback returns.
---@param agent bt.AgentState
---@param what "reset"|"destroy"|"tree"
---@param value any
---@param isForced boolean? whether the game says that a suspended callback will never return
function lifecycle.defer(agent, what, value, isForced)
  members.endQuiet(agent)
  if agent[STATE] == DESTROYED then return end
  local was = activity.details(agent)
  local deferred = was.deferred or {}
  deferred[what] = value
  local stopping =
    { deferred = deferred, context = was.context, sensed = was.sensed, called = was.called, undo = was.undo }
  if not agent[STATE] then unfinished[#unfinished + 1] = agent end
  agent[STATE] = stopping
  if not lifecycle.finish(agent) and lifecycle.isSuspended(agent, 0, isForced) then lifecycle.stop(agent) end
end

return lifecycle
