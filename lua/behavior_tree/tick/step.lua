-- All of the usual tick: the scripts, one crossing into the core, and one Update. `requests.lua` has the rest.
--
-- One function serves every tree, so LuaJIT compiles it once, however many trees there are and however often they reload.
local activity = require("behavior_tree.tick.activity")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local requests = require("behavior_tree.tick.requests")

local STATE, OWNER, BLACKBOARD, PROGRAM = layout.STATE, layout.OWNER, layout.BLACKBOARD, layout.PROGRAM
local FIRST_RUN, FIRST_METHODS = layout.FIRST_RUN, layout.FIRST_METHODS
local HANDLE, LOCALS = layout.HANDLE, layout.LOCALS
local SCRIPTING, ACTING = activity.SCRIPTING, activity.ACTING
local halt, handlers, acted = lifecycle.halt, requests.handlers, requests.acted

---What a tick does in place of the usual: move its agent to a reloaded tree, or let the debugger look.
---@alias bt.Detour fun(agent: bt.AgentState, dt: number, advance: function?): string?

---It may raise anything, also for arguments that are wrong.
---@param agent bt.AgentState
---@param dt number
---@param skipsDetour boolean? set by a detour that wants the usual tick as well
---@return string? status nil if the agent is not idle, or `dt` is out of range
local function step(agent, dt, skipsDetour)
  if agent[STATE] or not (dt >= 0 and dt < 1e309) then return nil end
  local program = agent[PROGRAM]
  if program.detour and not skipsDetour then return program.detour(agent, dt) end

  -- Most trees have just the one script. `begin` runs any others.
  local blackboard, script = agent[BLACKBOARD], program.callScript
  if script then
    agent[STATE] = SCRIPTING
    script(agent[OWNER], blackboard, dt)
    if agent[STATE] ~= SCRIPTING then return halt(agent) end
  end

  agent[STATE] = ACTING
  local request, a, b = program.begin(agent[HANDLE], dt, blackboard, program, agent[LOCALS], agent)
  if request then return handlers[request](agent, program, dt, a, b) end

  local run, update = agent[FIRST_RUN], agent[FIRST_METHODS].Update
  if update then
    local result = update(run, agent[OWNER], dt)
    if result ~= nil and result ~= "running" then return acted(agent, program, dt, FIRST_RUN, run, result) end
  end
  if agent[STATE] ~= ACTING then return halt(agent) end
  agent[STATE] = false
  return "running"
end

return step
