-- The western node: two zones, and a trader who leaves one of them for the east in the middle of her walk.
local skynet = require("skynet")

skynet.start(function()
  local forest, hills = skynet.newservice("zone", "forest"), skynet.newservice("zone", "hills")
  for _, zone in ipairs({ forest, hills }) do
    skynet.call(zone, "lua", "populate", 1000)
    skynet.call(zone, "lua", "play")
  end
  skynet.call(forest, "lua", "spawn", { name = "the trader", gold = 5 }, { hasGoods = true })
  skynet.sleep(150)
  skynet.call(forest, "lua", "send", "the trader", "east", "@town")
end)
