-- The harvest with few agents and with very many.
local engines = require("engines")
local timing = require("timing")
local workloads = require("workloads")

---@param settings bench.Settings
return function(settings)
  for _, count in ipairs({ 100, 10000, 100000 }) do
    timing.report(("harvest, %d agents"):format(count), engines.pair(workloads.harvest), count, settings)
  end
end
