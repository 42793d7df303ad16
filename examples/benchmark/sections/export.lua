-- A tick of exported trees. It runs the `behavior-tree` program: the one that BT_PROGRAM names, or else that on the PATH.
local baselines = require("baselines")
local engines = require("engines")
local timing = require("timing")
local workloads = require("workloads")

local AGENTS = 1000

---@type bench.Engine
local function exported(work)
  local tree, out = os.tmpname(), os.tmpname()
  local file = assert(io.open(tree, "wb"))
  file:write(work.xml)
  file:close()
  local command = ('"%s" export "%s" --out "%s"'):format(os.getenv("BT_PROGRAM") or "behavior-tree", tree, out)
  local program = assert(io.popen(command))
  local printed = program:read("*a")
  program:close()
  local bt = dofile(out)
  os.remove(tree)
  os.remove(out)
  assert(bt, printed .. "nothing was exported; install the behavior-tree program, or name it in BT_PROGRAM")
  local loaded = bt.loadTree(tree, engines.options(work))
  return function(unit) return loaded:spawn(unit) end, bt.tick
end

---@param settings bench.Settings
return function(settings)
  local function report(title, work)
    local byHand = { name = "by hand", work = work, engine = baselines.everyFrame }
    timing.report(title, { byHand, { name = "exported", work = work, engine = exported } }, AGENTS, settings)
  end
  report("harvest", workloads.harvest)
  report("large tree", workloads.large())
  report("raid", workloads.raid)
end
