-- The workloads by name. Each call gives one with functions of its own.
local timing = require("timing")

local workloads = {}

---@return bench.Workload
function workloads.harvest() return timing.fresh("workloads.harvest") end

---@return bench.Workload
function workloads.raid() return timing.fresh("workloads.raid") end

---The large tree has 32 variables and 24 actions in 188 nodes.
---@param changes table? fields of bench.Shape
---@return fun(index: integer): bench.Workload
function workloads.large(changes)
  return function(index)
    local shape = { widths = { 6, 4, 2 }, floats = 32, actions = 24, seed = index }
    for key, value in pairs(changes or {}) do
      shape[key] = value
    end
    return timing.fresh("workloads.large")(shape)
  end
end

return workloads
