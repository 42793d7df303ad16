-- One call of `crowd:tick`: who is ticked and in what order, and what happens after an error.
--
-- All of it takes one protected call. After an error it is taken again, and goes on where the crowd says that it was.
local activity = require("behavior_tree.tick.activity")
local calendar = require("behavior_tree.crowd.calendar")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local members = require("behavior_tree.crowd.member")
local spread = require("behavior_tree.crowd.spread")
local step = require("behavior_tree.tick.step")
local tick = require("behavior_tree.tick.init")
local turn = require("behavior_tree.crowd.turn")

local STATE, OWNER, FIRST_RUN, FIRST_METHODS = layout.STATE, layout.OWNER, layout.FIRST_RUN, layout.FIRST_METHODS
local enqueue, think, realSeconds, unfinished = members.enqueue, turn.think, core.raw.realSeconds, lifecycle.unfinished

---Far past any game's, and low enough that sums of times stay finite.
local LATEST_TIME = 1e300

---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param problem any
local function report(crowd, agent, problem)
  if crowd._onError then
    crowd._current = true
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
  local agent = member.agent
  crowd._current, member.tickedAt, member.toldAt = true, crowd._time, crowd._time
  local ok, problem = pcall(tick, agent, dt)
  if not ok then report(crowd, agent, problem) end
end

---Those with no options, in the order in which they were added.
---@param crowd bt.CrowdState
---@param dt number
local function tickPlain(crowd, dt)
  local list, now, before = crowd._plain, crowd._time, crowd._before
  for index = crowd._plainDone + 1, crowd._plainCount do
    local member = list[index]
    if member.crowd then
      local elapsed = member.tickedAt == before and dt or now - member.tickedAt
      crowd._plainDone, crowd._current, member.tickedAt, member.toldAt = index, member, now, now
      if not step(member.agent, elapsed) then tickBusy(crowd, member, elapsed) end
    else
      crowd._ticked = crowd._ticked - 1
    end
  end
  crowd._plainDone = crowd._plainCount
end

---Those that think and have no interval. Only the usual quiet tick is taken here, and the others in a loop of their own:
---LuaJIT compiles a loop with few paths through it far better.
---@param crowd bt.CrowdState
---@param dt number
local function tickQuiet(crowd, dt)
  local list, others, now, QUIET = crowd._thinkers, crowd._others, crowd._time, activity.QUIET
  crowd._current = false
  for index = crowd._thinkersDone + 1, crowd._thinkerCount do
    local member = list[index]
    if now < member.quietUntil then
      crowd._thinkersDone = index
      member.tickedAt = now
      local agent = member.agent
      local update = agent[FIRST_METHODS].Update
      if update then
        local self = agent[FIRST_RUN]
        local result = update(self, agent[OWNER], dt)
        if result ~= nil and result ~= "running" or agent[STATE] ~= QUIET then
          crowd._current = member
          turn.leaveQuiet(agent, dt, 0, self, result)
          crowd._current = false
        end
      end
    else
      local count = crowd._otherCount + 1
      others[count] = member
      crowd._otherCount = count
    end
  end
  crowd._thinkersDone, crowd._current = crowd._thinkerCount, true
end

