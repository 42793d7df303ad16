-- When each member is first due for what it does once in a period, so that no frame gets more than its share.
--
-- Those added between two calls divide their period evenly, in the order in which they came. Neighbours then take the same
-- path through a frame, which the processor predicts far better than members picked here and there.
local calendar = require("behavior_tree.crowd.calendar")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")

local AGENT, CROWD, DECIDE_AT = layout.AGENT, layout.CROWD, layout.DECIDE_AT

local spread = {}

---Its multiples fill the time between 0 and 1 evenly, however many there are. So do members that come one at a time.
local GOLDEN_RATIO = (math.sqrt(5) - 1) / 2

---For each of the two options: where a member has its period, and where the time at which it is next due.
local PERIOD, DUE_AT = { think = layout.THINK, interval = "interval" }, { think = layout.DECIDE_AT, interval = "dueAt" }

---The members that have yet to be given a time, for each option.
---@class bt.Newcomers
---@field think bt.Member[]
---@field interval bt.Member[]
---@field batches integer

---When a member is next due, now that it has this period. A changed period keeps the share that was left of the old one,
---so that a game may set it anew in every frame. A new one gives infinity, until the next call.
---@param crowd bt.CrowdState
---@param member bt.Member
---@param old bt.Member? the same agent's until now, which may be that very one
---@param what "think"|"interval"
---@param period number
---@return number
function spread.dueAt(crowd, member, old, what, period)
  local oldPeriod, oldDueAt = old and old[PERIOD[what]] or 0, old and old[DUE_AT[what]] or math.huge
  if period == oldPeriod and (member == old or oldDueAt < math.huge) then return oldDueAt end
  if period == math.huge then return period end
  if oldPeriod > 0 and oldDueAt < math.huge then
    return crowd._time + math.max(oldDueAt - crowd._time, 0) / oldPeriod * period
  end
  table.insert(crowd._newcomers[what], member)
  return math.huge
end

---@param crowd bt.CrowdState
---@param what "think"|"interval"
local function placeAll(crowd, what)
  local newcomers, counts, placed = crowd._newcomers, {}, {}
  local list = newcomers[what]
  newcomers[what] = {}
  for _, member in ipairs(list) do
    local period = member[PERIOD[what]]
    counts[period] = (counts[period] or 0) + 1
  end
  for _, member in ipairs(list) do
    local period = member[PERIOD[what]]
    if not placed[period] then
      placed[period], newcomers.batches = newcomers.batches * GOLDEN_RATIO % 1, newcomers.batches + 1
    end
    local dueAt = crowd._time + period * placed[period] / counts[period]
    placed[period] = placed[period] + 1
    if what == "think" then
      members.endQuiet(member[AGENT])
      member[DECIDE_AT] = dueAt
    elseif member[CROWD] then
      calendar.remove(crowd._calendar, member)
      calendar.insert(crowd._calendar, member, dueAt)
    end
  end
end

---As a call begins.
---@param crowd bt.CrowdState
function spread.placeNewcomers(crowd)
  if crowd._newcomers.think[1] then placeAll(crowd, "think") end
  if crowd._newcomers.interval[1] then placeAll(crowd, "interval") end
end

return spread
