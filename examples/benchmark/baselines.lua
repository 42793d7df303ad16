-- The hand-written side of a comparison: `if`s that fill the same blackboard and call the same actions.
--
-- Each tree gets a tick of its own, as a programmer would write it for that tree, so that LuaJIT compiles it for nothing else.
local timing = require("timing")
local trees = require("trees")

local baselines = {}

local EVERY_FRAME = [[
local sense, decide = ...
return function(agent, dt)
  local unit, blackboard, before = agent.unit, agent.blackboard, agent.action
  sense(unit, blackboard)
  local action = decide(blackboard)
  if action ~= before then
    if before and before.Exit then before:Exit(unit) end
    agent.action = action
    action:Execute(unit)
  end
  if action.Update then action:Update(unit, dt) end
end]]

local SELDOM = [[
local sense, decide, think = ...
return function(agent, dt)
  local unit, action, wait = agent.unit, agent.action, agent.wait - dt
  if wait <= 0 or not action then
    if wait <= 0 then wait = wait + think end
    local blackboard, before = agent.blackboard, action
    sense(unit, blackboard)
    action = decide(blackboard)
    if action ~= before then
      if before and before.Exit then before:Exit(unit) end
      agent.action = action
      action:Execute(unit)
    end
  end
  agent.wait = wait
  if action.Update then action:Update(unit, dt) end
end]]

---@param work bench.Workload
---@return table
function baselines.blackboard(work)
  local blackboard = {}
  for name, value in pairs(work.values) do
    blackboard[name] = value
  end
  return blackboard
end

---@param work bench.Workload
---@return fun(blackboard: table): table
local function decider(work)
  return work.decide
    or timing.compile("local actions = ... return function(b) " .. trees.lua(work.tree) .. " end")(work.actions)
end

---@type bench.Engine
function baselines.everyFrame(work)
  if work.byHand then return work.byHand() end
  local function spawn(unit) return { unit = unit, blackboard = baselines.blackboard(work), action = false } end
  return spawn, timing.compile(EVERY_FRAME)(work.sense, decider(work))
end

---Acts on every frame, and decides once in `think` seconds, with the agents spread evenly over the frames.
---@param think number
---@return bench.Engine
function baselines.seldom(think)
  return function(work)
    local spawned = 0
    local function spawn(unit)
      spawned = spawned + 1
      local wait = (spawned + 0.5) * timing.DT % think
      return { unit = unit, blackboard = baselines.blackboard(work), action = false, wait = wait }
    end
    return spawn, timing.compile(SELDOM)(work.sense, decider(work), think)
  end
end

local function tickAnyTree(agent, dt)
  local unit, blackboard, kind = agent.unit, agent.blackboard, agent.kind
  kind.sense(unit, blackboard)
  local action, before = kind.decide(blackboard), agent.action
  if action ~= before then
    if before and before.Exit then before:Exit(unit) end
    agent.action = action
    action:Execute(unit)
  end
  if action.Update then action:Update(unit, dt) end
end

---For a loop over agents of several trees, which share one tick.
---@type bench.Engine
function baselines.anyTree(work)
  local kind = { sense = work.sense, decide = decider(work) }
  local function spawn(unit)
    return { unit = unit, blackboard = baselines.blackboard(work), kind = kind, action = false }
  end
  return spawn, tickAnyTree
end

return baselines
