-- What a game does less often than tick.
local engines = require("engines")
local timing = require("timing")
local workloads = require("workloads")

---@param times integer
---@param operation function
---@return number microseconds the median of five batches
local function time(times, operation)
  local batches = {}
  for batch = 1, 5 do
    local start = os.clock()
    for _ = 1, times do
      operation()
    end
    batches[batch] = (os.clock() - start) * 1e6 / times
  end
  return timing.median(batches)
end

---@param settings bench.Settings
return function(settings)
  local few, many = 40, 4000
  if settings.quick then
    few, many = 1, 2
  end
  for _, case in ipairs({
    { "harvest", workloads.harvest() },
    { "large tree", workloads.large()(1) },
    { "raid", workloads.raid() },
  }) do
    local work = case[2]
    local tree, unit = engines.load(work), work.unit(1)
    local agent = tree:spawn(unit)
    agent:tick(0)
    local saved = agent:save()
    print(
      ("  %-30s load %.0f, spawn %.1f, save %.1f, restore %.1f microseconds"):format(
        case[1],
        time(few, function() engines.load(work) end),
        time(many, function() tree:spawn(unit) end),
        time(many, function() agent:save() end),
        time(many, function() agent:restore(saved) end)
      )
    )
  end
end
