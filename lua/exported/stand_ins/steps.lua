-- Stands in for the usual tick: the scripts, the events and triggers, and the root's function.
local action = require("exported.rules.action")
local activity = require("behavior_tree.tick.activity")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local slots = require("exported.slots")

local CLOCK, DT, TICK, FIRST_WAITING = slots.CLOCK, slots.DT, slots.TICK, slots.FIRST_WAITING
local STATE, HANDLE, OWNER = layout.STATE, layout.HANDLE, layout.OWNER
local BLACKBOARD, PROGRAM = layout.BLACKBOARD, layout.PROGRAM
local DETOUR, FIRST_SCRIPT, BEGIN = layout.DETOUR, layout.FIRST_SCRIPT, layout.BEGIN
local SCRIPTING, ACTING = activity.SCRIPTING, activity.ACTING
local halt, exitWaiting = lifecycle.halt, action.exitWaiting

---@type bt.Step
local function step(agent, dt)
  if agent[STATE] or not (dt >= 0 and dt < 1e309) then return nil end
  local program = agent[PROGRAM]
  if program[DETOUR] then return program[DETOUR](agent, dt) end

  local s, b, script = agent[HANDLE], agent[BLACKBOARD], program[FIRST_SCRIPT]
  if script then
    agent[STATE] = SCRIPTING
    script(agent[OWNER], b, dt)
    if agent[STATE] ~= SCRIPTING then return halt(agent) end
  end
  agent[STATE] = ACTING
  if program[BEGIN] and program[BEGIN](s, dt, b, program, agent) then return halt(agent) end

  local clock = s[CLOCK] + dt
  s[CLOCK], s[DT], s[TICK] = clock < 1e309 and clock or 1.7976931348623157e308, dt, s[TICK] + 1
  local status = program.root(agent, s, b)
  if s[FIRST_WAITING] then exitWaiting(agent, s) end
  agent[STATE] = false
  return status
end

return { shared = step, take = step, of = function() return step end }
