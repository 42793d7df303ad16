-- One call of `crowd:tick`: who is ticked and in what order, and what happens after an error.
--
-- All of it takes one protected call. After an error it is taken again, and goes on where the crowd says that it was.
local activity = require("behavior_tree.tick.activity")
local calendar = require("behavior_tree.crowd.calendar")
local columns = require("behavior_tree.crowd.columns")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local members = require("behavior_tree.crowd.member")
local spread = require("behavior_tree.crowd.spread")
local tick = require("behavior_tree.tick.init")
local turn = require("behavior_tree.crowd.turn")

local AGENT, CROWD, TICKED_AT, THINK = layout.AGENT, layout.CROWD, layout.TICKED_AT, layout.THINK
local TOLD_AT, INDEX = layout.TOLD_AT, layout.INDEX
local STATE, STEP = layout.STATE, layout.STEP
local enqueue, think, realSeconds, unfinished = members.enqueue, turn.think, core.raw.realSeconds, lifecycle.unfinished

---Far past any game's, and low enough that sums of times stay finite.
local LATEST_TIME = 1e300

---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param problem any
local function report(crowd, agent, problem)
  if crowd._onError then
    local ok, raised = compat.xpcall(crowd._onError, errors.withTraceback, agent, problem)
    if ok then return end
    problem = raised
  end
  crowd._problem = crowd._problem or { problem }
end

---For an agent that is not idle. `bt.tick` knows whether it can be ticked all the same, and else what to say.
---@param crowd bt.CrowdState
---@param member bt.Member
---@param dt number
local function tickBusy(crowd, member, dt)
  local agent, current = member[AGENT], crowd._current
  crowd._current, member[TICKED_AT], member[TOLD_AT] = false, crowd._time, crowd._time
  local ok, problem = pcall(tick, agent, dt)
  if not ok then report(crowd, agent, problem) end
  crowd._current = current
end

---Those with no options, in the order in which they were added.
---@param crowd bt.CrowdState
---@param dt number
local function tickPlain(crowd, dt)
  local list, now, before = crowd._plain, crowd._time, crowd._before
  crowd._current = "plain"
  for index = crowd._plainDone + 1, crowd._plainCount do
    local member = list[index]
    if member[CROWD] then
      local agent, elapsed = member[AGENT], member[TICKED_AT] == before and dt or now - member[TICKED_AT]
      crowd._plainDone = index
      member[TICKED_AT] = now
      if not agent[STEP](agent, elapsed) then tickBusy(crowd, member, elapsed) end
    else
      crowd._ticked = crowd._ticked - 1
    end
  end
  crowd._plainDone = crowd._plainCount
end

---A stretch of those that think, have no interval, and are not in the columns. `columns.lua` has the other stretches.
---@param crowd bt.CrowdState
---@param dt number
---@return integer last the last member of the stretch
local function tickOtherThinkers(crowd, dt)
  local quietUntil, thinkers, now, before = crowd._quietUntil, crowd._thinkers, crowd._time, crowd._before
  local done = crowd._thinkersDone
  crowd._current = "others"
  for index = done[1] + 1, crowd._thinkerCount do
    if quietUntil[index] > 0 then return index - 1 end
    local member = thinkers[index]
    if member[CROWD] then
      done[1] = index
      local untaken = think(crowd, member, now, before, dt)
      if untaken then tickBusy(crowd, member, untaken) end
    else
      crowd._ticked = crowd._ticked - 1
    end
  end
  return crowd._thinkerCount
end

---@param crowd bt.CrowdState
---@return boolean
local function isSpent(crowd)
  local ticked, deadline = crowd._ticked, crowd._deadline
  return ticked > 0 and (ticked >= crowd._most or deadline and realSeconds() >= deadline)
end

---All the others that are due, and with a limit everyone.
---@param crowd bt.CrowdState
---@param dt number
local function tickQueue(crowd, dt)
  local due, now, before, isLimited = crowd._due, crowd._time, crowd._before, crowd._isLimited
  crowd._current = false
  while due.first and not (isLimited and isSpent(crowd)) do
    local member = due.first --[[@as bt.Member]]
    local after = member.after ~= true and member.after --[[@as bt.Member|false]]
    due.first, member.after = after, false
    if member[CROWD] then
      if isLimited and not member.interval then enqueue(crowd._next, member) end
      crowd._current, crowd._ticked = member, crowd._ticked + 1
      local untaken
      if member[THINK] > 0 then
        untaken = think(crowd, member, now, before, dt)
      else
        local elapsed = member[TICKED_AT] == before and dt or now - member[TICKED_AT]
        member[TICKED_AT] = now
        untaken = not member[AGENT][STEP](member[AGENT], elapsed) and elapsed
      end
      if untaken then tickBusy(crowd, member, untaken) end
    end
  end
