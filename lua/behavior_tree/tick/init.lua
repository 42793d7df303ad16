-- `bt.tick`: takes the step in one protected call, and finds out afterwards what went wrong, if anything did.
local activity = require("behavior_tree.tick.activity")
local bridge = require("behavior_tree.bridge.init")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local misuse = require("behavior_tree.misuse")
local step = require("behavior_tree.tick.steps").take

local xpcall, withTraceback, unfinished = compat.xpcall, errors.withTraceback, lifecycle.unfinished

-- LuaJIT gives up on a trace that starts inside an xpcall and returns out of it, and in the end blacklists the code.
-- That would be every trace after a callback has called a C function. At a vararg frame it ends a trace cleanly, so
-- this puts one in between. It cannot be the xpcall's own frame, and it costs compiled code nothing.
local function vararg(agent, dt, ...) return (step(agent, dt)) end -- luacheck: ignore 212
local protected = bridge.compiles and function(agent, dt) return (vararg(agent, dt)) end or step

local tick

---@param agent any
---@param dt any
---@return string? problem
local function checkArguments(agent, dt)
  if not layout.isAgent(agent) then
    local wanted = "an agent from tree:spawn(), as in bt.tick(agent, dt) or agent:tick(dt)"
    return misuse.expected("what is ticked", wanted, agent)
  end
  return not misuse.isDt(dt) and misuse.badDt(dt) or nil
end

---Finishes a tick for which the step has given no status. `tick` calls it, and not as a tail call.
---@param agent any
---@param dt any
---@param wasRefused boolean whether the step returned, and did not raise
---@param raised any
---@return string? status
local function recover(agent, dt, wasRefused, raised)
  local problem = checkArguments(agent, dt)
  if problem then
    if not wasRefused then lifecycle.takeUnfinished(agent) end
    error(problem, 3)
  end
  if not wasRefused then return lifecycle.abandon(agent, raised) end
  if agent[layout.STATE] == activity.DESTROYED then return "interrupted" end
  if lifecycle.finish(agent) then return tick(agent, dt) end
  if not lifecycle.isSuspended(agent, 2) then
    local advice = "; if that tick was killed, call agent:reset({ force = true })"
    error("an agent cannot be ticked from one of its own callbacks, nor while one of them has yielded" .. advice, 3)
  end
  lifecycle.stop(agent)
  error(
    "a callback yielded during this agent's last tick, which has now been given up; use bt.coroutine for an action that waits",
    3
  )
end

---@param agent bt.AgentState
---@param dt number
---@return string? status
local function tickInLua(agent, dt)
  local ok, status = xpcall(protected, withTraceback, agent, dt)
  if ok and status then return status end
  -- This comes before any call, since the error may be that there is no room for one.
  if not ok then unfinished[#unfinished + 1] = agent end
  return (recover(agent, dt, ok, status))
end

-- From Lua 5.3 on, `src/binding/bridge/entry.rs` does the same in less time.
tick = core.entry and core.entry(withTraceback, recover, unfinished) or tickInLua
lifecycle.busyFrames[tick] = true

return tick
