-- The eastern node: a town that other nodes can reach.
local cluster = require("skynet.cluster")
local skynet = require("skynet")

skynet.start(function()
  local town = skynet.newservice("zone", "town")
  skynet.call(town, "lua", "populate", 1000)
  skynet.call(town, "lua", "play")
  cluster.register("town", town)
  cluster.open("east")
end)