end

---@param crowd bt.CrowdState
---@param dt number
local function tickAll(crowd, dt)
  if crowd._plainDone < crowd._plainCount then tickPlain(crowd, dt) end
  local done = crowd._thinkersDone
  while done[1] < crowd._thinkerCount do
    local quietEnd = crowd._quietUntil[done[1] + 1]
    local tickStretch = quietEnd == 0 and tickOtherThinkers
      or crowd._time < quietEnd and columns.tickQuiet
      or columns.tickDue
    done[1] = tickStretch(crowd, dt)
  end
  tickQueue(crowd, dt)
end

---Takes the members that have left out of a list, and out of the columns that go with it.
---@param list bt.Member[]
---@param ... any[]
local function closeGaps(list, ...)
  local count, lists = 0, { list, ... }
  for index = 1, #list do
    local member = list[index]
    count = member[CROWD] and count + 1 or count
    if count < index then
      for _, column in ipairs(lists) do
        if member[CROWD] then column[count] = column[index] end
        column[index] = nil
      end
      member[INDEX] = member[INDEX] and count
    end
  end
end

---@param crowd bt.CrowdState
---@param dt number
local function begin(crowd, dt)
  crowd._current = false
  if crowd._hasGaps then
    closeGaps(crowd._plain)
    closeGaps(crowd._thinkers, crowd._quietUntil, crowd._updates, crowd._selves, crowd._owners)
    crowd._hasGaps = false
  end
  if crowd._detours ~= members.detours then
    crowd._detours = members.detours
    for _, member in ipairs(crowd._thinkers) do
      if member[AGENT][layout.PROGRAM][layout.DETOUR] then members.endQuiet(member[AGENT]) end
    end
  end
  spread.placeNewcomers(crowd)
  local due, waiting = crowd._due, crowd._next
  if waiting.first then
    if due.first then
      due.last.after = waiting.first
    else
      due.first = waiting.first
    end
    due.last, waiting.first = waiting.last, false
  end
  crowd._before, crowd._time = crowd._time, math.min(crowd._time + dt, LATEST_TIME)
  calendar.takeDue(crowd._calendar, crowd._before, crowd._time, enqueue, due)
  crowd._plainDone, crowd._plainCount = 0, #crowd._plain
  crowd._thinkersDone[1], crowd._thinkerCount = 0, #crowd._thinkers
  -- The loops over those two lists take off the ones that they do not tick.
  crowd._ticked, crowd._deadline = #crowd._plain + #crowd._thinkers, crowd._budget and realSeconds() + crowd._budget
  crowd._quietRun, crowd._problem = false, false
end

---Stops the agent whose tick has raised an error, as `bt.tick` would.
---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param raised any
local function recover(crowd, agent, raised)
  if crowd._quietRun or crowd._current == "quiet" then turn.rejoin(agent, crowd._quietRun) end
  crowd._current, crowd._quietRun = false, false
  local isHalted, problem = pcall(lifecycle.abandon, agent, raised)
  if not isHalted then report(crowd, agent, problem) end
end

local call = {}

---Whether a call is under way. One that was left for good in a yield counts until its agent has been reset.
---@param crowd bt.CrowdState
---@return boolean
function call.isUnderWay(crowd)
  local member = members.current(crowd)
  if not member then return crowd._isUnderWay end
  return member[AGENT][STATE] and member[AGENT][STATE] ~= activity.DESTROYED
end

---@param crowd bt.CrowdState
---@param dt number
---@return integer ticked
function call.make(crowd, dt)
  begin(crowd, dt)
  crowd._isUnderWay = true
  while true do
    local ok, raised = compat.xpcall(tickAll, errors.withTraceback, crowd, dt)
    if ok then break end
    -- Should there be no stack or no memory to recover with, the call is over.
    local hasMember, member = pcall(members.current, crowd)
    ok = hasMember and member ~= nil
    if member and ok then
      unfinished[#unfinished + 1] = member[AGENT]
      ok, raised = pcall(recover, crowd, member[AGENT], raised)
    end
    crowd._isUnderWay = ok
    if not ok then error(raised, 0) end
  end
  crowd._isUnderWay = false
  if crowd._problem then error(crowd._problem[1], 0) end
  return crowd._ticked
end

lifecycle.busyFrames[call.make] = function(crowd)
  local member = members.current(crowd)
  return member and member[AGENT]
end

return call
