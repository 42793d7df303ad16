-- Runs a program's scripts after the first, which the step has run.
local activity = require("behavior_tree.tick.activity")
local layout = require("behavior_tree.layout")

local STATE, OWNER, BLACKBOARD = layout.STATE, layout.OWNER, layout.BLACKBOARD

local scripts = {}

---What a BEGIN gives in place of a request if a script has asked for its agent to be stopped.
scripts.HALTED = 0

---It calls itself, as LuaJIT would not compile a loop here into the game's own.
---@param agent bt.AgentState
---@param script bt.ScriptCall
---@param dt number
---@return boolean isUndisturbed
local function run(agent, script, dt)
  agent[STATE] = script
  if not script.isWanted or script.isWanted(agent) then script.call(agent[OWNER], agent[BLACKBOARD], dt) end
  return agent[STATE] == script and (not script.next or run(agent, script.next, dt))
end

---The BEGIN of a program that has several scripts.
---@type bt.Begin
function scripts.begin(handle, dt, blackboard, program, agent)
  if not run(agent, program.script.next, dt) then return scripts.HALTED, 0, 0 end
  agent[STATE] = activity.ACTING
  return program.afterScripts(handle, dt, blackboard, program, agent)
end

return scripts
