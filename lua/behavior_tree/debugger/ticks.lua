-- The tick of a game that is connected or recording. It is set as each program's detour, so other games pay nothing.
--
-- Rust notes changes of mind by itself. What is left for here is rare: the watched agents, and now and then the editor's
-- commands and a timed tick. Only a hold or a breakpoint makes every tick take the slow path.
-- `advance` is the tick to take in place of the usual one, as for an agent of a crowd that only acts.
local core = require("behavior_tree.core")
local hold = require("behavior_tree.debugger.hold")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local reload = require("behavior_tree.persist.reload")
local roster = require("behavior_tree.debugger.roster")
local session = require("behavior_tree.debugger.session")
local snapshots = require("behavior_tree.debugger.snapshots")
local step = require("behavior_tree.tick.steps").shared
local stopwatch = require("behavior_tree.debugger.stopwatch")

local HANDLE, PROGRAM = layout.HANDLE, layout.PROGRAM
local arrive, isBusy = roster.arrive, roster.isBusy

local ticks = {}

local WEAK = { __mode = "k" }

---Reading the clock costs as much as many ticks, so ticks are counted instead, to come to about this long between polls.
local POLL_SECONDS = 1 / 120

---The most ticks between two polls, which is how late one can be when most agents suddenly stop.
local MAX_STRIDE = 1000

---Every program that has our detour.
---@type table<bt.Program, { hasBreakpoints: boolean, texts: bt.TextList? }>
local programs = setmetatable({}, WEAK)

---The handles of the agents that an editor shows.
---@type table<number, true>
local watched = {}

local countdown, stride, jitter, polled, timed, isTimingDue = 0, 1, 0, 0, 0, false

---Takes and carries out the editor's commands, and gives the time in seconds.
---@type fun(): number
local poll

---@param given fun(): number
function ticks.pollWith(given) poll = given end

local function pollAndSchedule()
  countdown = MAX_STRIDE
  local now = poll()
  local fitting = stride * POLL_SECONDS / math.max(now - polled, 1e-9)
  stride, polled = math.max(1, math.min(fitting, stride * 2, MAX_STRIDE)), now
  -- Uneven steps, or the same few agents would be timed in every frame. `math.random` is the game's.
  jitter = (jitter + 0.618034) % 1
  countdown = math.ceil(stride * (0.5 + jitter))
  isTimingDue = now - timed >= POLL_SECONDS
  if isTimingDue then timed = now end
end

---@param agent bt.AgentState
---@return boolean
local function hasHitBreakpoint(agent)
  if not core.hasReached(session, agent[HANDLE]) then return false end
  snapshots.showVariables(agent)
  return core.checkHits(session, agent[HANDLE])
end

---@param agent bt.AgentState
---@param dt number
---@param advance function?
---@return string? status
local function observedTick(agent, dt, advance)
  local status
  if isTimingDue then
    isTimingDue = false
    status = stopwatch.tick(agent, dt, advance or step)
  else
    status = (advance or step)(agent, dt, true)
  end
  -- A callback may have destroyed the agent, or ended the link.
  local followed = not isBusy(agent) and programs[agent[PROGRAM]]
  if not followed then return status end
  local isHit = followed.hasBreakpoints and hasHitBreakpoint(agent)
  if isHit then hold.defer("hold") end
  local hasDetails = isHit or watched[agent[HANDLE]] or false
  if hasDetails or followed.texts and snapshots.hasNewTexts(agent, followed.texts) then
    snapshots.take(agent, true, hasDetails)
  end
  return status
end

---@param agent bt.AgentState
---@param dt number
---@param advance function?
---@return string? status
local function slowTick(agent, dt, advance)
  local isNewFrame = arrive(agent)
  countdown = countdown - 1
  if countdown <= 0 then pollAndSchedule() end
  local program = agent[PROGRAM]
  -- A reload runs the game's scripts, which may have destroyed the agent.
  if isBusy(agent) then return nil end
  if not hold.admits(isNewFrame) then return "running" end
  if program ~= program.tree._program then
    return reload.detour(agent, dt, function() return observedTick(agent, dt, advance) end)
  end
  return observedTick(agent, dt, advance)
end

---@param agent bt.AgentState
---@param dt number
---@param advance function?
---@return string? status
local function quickTick(agent, dt, advance)
  local left = countdown - 1
  if left <= 0 or watched[agent[HANDLE]] then return slowTick(agent, dt, advance) end
  countdown = left
  arrive(agent)
  return (advance or step)(agent, dt, true)
end

---For a program that reads strings or takes events.
---@param agent bt.AgentState
---@param dt number
---@param advance function?
---@return string? status
local function quickTickWithTexts(agent, dt, advance)
  local status = quickTick(agent, dt, advance)
  local followed = not isBusy(agent) and programs[agent[PROGRAM]]
  if followed and followed.texts and snapshots.hasNewTexts(agent, followed.texts) then
    snapshots.take(agent, true, false)
  end
  return status
end

-- Compiling the slow path would only use up the traces that the game's own ticks need.
local jit = rawget(_G, "jit")
local rare = { slowTick, observedTick, pollAndSchedule, stopwatch.tick, snapshots.take, snapshots.showVariables }
for _, body in ipairs(jit and jit.off and rare or {}) do
  jit.off(body, true)
end

local function chooseDetours()
  members.noteDetour()
  for program, followed in pairs(programs) do
    local isQuick = not (followed.hasBreakpoints or hold.isActive()) and program == program.tree._program
    program[layout.DETOUR] = not isQuick and slowTick or followed.texts and quickTickWithTexts or quickTick
  end
end
hold.onChange = chooseDetours

---It asks Rust nothing: as the Lua state closes, the programs' compiled trees may be gone already.
function ticks.clearBreakpoints()
  for _, followed in pairs(programs) do
    followed.hasBreakpoints = false
  end
  chooseDetours()
end

function ticks.updateBreakpoints()
  for program, followed in pairs(programs) do
    followed.hasBreakpoints = core.hasBreakpoints(session, program.compiled)
  end
  chooseDetours()
end

---@param program bt.Program
function ticks.follow(program)
  core.probe(session, program.compiled)
  programs[program] =
    { hasBreakpoints = core.hasBreakpoints(session, program.compiled), texts = snapshots.listTexts(program) }
  chooseDetours()
end

---@param handles table<number, true>
function ticks.watch(handles) watched = handles end

---Puts every program back as it was.
function ticks.stop()
  stopwatch.uninstall()
  for program in pairs(programs) do
    program[layout.DETOUR] = program ~= program.tree._program and reload.detour
  end
  programs, countdown, stride, isTimingDue = setmetatable({}, WEAK), 0, 1, false
end

return ticks
