-- behavior_tree's side of a comparison.
local baselines = require("baselines")
local bt = require("behavior_tree")

local engines = {}

---@param work bench.Workload
---@return bt.LoadOptions
function engines.options(work) return { actions = work.actions, sensors = work.sensors, update = work.sense } end

---@param work bench.Workload
---@return bt.Tree
function engines.load(work) return bt.loadTreeFromString(work.xml, engines.options(work)) end

---@type bench.Engine
function engines.behaviorTree(work)
  local tree = engines.load(work)
  return function(unit) return tree:spawn(unit) end, bt.tick
end

---@param think number?
---@return bench.Engine
function engines.crowd(think)
  return function(work)
    local tree, crowd = engines.load(work), bt.Crowd.new()
    local function spawn(unit)
      local agent = tree:spawn(unit)
      crowd:add(agent, { think = think })
      return agent
    end
    return spawn, bt.tick, crowd
  end
end

---The usual pair of sides.
---@param work fun(index: integer): bench.Workload
---@param variety integer?
---@return bench.Side[]
function engines.pair(work, variety)
  return {
    {
      name = "by hand",
      work = work,
      variety = variety,
      engine = variety and baselines.anyTree or baselines.everyFrame,
    },
    { name = "behavior_tree", work = work, variety = variety, engine = engines.behaviorTree },
  }
end

return engines
