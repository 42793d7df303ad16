-- A service that an action calls and waits for. It answers with the price of goods.
local skynet = require("skynet")

local PRICE = 12

skynet.start(function()
  skynet.dispatch("lua", function() skynet.retpack(PRICE) end)
end)
