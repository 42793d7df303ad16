-- A step is all of the usual tick: the script, one crossing into the core, and one Update. `requests.lua` has the rest.
--
-- Under the JIT one step serves every tree, so that it is compiled once, however many there are and however often they
-- reload. An interpreter pays for each call and lookup, so there a program has its own, with its crossing written in.
local bridge = require("behavior_tree.bridge.init")
local generate = require("behavior_tree.bridge.generate")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local requests = require("behavior_tree.tick.requests")

local STEP, FIRST_SCRIPT, BEGIN = layout.STEP, layout.FIRST_SCRIPT, layout.BEGIN

---It may raise anything, also for arguments that are wrong. It gives nil if the agent is not idle, or `dt` is out of range.
---`skipsDetour` is set by a detour that wants the usual tick as well.
---@alias bt.Step fun(agent: bt.AgentState, dt: number, skipsDetour: boolean?): string?

---What a tick does in place of the usual: move its agent to a reloaded tree, or let the debugger look.
---@alias bt.Detour fun(agent: bt.AgentState, dt: number, advance: function?): string?

---`src/describe/slots.rs` has put numbers for the names in capitals by the time that this is compiled.
local SOURCE = [[
return function(program, script, begin)
  return function(agent, dt, skipsDetour)
    if agent[STATE] or not (dt >= 0 and dt < 1e309) then return nil end
    $lookup
    if program[DETOUR] and not skipsDetour then return program[DETOUR](agent, dt) end

    local blackboard = agent[BLACKBOARD]
    if $hasScript then
      agent[STATE] = SCRIPTING
      $script(agent[OWNER], blackboard, dt)
      if agent[STATE] ~= SCRIPTING then return halt(agent) end
    end

    agent[STATE] = ACTING
    local request, a, b = $crossing
    if request then return handlers[request](agent, program, dt, a, b) end

    local update = agent[FIRST_METHODS].Update
    if update then
      local run = agent[FIRST_RUN]
      local result = update(run, agent[OWNER], dt)
      if result ~= nil and result ~= "running" then return acted(agent, program, dt, firstRun, run, result) end
    end
    if agent[STATE] ~= ACTING then return halt(agent) end
    agent[STATE] = false
    return "running"
  end
end]]

local UPVALUES =
  { halt = lifecycle.halt, handlers = requests.handlers, acted = requests.acted, firstRun = layout.FIRST_RUN }

---@param parts { lookup: string, hasScript: string, script: string, crossing: string }
---@return fun(program: bt.Program?, script: function|false|nil, begin: function?): bt.Step
local function makerOf(parts) return generate("step", (SOURCE:gsub("%$(%a+)", parts)), UPVALUES) end

local steps = {}

---Serves any program. The script is in no local, as LuaJIT would carry that from each trace to the next.
steps.shared = makerOf({
  lookup = "local program = agent[PROGRAM]",
  hasScript = "program[FIRST_SCRIPT]",
  script = "program[FIRST_SCRIPT]",
  crossing = "program[BEGIN](agent[HANDLE], dt, blackboard, program, agent)",
})()

---@param program bt.Program
---@return bt.Step
function steps.of(program)
  if not bridge.writeOut or program[BEGIN] ~= program.cross then return steps.shared end
  local begin, arguments = bridge.writeOut(program, "agent[HANDLE]")
  local make = makerOf({
    lookup = "",
    hasScript = program[FIRST_SCRIPT] and "true" or "false",
    script = "script",
    crossing = ("begin(%s)"):format(arguments),
  })
  return make(program, program[FIRST_SCRIPT], begin)
end

---Takes an agent's step, or raises for anything else.
---@type bt.Step
steps.take = bridge.writeOut and function(agent, dt) return agent[STEP](agent, dt) end or steps.shared

return steps
