-- A tick that only acts: no script runs, triggers wait, and the core holds every decision. See `src/machine/acting.rs`.
local activity = require("behavior_tree.tick.activity")
local bridge = require("behavior_tree.bridge.init")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local requests = require("behavior_tree.tick.requests")
local triggers = require("behavior_tree.tick.triggers")

local STATE, HANDLE, LOCALS, PROGRAM = layout.STATE, layout.HANDLE, layout.LOCALS, layout.PROGRAM
local DETOUR = layout.DETOUR
local ACTING, beginActing, proceed = activity.ACTING, bridge.short("beginActing"), requests.proceed

---As the usual step.
---@param agent bt.AgentState
---@param dt number
---@param skipsDetour boolean?
---@return string? status
local function act(agent, dt, skipsDetour)
  if agent[STATE] then return nil end
  local program = agent[PROGRAM]
  if program[DETOUR] and not skipsDetour then return program[DETOUR](agent, dt, act) end
  agent[STATE] = ACTING
  if agent._inbox then inbox.advance(agent, dt) end
  if program.trigger then triggers.hide(program.trigger, agent[LOCALS]) end
  beginActing(agent[HANDLE], dt)
  return proceed(agent, program, dt)
end

return act
