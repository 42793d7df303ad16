-- What a harvest agent takes, with its blackboard and its running action, and without the game's own unit.
local engines = require("engines")
local memory = require("memory")
local workloads = require("workloads")

---@param settings bench.Settings
return function(settings)
  local count, work = settings.quick and 1000 or 100000, workloads.harvest()
  settings.hasFreed = true
  local spawn, tick = engines.behaviorTree(work)
  local units, agents = {}, {}
  for index = 1, count do
    units[index], agents[index] = work.unit(index), false
  end
  local luaBefore, processBefore = memory()
  for index = 1, count do
    agents[index] = spawn(units[index])
    tick(agents[index], 0)
  end
  local lua, process = memory()
  local whole = process and ("%.0f bytes each in all, "):format((process - processBefore) / #agents) or ""
  print(
    ("  %-30s %s%.0f on Lua's heap"):format(("harvest, %d agents"):format(#agents), whole, (lua - luaBefore) / #agents)
  )
end
