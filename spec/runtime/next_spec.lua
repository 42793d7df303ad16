local process = require("spec.support.process")

describe("on a LuaJIT that may miscompile `next`", function()
  it("ticks and sends use neither it nor `pairs`", function()
    local source = [[
      local realJit, calls, isCounting = rawget(_G, "jit"), 0, false
      for _, name in ipairs({ "next", "pairs" }) do
        local original = _G[name]
        _G[name] = function(...)
          if isCounting then calls = calls + 1 end
          return original(...)
        end
      end
      jit = setmetatable({ arch = "x64", version = "LuaJIT 2.1.0-beta3" }, { __index = realJit or { status = function() end } })
      local bt = require("behavior_tree")
      package.path = "examples/harvest/?.lua;" .. package.path
      local session = require("game.session").new("examples/harvest/trees", os.clock)
      session:update(15)
      local hidden = 0
      for _ = 1, 150 do
        isCounting = true
        bt.send(session.folder.shared.Colony, "alarm", { threat = session.world.units.Raider[1] })
        session:update(1 / 30)
        isCounting = false
      end
      for _, worker in ipairs(session.world.units.Worker) do hidden = hidden + (worker.isHidden and 1 or 0) end
      print(calls, hidden > 0)
    ]]
    assert.same({ "0\ttrue" }, process.lines(source))
  end)
end)
