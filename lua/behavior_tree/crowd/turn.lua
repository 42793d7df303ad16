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
local triggers = require("behavior_tree.tick.triggers")

local AGENT, TICKED_AT, THINK, DECIDE_AT = layout.AGENT, layout.TICKED_AT, layout.THINK, layout.DECIDE_AT
local IS_WOKEN, TOLD_AT, INDEX = layout.IS_WOKEN, layout.TOLD_AT, layout.INDEX
local STATE, HANDLE, OWNER = layout.STATE, layout.HANDLE, layout.OWNER
local PROGRAM, STEP, LOCALS, DETOUR = layout.PROGRAM, layout.STEP, layout.LOCALS, layout.DETOUR
local FIRST_RUN, runSlot, QUIET = layout.FIRST_RUN, layout.runSlot, activity.QUIET
local DECIDE, ONE_RUN = core.outlooks.DECIDE, core.outlooks.ONE_RUN
local outlook, nextRun = bridge.short("outlook"), bridge.short("nextRun")
local addTime, rejoin = bridge.short("catchUp"), bridge.short("rejoin")

local turn = {}

---Quiet ticks stop this long before a node's time is up, as the crowd's time and the agent's round differently.
local MARGIN = 1e-6

---Hands a quiet tick over to the core, at the Update of one of its runs.
---@param agent bt.AgentState
---@param run integer|false false for the only one
---@return integer run
function turn.rejoin(agent, run)
  members.endQuiet(agent)
  triggers.hide(agent[PROGRAM].trigger, agent[LOCALS])
  run = run or nextRun(agent[HANDLE], -1) --[[@as integer]]
  rejoin(agent[HANDLE], run)
  return run
end

---Finishes a quiet tick in which an Update has returned something, or something has been done with its agent.
---@param agent bt.AgentState
---@param dt number
---@param run integer|false
---@param self table the run's
---@param result any
local function leaveQuiet(agent, dt, run, self, result)
  local slot = runSlot(turn.rejoin(agent, run))
  requests.acted(agent, agent[PROGRAM], dt, slot, self, result)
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
  local slot = FIRST_RUN + 2 * run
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

---Has a member that has just been ticked take quiet ticks, if its outlook allows any.
---@param crowd bt.CrowdState
---@param member bt.Member
---@param seconds number the outlook
function turn.goQuiet(crowd, member, seconds)
  local isOneRun = seconds == ONE_RUN
  if seconds < 0 and not isOneRun then return end
  local agent, index = member[AGENT], member[INDEX]
  local quietUntil = isOneRun and member[DECIDE_AT] or math.min(member[DECIDE_AT], crowd._time + seconds - MARGIN)
  local first = isOneRun and 0 or nextRun(agent[HANDLE], -1)
  agent[STATE] = QUIET
  if index and quietUntil > crowd._time and (isOneRun or first < 0 or nextRun(agent[HANDLE], first) < 0) then
    local slot = first >= 0 and runSlot(first)
    crowd._updates[index], crowd._selves[index] = slot and agent[slot + 1].Update or false, slot and agent[slot]
    crowd._quietUntil[index] = quietUntil
    return
  end
  member.runs = member.runs or { quietUntil = 0 }
  member.runs.quietUntil = quietUntil
  listRuns(member.runs, agent[HANDLE], 1, -1)
end

---Ticks a member that thinks, and is not in the crowd's columns.
---@param crowd bt.CrowdState
---@param member bt.Member
---@param now number
---@param before number the time of the last call
---@param dt number the time since then
---@return number? untaken the time for its tick, if its agent is busy
function turn.think(crowd, member, now, before, dt)
  local agent, tickedAt = member[AGENT], member[TICKED_AT]
  local handle = agent[HANDLE]
  if tickedAt ~= before then dt = now - tickedAt end
  if agent[STATE] == QUIET then
    if not member[IS_WOKEN] and now < member.runs.quietUntil and not agent[PROGRAM][DETOUR] then
      member[TICKED_AT] = now
      return updateQuietly(crowd, agent, member.runs, 1, dt)
    end
    addTime(handle, tickedAt - member[TOLD_AT])
    agent[STATE] = false
  elseif agent[STATE] then
    return dt
  end

  local advance = agent[STEP]
  if now >= member[DECIDE_AT] then
    member[DECIDE_AT] = calendar.following(member[DECIDE_AT], member[THINK], now)
  elseif not member[IS_WOKEN] and outlook(handle, 0) ~= DECIDE then
    advance = act
  end
  member[TICKED_AT] = now
  member[TOLD_AT] = now
  member[IS_WOKEN] = false
  advance(agent, dt)

  -- An agent that has been woken, has left or has events that grow old cannot be quiet.
  if not (member[IS_WOKEN] or agent._inbox) then turn.goQuiet(crowd, member, outlook(handle, 0)) end
end

return turn
