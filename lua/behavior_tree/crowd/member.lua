-- An agent's part in a crowd, and what the rest of the module has to tell it.
local activity = require("behavior_tree.tick.activity")
local bridge = require("behavior_tree.bridge.init")
local calendar = require("behavior_tree.crowd.calendar")
local layout = require("behavior_tree.layout")

local CROWD, TICKED_AT, THINK, IS_WOKEN = layout.CROWD, layout.TICKED_AT, layout.THINK, layout.IS_WOKEN
local TOLD_AT, INDEX = layout.TOLD_AT, layout.INDEX
local STATE, HANDLE = layout.STATE, layout.HANDLE
local addTime = bridge.short("catchUp")

local members = {}

---Times are its crowd's.
---@class bt.Member
---@field [integer] any the slots that `layout.lua` describes
---@field after bt.Member|boolean|nil the next in its queue; true for the last, and false or nil outside one
---@field runs bt.QuietRuns? for quiet ticks that are not in the columns
---@field interval number?
---@field dueAt number?
---@field earlier bt.Member|false|nil see `calendar.lua`
---@field later bt.Member|false|nil

---The runs that quiet ticks update, up to a false.
---@class bt.QuietRuns
---@field [integer] integer|false
---@field quietUntil number

---@class bt.MemberQueue
---@field first bt.Member|false
---@field last bt.Member|false

---@param queue bt.MemberQueue
---@param member bt.Member is left where it is if it is in a queue already
function members.enqueue(queue, member)
  if member.after then return end
  member.after = true
  if queue.first then
    queue.last.after = member
  else
    queue.first = member
  end
  queue.last = member
end

---Brings TICKED_AT up to date.
---@param member bt.Member
---@return boolean isInColumns
local function noteLastTick(member)
  local crowd = member[CROWD] --[[@as bt.CrowdState]]
  local index = member[INDEX]
  local quietUntil = index and crowd._quietUntil[index] or 0
  if quietUntil == 0 then return false end
  member[TICKED_AT] = crowd._time < quietUntil and index <= crowd._thinkersDone[1] and crowd._time or crowd._before
  return true
end

---@param member bt.Member
local function leaveColumns(member)
  if noteLastTick(member) then member[CROWD]._quietUntil[member[INDEX]] = 0 end
end

---Tells the core of the time of an agent's quiet ticks so far. It may be in one.
---@param agent bt.AgentState
function members.catchUp(agent)
  local member = agent._member
  if not member or member[THINK] == 0 then return end
  noteLastTick(member)
  if member[TOLD_AT] ~= member[TICKED_AT] then addTime(agent[HANDLE], member[TICKED_AT] - member[TOLD_AT]) end
  member[TOLD_AT] = member[TICKED_AT]
end

---The member whose tick a crowd is in, if there is one.
---@param crowd bt.CrowdState
---@return bt.Member?
function members.current(crowd)
  local current = crowd._isUnderWay and crowd._current
  if current == "plain" then return crowd._plain[crowd._plainDone] end
  if current == "quiet" or current == "others" then return crowd._thinkers[crowd._thinkersDone[1]] end
  return current --[[@as bt.Member]] or nil
end

---Ends an agent's quiet ticks, so that its state says again whether it is busy.
---@param agent bt.AgentState
---@return boolean hasBecomeIdle
function members.endQuiet(agent)
  if agent[STATE] ~= activity.QUIET then return false end
  local member = agent._member --[[@as bt.Member]]
  members.catchUp(agent)
  leaveColumns(member)
  agent[STATE] = members.current(member[CROWD]) == member and activity.ACTING
  return not agent[STATE]
end

---Counts the times that a program has been given a detour, which quiet ticks do not look for.
members.detours = 0

function members.noteDetour() members.detours = members.detours + 1 end

---Has an agent ticked in its crowd's next call, and its next tick decide.
---@param agent bt.AgentState
function members.wake(agent)
  local member = agent._member
  if not member then return end
  leaveColumns(member)
  member[IS_WOKEN] = true
  if member.interval then members.enqueue(member[CROWD]._next, member) end
end

---The crowd drops the member itself when it next comes upon it.
---@param agent bt.AgentState
function members.leave(agent)
  local member = agent._member
  if not member then return end
  members.catchUp(agent)
  members.endQuiet(agent)
  local crowd = member[CROWD] --[[@as bt.CrowdState]]
  crowd._count, crowd._hasGaps = crowd._count - 1, crowd._hasGaps or not member.interval
  if member.interval then calendar.remove(crowd._calendar, member) end
  agent._member, member[CROWD], member[IS_WOKEN] = false, false, true
end

return members
