-- Writes a program's step: its scripts, its triggers, its first crossing into the core, and for most ticks the one
-- Update that is all the rest. Spelt out for each program, it has nothing to look up and nothing to loop over.
local bridge = require("behavior_tree.bridge")
local compat = require("behavior_tree.compat")
local fields = require("behavior_tree.fields")
local life = require("behavior_tree.life")
local requests = require("behavior_tree.requests")

local STATE, OWNER, BLACKBOARD = fields.STATE, fields.OWNER, fields.BLACKBOARD

local steps = {}

---All of a tick. It may raise anything, also for arguments that are wrong, and gives nil for a `dt` that it refuses.
---`direct` is set by a detour that wants the usual tick as well.
---@alias bt.Step fun(agent: bt.AgentState, dt: number, direct: boolean?): string?

---@alias bt.Detour fun(agent: bt.AgentState, dt: number): string?

-- While there is a detour, `limit` lets no `dt` by, so that the usual tick has one thing less to ask.
local STEP = [[
local program, tools, requests, life, runScripts, crossed = ...
local handlers, update, acted, acting, halt = requests.handlers, requests.update, requests.acted, life.ACTING, life.halt
local names, entry = program.names, program.entries
local script, scripting = entry and entry.call, entry and entry.state
$TOOLS
local detour, limit = false, 1e309
local function step(agent, dt, direct)
  if not (dt >= 0 and dt < limit) then
    if not (dt >= 0 and dt < 1e309) then return nil end
    if not direct then return detour(agent, dt) end
  end
  local blackboard = agent[$BLACKBOARD]
  $SCRIPTS
  agent[$STATE] = acting
  $TRIGGERS
  local request, a, b = $CROSSING
  $CROSSED
  if $UNSTEADY then
    if request > 0 then return update(agent, program, dt, request, true) end
    return handlers[-request](agent, program, dt, a, b)
  end
  local run, method = agent[$FIRST_RUN], agent[$FIRST_RUN + 1].Update
  if method then
    local result = method(run, agent[$OWNER], dt)
    if result ~= nil and result ~= "running" then return acted(agent, program, dt, $FIRST_RUN, run, result) end
  end
  if agent[$STATE] ~= acting then return halt(agent) end
  agent[$STATE] = $RESTING
  return "running"
end
return step, function(other) detour, limit = other, other and 0 or 1e309 end
]]

local ONE_SCRIPT = [[
agent[$STATE] = scripting
  script(agent[$OWNER], blackboard, dt)
  if agent[$STATE] ~= scripting then return halt(agent) end]]

local SCRIPTS = "if not runScripts(agent, entry, dt) then return halt(agent) end"

---@param agent bt.AgentState
---@param entry bt.Entry
---@param dt number
---@return boolean undisturbed
local function runScripts(agent, entry, dt)
  agent[STATE] = entry.state
  entry.call(agent[OWNER], agent[BLACKBOARD], dt)
  if agent[STATE] ~= entry.state then return false end
  return not entry.next or runScripts(agent, entry.next, dt)
end

---Has the triggers taken and cleared.
---@param program bt.Program
---@return string
local function triggers(program)
  local lines = {}
  for _, variable in ipairs(program.own) do
    if variable.type == "trigger" then
      local name = ("blackboard[%q]"):format(variable.name)
      lines[#lines + 1] = ("agent[$LOCALS][%d], %s = %s, false"):format(variable.index, name, name)
    end
  end
  return table.concat(lines, "\n  ")
end

---@param program bt.Program
---@param crossed fun(agent: bt.AgentState)? to be called after the first crossing, by a step that stands in for the program's
---@return bt.Step step
---@return fun(detour: bt.Detour|false) setDetour
function steps.build(program, crossed)
  local parts = bridge.crossing(program) --[[@as table<string, string>]]
  parts.SCRIPTS = not program.entries and "" or program.entries.next and SCRIPTS or ONE_SCRIPT
  parts.TRIGGERS = triggers(program)
  parts.CROSSED, parts.RESTING = crossed and "crossed(agent)" or "", crossed and "program.step" or "step"
  local source = STEP:gsub("%$([%u_]+)", parts):gsub("%$([%u_]+)", fields)
  local chunk = assert(compat.load(source, "=behavior_tree/" .. program.name, {}))
  return chunk(program, bridge.tools, requests, life, runScripts, crossed)
end

return steps
