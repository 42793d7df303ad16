local scenario = require("spec.support.scenario")

local function every(seconds, result)
  return scenario(
    ('<Every seconds="%s"><Action behavior="Scan"/></Every>'):format(seconds),
    { results = { Scan = result } }
  )
end

-- The numbers of the ticks in which the child starts.
local function starts(unit, count, dt)
  local found = {}
  for tick = 1, count do
    if unit:tick(dt).lastTick[1] == "Scan execute" then found[#found + 1] = tick end
    assert.equal("running", unit.status)
  end
  return found
end

describe("Every", function()
  it("starts its child on entry and at each multiple, whatever its result", function()
    assert.same({ 1, 5, 9 }, starts(every(1, "success"), 10))
    assert.same({ 1, 5, 9 }, starts(every(1, { [2] = "failure" }), 10))
  end)

  it("does not drift when the frames do not divide its time", function()
    assert.same({ 1, 4, 6, 9, 11 }, starts(every(1, "success"), 12, 0.4))
    assert.equal(100, #starts(every(0.3, "success"), 300, 0.1))
  end)

  it(
    "starts a child that has overrun on the next tick",
    function() assert.same({ 1, 7, 13 }, starts(every(0.5, { [6] = "success" }), 14)) end
  )

  it(
    "does not make up missed rounds",
    function() assert.same({ 4 }, starts(every(1, "success"):tick():tick(10), 5)) end
  )

  it(
    "starts its child on every tick with 0 seconds",
    function() assert.same({ 1, 2, 3 }, starts(every(0, "success"), 3, 0)) end
  )
end)
