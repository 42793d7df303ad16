-- A tick of 1,000 agents, for each kind of tree.
local engines = require("engines")
local peers = require("peers")
local timing = require("timing")
local workloads = require("workloads")

local AGENTS = 1000

---Counts the traces that LuaJIT gives up inside behavior_tree, from when `start` is called.
---@return function start
---@return fun(): integer? stop
local function abortCounter()
  local jit, aborts = rawget(_G, "jit"), 0
  if not (jit and jit.status()) then
    return function() end, function() end
  end
  local function listen(event, _, func)
    if event == "abort" and debug.getinfo(func, "S").source:find("^=behavior_tree") then aborts = aborts + 1 end
  end
  return function() jit.attach(listen, "trace") end, function()
    jit.attach(listen)
    return aborts
  end
end

---@param settings bench.Settings
return function(settings)
  local harvest = engines.pair(workloads.harvest)
  timing.report("harvest", harvest, AGENTS, settings)
  local stateMachine =
    { name = "state machine", work = workloads.harvest, engine = function(work) return work.stateMachine() end }
  timing.report("harvest", { stateMachine, harvest[2] }, AGENTS, settings)
  timing.report("large tree", engines.pair(workloads.large()), AGENTS, settings)
  timing.report(
    "larger: 96 floats, depth 4",
    engines.pair(workloads.large({ floats = 96, widths = { 6, 4, 3, 2 } })),
    AGENTS,
    settings
  )
  timing.report("large, with 24 bools", engines.pair(workloads.large({ floats = 16, bools = 24 })), AGENTS, settings)
  timing.report("raid", engines.pair(workloads.raid), AGENTS, settings)

  local start, stop = abortCounter()
  timing.report(
    "ten trees, fifty actions",
    engines.pair(workloads.large({ floats = 8, actions = 5, widths = { 3, 2 } }), 10),
    AGENTS,
    settings,
    start
  )
  local aborts = stop()
  if aborts then print(("  %-30s %d traces aborted in behavior_tree once warm"):format("", aborts)) end

  for _, name in ipairs(peers.NAMES) do
    local engine = settings.peers[name] and peers.adapters[name](settings.peers[name])
    for _, case in ipairs(engine and { { "harvest", workloads.harvest }, { "large tree", workloads.large() } } or {}) do
      local sides = engines.pair(case[2])
      sides[3] = { name = name, work = case[2], engine = assert(engine) }
      -- Shorter rounds, as some of them take a hundred times as long.
      timing.report(case[1], sides, AGENTS, { quick = settings.quick, peers = {}, ticks = 15000 })
    end
  end
end
