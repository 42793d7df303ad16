-- `bt.tick`: calls the agent's state in one protected call, and finds out afterwards what went wrong, if anything did.
local bridge = require("behavior_tree.bridge")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local life = require("behavior_tree.life")
local misuse = require("behavior_tree.misuse")

local xpcall, withTraceback = compat.xpcall, life.withTraceback

-- 1 is STATE, as the name would cost an interpreter one more instruction.
local function advance(agent, dt) return agent[1](agent, dt) end

-- LuaJIT gives up on a trace that starts inside an xpcall and returns out of it, and in the end bans the code.
-- That would be every trace after a callback has called a C function. At a vararg frame it ends a trace cleanly, so
-- this puts one in between. It cannot be the xpcall's own frame, and it costs compiled code nothing.
local function vararg(agent, dt, ...) return (agent[1](agent, dt)) end -- luacheck: ignore 212
local protected = bridge.compiles and function(agent, dt) return (vararg(agent, dt)) end or advance

---@param agent any
---@param dt any
---@param refused boolean
---@return string? problem what was wrong with the call itself
local function diagnose(agent, dt, refused)
  if not life.isAgent(agent) then
    return misuse.expected(
      "what is ticked",
      "an agent from tree:spawn(), as in bt.tick(agent, dt) or agent:tick(dt)",
      agent
    )
  elseif not misuse.isDt(dt) then
    return misuse.badDt(dt)
  elseif refused and life.isSuspended(agent, 3) then
    life.stop(agent)
    return "a callback yielded during this agent's last tick, which has now been given up; use bt.coroutine for an action that waits"
  elseif refused then
    return "an agent cannot be ticked from one of its own callbacks, nor while one of them has yielded"
  end
end

---Raises what kept a tick from giving a status. `tick` calls it, and not as a tail call.
---@param agent any
---@param dt any
---@param refused boolean
---@param raised any
local function recover(agent, dt, refused, raised)
  local problem = diagnose(agent, dt, refused)
  if problem then error(problem, 3) end
  life.stop(agent, life.describe(agent, raised))
end

---@param agent bt.AgentState
---@param dt number
---@return string? status
local function tickInLua(agent, dt)
  local ok, status = xpcall(protected, withTraceback, agent, dt)
  if ok and status then return status end
  recover(agent, dt, ok, status)
end

-- From Lua 5.3 on, `src/binding/entry.rs` does the same sooner.
local tick = core.entry and core.entry(withTraceback, recover) or tickInLua
life.holders[tick] = true

return tick
