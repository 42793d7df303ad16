-- Stands in for the bridge. There is nothing to cross, and no tick is ever quiet.
local core = require("behavior_tree.core")
local slots = require("exported.slots")
local state = require("exported.state")

local CLOCK, DT, TICK, HOLDS_AT = slots.CLOCK, slots.DT, slots.TICK, slots.HOLDS_AT
local LATEST = 1.7976931348623157e308

local function doNothing() end

local jit = rawget(_G, "jit")

---@type table<string, fun(s: bt.State, seconds: number): number?>
local SHORT = { catchUp = doNothing, nextRun = doNothing, rejoin = doNothing }

function SHORT.outlook(s)
  local decides = s.endedAt == s[TICK] or not state.isRunning(s, s.tree.nodes[1])
  return decides and core.outlooks.DECIDE or core.outlooks.TRAVERSE
end

function SHORT.beginActing(s, dt)
  local tick = s[TICK] + 1
  s[CLOCK], s[DT], s[TICK], s.actsAt, s[HOLDS_AT] = math.min(s[CLOCK] + dt, LATEST), dt, tick, tick, tick
end

return {
  compiles = jit ~= nil and jit.status ~= nil and jit.status(),
  connect = function() return doNothing end,
  short = function(name) return SHORT[name] end,
}
