-- The members of a crowd that have an interval, by when they are due: a calendar queue.
--
-- Each lies in the bucket for its `dueAt`, so a call looks only at the buckets for the time that it covers. The buckets
-- form a ring, and each is a linked list, so that nothing is allocated as members move on.
local calendar = {}

local floor, min, max = math.floor, math.min, math.max

---A member is looked at in vain once for each turn of the ring that it has yet to wait, which is 16 s.
local BUCKETS, BUCKETS_A_SECOND = 4096, 256

---By bucket: its first member. It is filled when the first member comes.
---@alias bt.Calendar (bt.Member|false)[]

---@param time number
---@return integer
local function bucketOf(time) return time < math.huge and floor(time * BUCKETS_A_SECOND) % BUCKETS + 1 or 1 end

---@param buckets bt.Calendar
---@param member bt.Member
---@param dueAt number
function calendar.insert(buckets, member, dueAt)
  if buckets[1] == nil then
    for bucket = 1, BUCKETS do
      buckets[bucket] = false
    end
  end
  local bucket = bucketOf(dueAt)
  local first = buckets[bucket]
  if first then first.earlier = member end
  buckets[bucket], member.dueAt, member.earlier, member.later = member, dueAt, false, first
end

---@param buckets bt.Calendar
---@param member bt.Member
function calendar.remove(buckets, member)
  local earlier, later = member.earlier, member.later
  if later then later.earlier = earlier end
  if earlier then
    earlier.later = later
  else
    buckets[bucketOf(member.dueAt)] = later --[[@as bt.Member|false]]
  end
end

---The first time after `now` that lies a whole number of periods after `dueAt`, so that the spread is kept.
---@param dueAt number
---@param period number
---@param now number
---@return number
function calendar.following(dueAt, period, now)
  if dueAt + period > now then return dueAt + period end
  -- Rounding may give `now`, or even a time before it, whose bucket no call would look at for a whole turn.
  return max(now + period - (now - dueAt) % period, now * (1 + 2 ^ -52))
end

---Gives `found` each member that is due by `now`, and moves it to its next time.
---@generic T
---@param buckets bt.Calendar
---@param before number the time of the last call
---@param now number
---@param found fun(context: T, member: bt.Member)
---@param context T
function calendar.takeDue(buckets, before, now, found, context)
  if buckets[1] == nil then return end
  local first, count = bucketOf(before), floor(now * BUCKETS_A_SECOND) - floor(before * BUCKETS_A_SECOND)
  for offset = 0, min(count, BUCKETS - 1) do
    local member = buckets[(first - 1 + offset) % BUCKETS + 1]
    while member do
      local later, dueAt = member.later, member.dueAt --[[@as number]]
      if dueAt <= now then
        calendar.remove(buckets, member)
        calendar.insert(buckets, member, calendar.following(dueAt, member.interval, now))
        found(context, member)
      end
      member = later --[[@as bt.Member|false]]
    end
  end
end

return calendar
