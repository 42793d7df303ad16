-- The large tree against itself with ten times as much that no tick reaches.
local engines = require("engines")
local timing = require("timing")
local workloads = require("workloads")

---@param settings bench.Settings
return function(settings)
  local function side(name, changes)
    return { name = name, work = workloads.large(changes), engine = engines.behaviorTree }
  end
  -- So few agents that all of them fit the cache, and only the work is counted.
  for _, count in ipairs({ 20, 1000 }) do
    for _, larger in ipairs({
      side("10x unvisited nodes", { unvisited = 10 }),
      side("10x unread variables", { unvisited = 10, unread = 320 }),
    }) do
      timing.report(("large tree, %d agents"):format(count), { side("the tree alone"), larger }, count, settings)
    end
  end
end
