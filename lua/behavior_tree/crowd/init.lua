-- A crowd's public methods. `lua/types/behavior_tree.lua` documents them.
local activity = require("behavior_tree.tick.activity")
local calendar = require("behavior_tree.crowd.calendar")
local call = require("behavior_tree.crowd.call")
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local misuse = require("behavior_tree.misuse")
local spread = require("behavior_tree.crowd.spread")

local AGENT, CROWD, TICKED_AT, THINK = layout.AGENT, layout.CROWD, layout.TICKED_AT, layout.THINK
local DECIDE_AT, INDEX = layout.DECIDE_AT, layout.INDEX

---@class bt.CrowdState: bt.Crowd
---@field _count integer
---@field _time number the sum of its calls' `dt`
---@field _plain bt.Member[] without a limit: the members that have no options
---@field _thinkers bt.Member[] likewise, those that only have `think`
---@field _quietUntil number[] the first of four columns by `_thinkers`: until when quiet ticks need no more, or else 0
---@field _updates (function|false)[] the Update of their one run
---@field _selves (table|false)[] that run
---@field _owners any[]
---@field _hasGaps boolean whether those lists may have members that have left
---@field _calendar bt.Calendar
---@field _due bt.MemberQueue the other members that the call is to tick, after those left over from the last
---@field _next bt.MemberQueue those that the next call is to tick
---@field _newcomers bt.Newcomers
---@field _detours integer as `members.detours` was in the last call
---@field _isLimited boolean
---@field _most number
---@field _budget number|false
---@field _onError function?
---From here on they are about the call that is under way.
---@field _isUnderWay boolean
---@field _current bt.Member|"plain"|"quiet"|"others"|false whose tick it is, or the list of which it is the last one done
---@field _quietRun integer|false the run that is being updated, in that member's quiet tick
---@field _before number the time of the last call
---@field _plainDone integer
---@field _plainCount integer
---@field _thinkersDone { [1]: integer } in a list, as each quiet tick writes it, and finding a field takes longer
---@field _thinkerCount integer
---@field _ticked integer
---@field _deadline number|false in real seconds
---@field _problem any[]|false has the first error

local Crowd = {}
local meta = { __index = Crowd }

local CROWD_OPTIONS = { most = "number", budget = "number", onError = "function" }
local MEMBER_OPTIONS, NO_OPTIONS = { interval = "number", think = "number" }, {}

---@param crowd any
---@param method string
local function check(crowd, method)
  if getmetatable(crowd) ~= meta then error(misuse.notSelf("crowd:" .. method .. "()", crowd), 3) end
end

---@param agent any
local function checkAgent(agent)
  if not layout.isAgent(agent) then
    error(misuse.expected("a crowd's member", "an agent from tree:spawn()", agent), 3)
  end
end

---@param options table
---@param name string
---@return string? problem
local function checkSeconds(options, name)
  if options[name] == nil or options[name] >= 0 then return nil end
  return misuse.expected("the option `" .. name .. "`", "a number of seconds, 0 or more", options[name])
end

---Makes an agent a new member, which takes over the times of the one that it has been in this crowd.
---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param old bt.Member?
---@return bt.Member
local function newMember(crowd, agent, old)
  members.leave(agent)
  local member = layout.newMember(agent, crowd, old and old[TICKED_AT] or crowd._time)
  agent._member, crowd._count = member, crowd._count + 1
  -- Ticks outside the columns look at this, and a field that is false is found much sooner than one that is missing.
  agent._inbox = agent._inbox or false
  return member
end

