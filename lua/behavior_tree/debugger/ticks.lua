-- The tick of a game that is connected or recording. It is set as each program's detour, so other games pay nothing.
--
-- Rust notes changes of mind by itself. What is left for here is rare: the watched agent, and now and then
-- the editor's mail and a timed tick. Only a hold or a breakpoint makes every tick go the long way.
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")
local hold = require("behavior_tree.debugger.hold")
local layout = require("behavior_tree.layout")
local look = require("behavior_tree.debugger.look")
local reload = require("behavior_tree.persist.reload")
local step = require("behavior_tree.tick.step")
local stopwatch = require("behavior_tree.debugger.stopwatch")

local STATE, HANDLE, PROGRAM = layout.STATE, layout.HANDLE, layout.PROGRAM

local ticks = {}

local WEAK = { __mode = "k" }

---Reading the clock costs as much as many ticks, so ticks are counted instead, to come to about this long.
local MAIL_SECONDS = 1 / 120

---The most ticks between two looks at the mail, which is how late one can be when most agents suddenly stop.
local MAX_STRIDE = 1000

---Every agent that was spawned, or has come for a tick, since the debugger began.
---@type table<bt.AgentState, true>
local known = setmetatable({}, WEAK)

---How many older agents each program has. Nothing lists them, so each has to be recognised when it comes for a tick.
---@type table<bt.Program, integer>
local strangers = setmetatable({}, WEAK)

---Every program that has our detour: true if it has breakpoints.
---@type table<bt.Program, boolean>
local programs = setmetatable({}, WEAK)

local watchedHandle, handles, names = 0, nil, nil
local countdown, stride, jitter, checked, timed, isTimingDue = 0, 1, 0, 0, 0, false

---Is given the editor's commands, or nil.
---@type fun(commands: table[]?)?
ticks.onMail = nil

---Tells Rust the names of the agents that have come since the last time.
function ticks.introduce()
  if handles then core.introduce(desk, handles, names) end
  handles, names = nil, nil
end

---@return number seconds
function ticks.checkMail()
  ticks.introduce()
  local now, commands = core.mail(desk)
  if ticks.onMail then ticks.onMail(commands) end
  return now
end

local function keepPace()
  countdown = MAX_STRIDE
  local now = ticks.checkMail()
  local fitting = stride * MAIL_SECONDS / math.max(now - checked, 1e-9)
  stride, checked = math.max(1, math.min(fitting, stride * 2, MAX_STRIDE)), now
  -- Uneven steps, or the same few agents would be timed in every frame. `math.random` is the game's.
  jitter = (jitter + 0.618034) % 1
  countdown = math.ceil(stride * (0.5 + jitter))
  isTimingDue = now - timed >= MAIL_SECONDS
  if isTimingDue then timed = now end
end

---@param agent bt.AgentState
function ticks.welcome(agent)
  known[agent] = true
  if type(agent.name) ~= "string" then return end
  handles, names = handles or {}, names or {}
  handles[#handles + 1], names[#names + 1] = agent[HANDLE], agent.name
end

local refit

---@param agent bt.AgentState one that was spawned before the debugger began
local function meet(agent)
  ticks.welcome(agent)
  local program = agent[PROGRAM]
  strangers[program] = (strangers[program] or 0) - 1
  if strangers[program] == 0 then refit() end
end

---@param agent bt.AgentState
---@return boolean
local function hasHit(agent)
  if not programs[agent[PROGRAM]] or hold.isStopping() or not core.hasReached(desk, agent[HANDLE]) then return false end
  look.atVariables(agent)
  return core.hasHit(desk, agent[HANDLE])
end

---@param agent bt.AgentState
---@param dt number
---@return string? status
local function observe(agent, dt)
  local status
  if isTimingDue then
    isTimingDue = false
    status = stopwatch.tick(agent, dt)
  else
    status = step(agent, dt, true)
  end
  -- A callback may have destroyed the agent, or ended the link.
  if agent[STATE] or programs[agent[PROGRAM]] == nil then return status end
  local isHit = hasHit(agent)
  if isHit then hold.wish("hold", agent) end
  if isHit or agent[HANDLE] == watchedHandle then look.at(agent) end
  return status
end

---@param agent bt.AgentState
---@param dt number
---@return string? status
local function attend(agent, dt)
  if not known[agent] then meet(agent) end
  countdown = countdown - 1
  if countdown <= 0 then keepPace() end
  local program = agent[PROGRAM]
  -- A reload runs the game's scripts, which may have destroyed the agent.
  if agent[STATE] then return nil end
  if not hold.admits(agent) then return "running" end
  if program ~= program.tree._program then return reload.detour(agent, dt, observe) end
  return observe(agent, dt)
end

---@param agent bt.AgentState
---@param dt number
---@return string? status
local function detour(agent, dt)
  local left = countdown - 1
  if left <= 0 or agent[HANDLE] == watchedHandle then return attend(agent, dt) end
  countdown = left
  return step(agent, dt, true)
end

---Meeting makes no call into C, so a crowd of strangers cannot talk LuaJIT out of compiling the game's loop.
---@param agent bt.AgentState
---@param dt number
---@return string? status
local function wary(agent, dt)
  if not known[agent] then meet(agent) end
  return detour(agent, dt)
end

-- Compiling the long way would only use up the traces that the game's own ticks need.
local jit = rawget(_G, "jit")
for _, rare in
  ipairs(jit and jit.off and { attend, observe, keepPace, stopwatch.tick, look.at, look.atVariables } or {})
do
  jit.off(rare, true)
end

---Gives each program the detour that it needs now.
function refit()
  for program, hasBreakpoints in pairs(programs) do
    local isQuiet = not (hasBreakpoints or hold.isActive()) and program == program.tree._program
    program.detour = not isQuiet and attend or (strangers[program] or 0) > 0 and wary or detour
  end
end
hold.onChange = refit

function ticks.rearm()
  for program in pairs(programs) do
    programs[program] = core.hasBreakpoints(desk, program.compiled)
  end
  refit()
end

---@param program bt.Program
---@param agents integer? how many it has already
function ticks.follow(program, agents)
  core.probe(desk, program.compiled)
  strangers[program] = agents
  programs[program] = core.hasBreakpoints(desk, program.compiled)
  refit()
end

---@param handle number?
---@return bt.AgentState? agent unless it is a stranger that has yet to come for a tick
function ticks.find(handle)
  for agent in pairs(known) do
    if agent[HANDLE] == handle then return agent end
  end
end

---@param handle number?
function ticks.watch(handle) watchedHandle = handle or 0 end

---Puts every program back as it was.
function ticks.stop()
  stopwatch.putAway()
  for program in pairs(programs) do
    program.detour = program ~= program.tree._program and reload.detour
  end
  known, strangers, programs = setmetatable({}, WEAK), setmetatable({}, WEAK), setmetatable({}, WEAK)
  handles, names, countdown, stride, isTimingDue = nil, nil, 0, 1, false
end

return ticks
