-- The ticks of members that think, have no interval, and are quiet with one run or none. The crowd keeps what those need
-- in columns, which lie side by side in memory.
--
-- Such members come in stretches, and each kind of stretch has a loop to itself, as LuaJIT compiles a loop with few paths
-- through it far better. A loop begins after the last member that is done, and gives the last of its stretch.
local act = require("behavior_tree.tick.acting")
local activity = require("behavior_tree.tick.activity")
local bridge = require("behavior_tree.bridge.init")
local calendar = require("behavior_tree.crowd.calendar")
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local turn = require("behavior_tree.crowd.turn")

local AGENT, TICKED_AT, THINK, DECIDE_AT = layout.AGENT, layout.TICKED_AT, layout.THINK, layout.DECIDE_AT
local IS_WOKEN, TOLD_AT = layout.IS_WOKEN, layout.TOLD_AT
local STATE, HANDLE, STEP = layout.STATE, layout.HANDLE, layout.STEP
local FIRST_RUN, FIRST_METHODS, QUIET = layout.FIRST_RUN, layout.FIRST_METHODS, activity.QUIET
local ONE_RUN, following = core.outlooks.ONE_RUN, calendar.following
local outlook, addTime = bridge.short("outlook"), bridge.short("catchUp")

local columns = {}

---For those whose quiet ticks go on.
---@param crowd bt.CrowdState
---@param dt number
---@return integer last
function columns.tickQuiet(crowd, dt)
  local quietUntil, updates, selves, owners = crowd._quietUntil, crowd._updates, crowd._selves, crowd._owners
  local now, done = crowd._time, crowd._thinkersDone
  crowd._current = "quiet"
  for index = done[1] + 1, crowd._thinkerCount do
    if now >= quietUntil[index] then return index - 1 end
    local update = updates[index]
    if update then
      -- With these read first, LuaJIT reads them once, however many Updates it has to compare this one with.
      local self, owner = selves[index], owners[index]
      done[1] = index
      local result = update(self, owner, dt)
      if result ~= nil and result ~= "running" or quietUntil[index] == 0 then
        crowd._current = crowd._thinkers[index]
        turn.leaveQuiet(crowd._current[AGENT], dt, false, self --[[@as table]], result)
        crowd._current = "quiet"
      end
    end
  end
  return crowd._thinkerCount
end

---For those whose quiet ticks are over, as a decision is due or a node's time is up. Nothing else has happened to them, or
---they would have left the columns, so this is `turn.think` with most of its questions answered.
---@param crowd bt.CrowdState
---@param dt number
---@return integer last
function columns.tickDue(crowd, dt)
  local quietUntil, updates, selves, thinkers = crowd._quietUntil, crowd._updates, crowd._selves, crowd._thinkers
  local now, before, done = crowd._time, crowd._before, crowd._thinkersDone
  crowd._current = "others"
  for index = done[1] + 1, crowd._thinkerCount do
    local quietEnd = quietUntil[index]
    if now < quietEnd or quietEnd == 0 then return index - 1 end
    local member = thinkers[index]
    local agent, decideAt = member[AGENT], member[DECIDE_AT]
    local handle = agent[HANDLE]
    done[1] = index
    addTime(handle, before - member[TOLD_AT])
    agent[STATE] = false
    quietUntil[index] = 0
    member[TICKED_AT] = now
    member[TOLD_AT] = now
    if now >= decideAt then
      member[DECIDE_AT] = following(decideAt, member[THINK], now)
      agent[STEP](agent, dt)
    else
      act(agent, dt)
    end
    if not member[IS_WOKEN] then
      local seconds, nextAt = outlook(handle, 0), member[DECIDE_AT]
      -- The usual case of `turn.goQuiet`, written out. A callback may have brought the next decision forward to now.
      if seconds == ONE_RUN and nextAt > now then
        agent[STATE] = QUIET
        updates[index] = agent[FIRST_METHODS].Update or false
        selves[index] = agent[FIRST_RUN]
        quietUntil[index] = nextAt
      else
        turn.goQuiet(crowd, member, seconds)
      end
    end
  end
  return crowd._thinkerCount
end

return columns
