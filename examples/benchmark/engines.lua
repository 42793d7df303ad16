-- The two sides of most comparisons: behavior_tree, and `if`s that fill the same blackboard and call the same actions.
local bt = require("behavior_tree")
local timing = require("timing")
local trees = require("trees")

local engines = {}

---@param work bench.Workload
---@return bt.Tree
function engines.load(work)
  return bt.loadTreeFromString(work.xml, { actions = work.actions, sensors = work.sensors, update = work.sense })
end

---@type bench.Engine
function engines.behaviorTree(work)
  local tree = engines.load(work)
  return function(unit) return tree:spawn(unit) end, bt.tick
end

---@param work bench.Workload
---@return table
function engines.blackboard(work)
  local blackboard = {}
  for name, value in pairs(work.values) do
    blackboard[name] = value
  end
  return blackboard
end

local function tickByHand(agent, dt)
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

---@type bench.Engine
function engines.byHand(work)
  local decide =
    timing.compile("local actions = ... return function(b) " .. trees.lua(work.tree) .. " end")(work.actions)
  local kind = { sense = work.sense, decide = decide }
  return function(unit) return { unit = unit, blackboard = engines.blackboard(work), kind = kind, action = false } end,
    tickByHand
end

---The usual pair of sides.
---@param work fun(index: integer): bench.Workload
---@param variety integer?
---@param byHand bench.Engine?
---@return bench.Side[]
function engines.pair(work, variety, byHand)
  return {
    { name = "by hand", work = work, variety = variety, engine = byHand or engines.byHand },
    { name = "behavior_tree", work = work, variety = variety, engine = engines.behaviorTree },
  }
end

return engines
