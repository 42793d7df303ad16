-- What the agents of one shared blackboard have in common besides variables, as in `src/squad.rs`.
local slots = require("exported.slots")

local DT = slots.DT

local squads = {}

---@class bt.Squad
---@field clock number the furthest that any member has come
---@field previousClock number what that was as the current frame began
---@field readyAt table<string, number> by Cooldown
---@field holders table<string, table<bt.State, integer>> by Slot: how many of each agent's nodes hold it

---An agent that is collected gives back its Slots.
local WEAK_KEYS = { __mode = "k" }

---@return bt.Squad
function squads.new() return { clock = 0.0, previousClock = 0.0, readyAt = {}, holders = {} } end

---Members that are ticked in one frame all come to the same time, so the clock moves once for them all.
---@param s bt.State
function squads.advance(s)
  local squad = s.squad
  if not squad then return end
  local reached = math.min((s.squadTime or squad.previousClock) + s[DT], 1.7976931348623157e308)
  if reached > squad.clock then
    squad.previousClock, squad.clock = squad.clock, reached
  end
  s.squadTime = squad.clock
end

---@param squad bt.Squad
---@return table<string, number> seconds how long each Cooldown that is cooling has left
function squads.cooldowns(squad)
  local left = {}
  for name, readyAt in pairs(squad.readyAt) do
    left[name] = readyAt > squad.clock and readyAt - squad.clock or nil
  end
  return left
end

---@param squad bt.Squad
---@param left table<string, number>
function squads.setCooldowns(squad, left)
  squad.previousClock, squad.readyAt = squad.clock, {}
  for name, seconds in pairs(left) do
    squad.readyAt[name] = squad.clock + seconds
  end
end

---@param s bt.State
---@param name string
---@param next function the one for ticks
---@return number
function squads.otherHolders(s, name, next)
  local count, holders = 0.0, s.squad and s.squad.holders[name]
  if not holders then return count end
  for holder in next, holders do
    count = holder == s and count or count + 1
  end
  return count
end

---Has one more of an agent's nodes hold a Slot, or one fewer.
---@param s bt.State
---@param name string
---@param change 1|-1
function squads.hold(s, name, change)
  local squad = s.squad
  if not squad then return end
  local holders = squad.holders[name] or setmetatable({}, WEAK_KEYS)
  local count = (holders[s] or 0) + change
  squad.holders[name], holders[s] = holders, count > 0 and count or nil
end

---@param s bt.State
function squads.releaseAll(s)
  for _, holders in pairs(s.squad and s.squad.holders or {}) do
    holders[s] = nil
  end
end

return squads
