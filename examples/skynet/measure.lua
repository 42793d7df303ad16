-- Ticks several zones as fast as the worker threads can, and prints the ticks a second.
local skynet = require("skynet.manager")

local ZONES, AGENTS, FRAMES = 4, 2500, 1500

skynet.start(function()
  local requests = skynet.request()
  for index = 1, ZONES do
    local zone = skynet.newservice("zone", "zone " .. index)
    skynet.call(zone, "lua", "populate", AGENTS)
    requests:add({ zone, "lua", "step", FRAMES })
  end
  local ticks, started = 0, skynet.hpc()
  for _, answer in requests:select() do
    ticks = ticks + answer[1]
  end
  local line = "worker threads: %s, zones: %d of %d agents, ticks a second: %.0f"
  print(line:format(skynet.getenv("thread"), ZONES, AGENTS, ticks / (skynet.hpc() - started) * 1e9))
  skynet.abort()
end)
