-- A crowd that decides ten times a second, beside hand-written Lua that decides on every frame and as seldom.
local baselines = require("baselines")
local engines = require("engines")
local timing = require("timing")
local workloads = require("workloads")

local THINK, AGENTS, MANY = 0.1, 1000, 100000

---@param work fun(index: integer): bench.Workload
---@return bench.Side[]
local function sidesOf(work)
  return {
    { name = "by hand", work = work, engine = baselines.everyFrame },
    { name = "by hand as seldom", work = work, engine = baselines.seldom(THINK), thinks = true },
    { name = "think = " .. THINK, work = work, engine = engines.crowd(THINK), thinks = true },
  }
end

---@param title string
---@param sides bench.Side[] the last is the crowd
---@param count integer
---@param settings bench.Settings
---@return bench.Result[]
local function report(title, sides, count, settings)
  local results = timing.compare(sides, count, settings)
  local crowd = results[#sides]
  local line = ("  %-30s %-20s %6.0f ns a tick"):format(title, sides[#sides].name, crowd.nanoseconds)
  for index = 1, #sides - 1 do
    line = line
      .. (", %5.2f times %s (%.0f ns)"):format(crowd.ratios[index], sides[index].name, results[index].nanoseconds)
  end
  print(line)
  return results
end

---@param settings bench.Settings
return function(settings)
  local harvest, raid = sidesOf(workloads.harvest), sidesOf(workloads.raid)
  local plain = { name = "crowd, no options", work = workloads.harvest, engine = engines.crowd() }
  report("harvest", { harvest[1], plain }, AGENTS, settings)
  report("harvest", harvest, AGENTS, settings)
  report("large tree", sidesOf(workloads.large()), AGENTS, settings)
  report("raid", { raid[1], raid[3] }, AGENTS, settings)

  -- Rounds long enough that every worker goes to the patch and back in the course of them.
  local longer = { quick = settings.quick, peers = {}, ticks = MANY * 36 }
  local results = report(("harvest, %d agents"):format(MANY), harvest, MANY, longer)
  for index, side in ipairs(harvest) do
    print(("  %-30s %-20s %6.1f ms a frame"):format("", side.name, results[index].nanoseconds * MANY / 1e6))
  end
end