---Puts a new member where its crowd's calls will find it.
---@param crowd bt.CrowdState
---@param member bt.Member
local function place(crowd, member)
  if member.interval then
    -- It takes its room now, so that the call in which it is first due allocates nothing.
    member.after = false
    if member[AGENT]._inbox then members.wake(member[AGENT]) end
  elseif crowd._isLimited then
    members.enqueue(crowd._next, member)
  elseif member[THINK] == 0 then
    table.insert(crowd._plain, member)
  else
    local index = #crowd._thinkers + 1
    crowd._quietUntil[index], crowd._updates[index], crowd._selves[index] = 0, false, false
    crowd._owners[index], crowd._thinkers[index], member[INDEX] = member[AGENT][layout.OWNER], member, index
    core.raw.noteMember(member[AGENT][layout.HANDLE], member)
  end
end

---@param crowd bt.CrowdState
---@param agent bt.AgentState
---@param options bt.MemberOptions?
function Crowd.add(crowd, agent, options)
  check(crowd, "add")
  checkAgent(agent)
  local problem = misuse.options(options, MEMBER_OPTIONS, "crowd:add()")
  options = options or NO_OPTIONS
  problem = problem or checkSeconds(options, "think") or checkSeconds(options, "interval")
  if problem then error(problem, 2) end
  if agent[layout.STATE] == activity.DESTROYED then return end

  local think, interval = options.think or 0, options.interval ~= 0 and options.interval or nil
  local old = agent._member and agent._member[CROWD] == crowd and agent._member or nil
  local isAlike = old and (old[THINK] > 0) == (think > 0) and not old.interval == not interval
  local member = isAlike and old or newMember(crowd, agent, old)
  if think > 0 then member[DECIDE_AT] = spread.dueAt(crowd, member, old, "think", think) end
  if member[THINK] ~= think then members.endQuiet(agent) end
  member[THINK] = think
  if interval then
    local dueAt = spread.dueAt(crowd, member, old, "interval", interval)
    if isAlike then calendar.remove(crowd._calendar, member) end
    member.interval = interval
    calendar.insert(crowd._calendar, member, dueAt)
  end
  if not isAlike then place(crowd, member) end
end

---@param crowd bt.CrowdState
---@param agent bt.AgentState
function Crowd.remove(crowd, agent)
  check(crowd, "remove")
  checkAgent(agent)
  if agent._member and agent._member[CROWD] == crowd then members.leave(agent) end
end

---@param crowd bt.CrowdState
---@return integer
function Crowd.count(crowd)
  check(crowd, "count")
  return crowd._count
end

---@param crowd bt.CrowdState
---@param dt number
---@return integer
function Crowd.tick(crowd, dt)
  check(crowd, "tick")
  if not misuse.isDt(dt) then error(misuse.badDt(dt), 2) end
  if call.isUnderWay(crowd) then
    error("a crowd cannot be ticked from one of its own callbacks, nor while one of them has yielded", 2)
  end
  return (call.make(crowd, dt))
end

---@param options bt.CrowdOptions?
---@return bt.Crowd
local function new(options)
  local problem = misuse.options(options, CROWD_OPTIONS, "bt.Crowd.new()")
  options = options or NO_OPTIONS
  problem = problem or checkSeconds(options, "budget")
  if options.budget and not core.raw.realSeconds then problem = "the option `budget` needs `os.clock`; use `most`" end
  local most = options.most
  if not problem and most and not (most >= 1 and most == math.floor(most)) then
    problem = misuse.expected("the option `most`", "a whole number, 1 or more", most)
  end
  if problem then error(problem, 2) end
  return setmetatable({
    _count = 0,
    _time = 0.0,
    _plain = {},
    _thinkers = {},
    _quietUntil = {},
    _updates = {},
    _selves = {},
    _owners = {},
    _thinkersDone = { 0 },
    _hasGaps = false,
    _detours = members.detours,
    _calendar = {},
    _due = { first = false, last = false },
    _next = { first = false, last = false },
    _newcomers = { think = {}, interval = {}, batches = 1 },
    _isLimited = (most or options.budget) ~= nil,
    _most = most or math.huge,
    _budget = options.budget or false,
    _onError = options.onError,
    _isUnderWay = false,
  }, meta)
end

return { new = new }
