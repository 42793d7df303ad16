local scenario = require("spec.support.scenario")

local function errand(attributes)
  return scenario(
    ([[<Priority>
    <Condition expression="rain"><Action behavior="Shelter"/></Condition>
    <Sequence %s><Action behavior="Buy"/><Action behavior="Carry"/><Action behavior="Cook"/></Sequence>
  </Priority>]]):format(attributes),
    { variables = "bool rain", results = { Buy = { "running", "success" } } }
  )
end

describe("Sequence", function()
  it("starts the next step in the tick that the last one succeeds", function()
    local cook = errand(""):tick():tick()
    assert.same({ "Buy update", "Buy exit", "Carry execute", "Carry update" }, cook.lastTick)
    assert.same({ "Carry update" }, cook:tick().lastTick)
  end)

  it("succeeds with its last step", function()
    local cook = errand(""):answer("Carry", "success"):answer("Cook", "success")
    assert.same({ "Buy", "success", "Buy" }, cook:timeline(3))
  end)

  it("fails with the first failure and skips the rest", function()
    local cook = errand(""):answer("Carry", "failure"):tick():tick()
    assert.same({ "Buy update", "Buy exit", "Carry execute", "Carry update", "Carry exit" }, cook.lastTick)
    assert.equal("failure", cook.status)
  end)

  it("begins again after an interruption", function()
    local cook = errand(""):tick():tick():set("rain", true):tick()
    assert.same({ "Buy" }, cook:set("rain", false):timeline(1))
  end)

  describe("with resume", function()
    it("enters the interrupted step afresh", function()
      local cook = errand('resume="true"'):tick():tick():set("rain", true):tick():tick()
      assert.same({ "Shelter exit", "Carry execute", "Carry update" }, cook:set("rain", false):tick().lastTick)
    end)

    it("forgets its place when it fails", function()
      local cook = errand('resume="true"'):tick():tick():set("rain", true):tick()
      assert.same({ "failure", "Buy" }, cook:set("rain", false):answer("Carry", "failure"):timeline(2))
    end)

    it("forgets its place on reset", function()
      local cook = errand('resume="true"'):tick():tick()
      cook.agent:reset()
      assert.same({ "Buy" }, cook:timeline(1))
    end)

    it("comes back to a step that started in the tick that a Timeout struck", function()
      local unit = scenario(
        [[<Timeout seconds="0.25">
        <Sequence resume="true"><Action behavior="Aim"/><Action behavior="Fire"/></Sequence>
      </Timeout>]],
        { results = { Aim = { "running", "success" } } }
      )
      assert.same({ "Aim", "failure", "Fire" }, unit:timeline(3))
    end)
  end)
end)
