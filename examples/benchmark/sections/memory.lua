-- What a harvest agent takes, with its blackboard and its running action, and without the game's own unit.
local engines = require("engines")
local workloads = require("workloads")

---@return number lua
---@return number? process the resident bytes, where the system tells
local function bytes()
  collectgarbage()
  collectgarbage()
  local file = io.open("/proc/self/status")
  local kilobytes = file and file:read("*a"):match("VmRSS:%s*(%d+)")
  if file then file:close() end
  return collectgarbage("count") * 1024, kilobytes and kilobytes * 1024
end

---@param settings bench.Settings
return function(settings)
  local count, work = settings.quick and 1000 or 100000, workloads.harvest()
  local spawn, tick = engines.behaviorTree(work)
  local units, agents = {}, {}
  for index = 1, count do
    units[index], agents[index] = work.unit(index), false
  end
  local luaBefore, processBefore = bytes()
  for index = 1, count do
    agents[index] = spawn(units[index])
    tick(agents[index], 0)
  end
  local lua, process = bytes()
  local whole = process and ("%.0f bytes each in all, "):format((process - processBefore) / #agents) or ""
  print(
    ("  %-30s %s%.0f on Lua's heap"):format(("harvest, %d agents"):format(#agents), whole, (lua - luaBefore) / #agents)
  )
end
