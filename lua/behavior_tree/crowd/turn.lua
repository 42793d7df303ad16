-- One member's tick: one that decides, one that only acts, or a quiet one, for which the core is not needed at all.
-- `src/machine/acting.rs` describes the last two.
local act = require("behavior_tree.tick.acting")
local activity = require("behavior_tree.tick.activity")
local bridge = require("behavior_tree.bridge.init")
local calendar = require("behavior_tree.crowd.calendar")
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local requests = require("behavior_tree.tick.requests")
local step = require("behavior_tree.tick.step")

local STATE, HANDLE, OWNER, PROGRAM = layout.STATE, layout.HANDLE, layout.OWNER, layout.PROGRAM
local QUIET, WOKEN, runSlots = activity.QUIET, members.WOKEN, layout.runSlots
local DECIDE, ONE_RUN = core.outlooks.DECIDE, core.outlooks.ONE_RUN
local outlook, nextRun = bridge.short("outlook"), bridge.short("nextRun")
local addTime, rejoin = bridge.short("catchUp"), bridge.short("rejoin")

local turn = {}

---Quiet ticks stop this long before a node's time is up, as the crowd's time and the agent's round differently.
local MARGIN = 1e-6

local ONLY_RUN_0 = { 0, false, quietUntil = math.huge }

---Hands a quiet tick over to the core, at the Update of one of its runs.
---@param agent bt.AgentState
---@param run integer
function turn.rejoin(agent, run)
  members.endQuiet(agent)
  rejoin(agent[HANDLE], run)
end

---Finishes a quiet tick in which an Update has returned something, or something has been done with its agent.
---@param agent bt.AgentState
---@param dt number
---@param run integer
---@param self table the run's
---@param result any
local function leaveQuiet(agent, dt, run, self, result)
  turn.rejoin(agent, run)
  requests.acted(agent, agent[PROGRAM], dt, runSlots[run], self, result)
end
turn.leaveQuiet = leaveQuiet

---Updates the runs of a quiet tick, from the one at `index`. It calls itself, as a loop would get a trace of its own.
---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param runs (integer|false)[]
---@param index integer
---@param dt number
local function updateQuietly(crowd, agent, runs, index, dt)
  local run = runs[index]
  crowd._quietRun = run
  if not run then return end
  local slot = runSlots[run]
  local self, update, result = agent[slot], agent[slot + 1].Update, nil
  if update then result = update(self, agent[OWNER], dt) end
  if (result == nil or result == "running") and agent[STATE] == QUIET then
    return updateQuietly(crowd, agent, runs, index + 1, dt)
  end
  crowd._quietRun = false
  leaveQuiet(agent, dt, run, self, result)
end

---@param runs bt.QuietRuns
---@param handle number
---@param index integer
---@param previous number
local function listRuns(runs, handle, index, previous)
  local run = nextRun(handle, previous)
  runs[index] = run >= 0 and run --[[@as integer]]
  if run >= 0 then return listRuns(runs, handle, index + 1, run) end
end

---@param member bt.Member
---@param quietUntil number
local function goQuietWithRuns(member, quietUntil)
  local agent, runs = member.agent, member.runs or { quietUntil = 0 }
  listRuns(runs, agent[HANDLE], 1, -1)
  agent[STATE], member.runs, runs.quietUntil = QUIET, runs, math.min(member.decideAt, quietUntil)
end

---Takes a quiet tick, if the time for those is not over.
---@param crowd bt.CrowdState
---@param member bt.Member one whose agent is QUIET
---@param now number
---@param dt number
---@return boolean hasTicked
local function tickQuietly(crowd, member, now, dt)
  local agent, oneRunUntil = member.agent, member.quietUntil
  local runs = now < oneRunUntil and ONLY_RUN_0 or oneRunUntil == 0 and member.runs
  if not runs or now >= runs.quietUntil or agent[PROGRAM].detour then return false end
  member.tickedAt = now
  updateQuietly(crowd, agent, runs, 1, dt)
  return true
end

---Ticks a member that thinks.
---@param crowd bt.CrowdState
---@param member bt.Member
---@param now number
---@param dt number the time since its last tick
---@return boolean hasTicked false if its agent is busy
function turn.think(crowd, member, now, dt)
  local agent, decideAt = member.agent, member.decideAt
  local doing, handle, decides = agent[STATE], agent[HANDLE], now >= decideAt
  if doing == QUIET then
    if not decides and tickQuietly(crowd, member, now, dt) then return true end
    addTime(handle, member.tickedAt - member.toldAt)
    agent[STATE] = false
  elseif doing then
    return false
  end
  if decides then
    decideAt = decideAt + member.think
    member.decideAt = decideAt > now and decideAt or calendar.following(decideAt, member.think, now)
  else
    decides = member.quietUntil == WOKEN or outlook(handle, 0) == DECIDE
  end
  member.tickedAt, member.toldAt, member.quietUntil = now, now, 0
  if decides then
    step(agent, dt)
  else
    act(agent, dt)
  end

  -- An agent that has been woken, has left or has events that grow old cannot be quiet.
  if member.quietUntil ~= 0 or agent._inbox then return true end
  local seconds = outlook(handle, 0)
  if seconds == ONE_RUN then
    agent[STATE], member.quietUntil = QUIET, member.decideAt
  elseif seconds >= 0 then
    goQuietWithRuns(member, now + seconds - MARGIN)
  end
  return true
end

return turn