---@param crowd bt.CrowdState
---@param dt number
local function tickOtherThinkers(crowd, dt)
  local others, now, before = crowd._others, crowd._time, crowd._before
  for index = crowd._othersDone + 1, crowd._otherCount do
    local member = others[index] --[[@as bt.Member]]
    others[index] = false
    if member.crowd then
      local elapsed = member.tickedAt == before and dt or now - member.tickedAt
      crowd._othersDone = index
      crowd._current = member
      if not think(crowd, member, now, elapsed) then tickBusy(crowd, member, elapsed) end
    else
      crowd._ticked = crowd._ticked - 1
    end
  end
  crowd._othersDone = crowd._otherCount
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
  while due.first and not (isLimited and isSpent(crowd)) do
    local member = due.first --[[@as bt.Member]]
    due.first, member.after =
      member.after ~= true and member.after, --[[@as bt.Member|false]]
      false
    if member.crowd then
      if isLimited and not member.interval then enqueue(crowd._next, member) end
      local agent, elapsed = member.agent, member.tickedAt == before and dt or now - member.tickedAt
      crowd._current, crowd._ticked = member, crowd._ticked + 1
      local hasTicked
      if member.think > 0 then
        hasTicked = think(crowd, member, now, elapsed)
      else
        member.tickedAt, member.toldAt = now, now
        hasTicked = step(agent, elapsed)
      end
      if not hasTicked then tickBusy(crowd, member, elapsed) end
    end
  end
end

---@param crowd bt.CrowdState
---@param dt number
local function tickAll(crowd, dt)
  if crowd._plainDone < crowd._plainCount then tickPlain(crowd, dt) end
  if crowd._thinkersDone < crowd._thinkerCount then tickQuiet(crowd, dt) end
  if crowd._othersDone < crowd._otherCount then tickOtherThinkers(crowd, dt) end
  tickQueue(crowd, dt)
end

---@param list bt.Member[]
local function closeGaps(list)
  local count = 0
  for index = 1, #list do
    local member = list[index]
    list[index] = nil
    if member.crowd then
      count = count + 1
      list[count] = member
    end
  end
end

---@param crowd bt.CrowdState
---@param dt number
local function begin(crowd, dt)
  crowd._current = true
  if crowd._hasGaps then
    closeGaps(crowd._plain)
    closeGaps(crowd._thinkers)
    crowd._hasGaps = false
  end
  if crowd._detours ~= members.detours then
    crowd._detours = members.detours
    for _, member in ipairs(crowd._thinkers) do
      if member.agent[layout.PROGRAM].detour then members.endQuiet(member.agent) end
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
  crowd._plainDone, crowd._plainCount, crowd._thinkersDone, crowd._thinkerCount = 0, #crowd._plain, 0, #crowd._thinkers
  -- The loops over those two lists take off the ones that they do not tick.
  crowd._ticked, crowd._deadline = #crowd._plain + #crowd._thinkers, crowd._budget and realSeconds() + crowd._budget
  crowd._othersDone, crowd._otherCount, crowd._quietRun, crowd._problem = 0, 0, false, false
end

---Stops the agent whose tick has raised an error, as `bt.tick` would.
---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param quietRun integer|false|nil
---@param raised any
local function recover(crowd, agent, quietRun, raised)
  if quietRun then turn.rejoin(agent, quietRun) end
  crowd._current, crowd._quietRun = true, false
  report(crowd, agent, select(2, pcall(lifecycle.stop, agent, errors.describe(agent, raised))))
end

local call = {}

---Whether a call is under way. One that was left for good in a yield counts until its agent has been reset.
---@param crowd bt.CrowdState
---@return boolean
function call.isUnderWay(crowd)
  local member = members.current(crowd)
  if not member then return crowd._isUnderWay end
  return member.agent[STATE] and member.agent[STATE] ~= activity.DESTROYED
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
    crowd._isUnderWay = false
    local member = crowd._current or crowd._thinkers[crowd._thinkersDone]
    if member == true or not member then error(raised, 0) end
    local quietRun = not crowd._current and 0 or crowd._quietRun
    unfinished[#unfinished + 1] = member.agent
    crowd._isUnderWay = true
    ok, raised = pcall(recover, crowd, member.agent, quietRun, raised)
    crowd._isUnderWay = ok
    if not ok then error(raised, 0) end
  end
  crowd._isUnderWay = false
  if crowd._problem then error(crowd._problem[1], 0) end
  return crowd._ticked
end

lifecycle.busyFrames[call.make] = function(crowd)
  local member = members.current(crowd)
  return member and member.agent
end

return call
