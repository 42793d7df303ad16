local scenario = require("spec.support.scenario")

describe("Condition", function()
  it("asks again on every tick, and interrupts its child without a last Update", function()
    local unit = scenario('<Condition expression="fuel > 0"><Action behavior="Drive"/></Condition>', {
      variables = "int fuel = 1",
    }):tick()
    assert.same({ "Drive exit" }, unit:set("fuel", 0):tick().lastTick)
    assert.same({ "failure", "interrupted" }, { unit.status, unit.exits.Drive })
  end)

  it("is asked again under a Sequence that stays with it", function()
    local unit = scenario(
      [[<Sequence>
      <Check expression="true"/><Condition expression="awake"><Action behavior="Read"/></Condition>
    </Sequence>]],
      { variables = "bool awake = true" }
    ):tick()
    assert.equal("failure", unit:set("awake", false):tick().status)
  end)

  it("passes its child's result on when it has no expression", function()
    local unit =
      scenario('<Condition><Action behavior="Try"/></Condition>', { results = { Try = { [2] = "failure" } } })
    assert.same({ "Try", "failure" }, unit:timeline(2))
  end)

  it("follows the clock with no write to the blackboard", function()
    local unit = scenario('<Condition expression="time() less 0.75"><Action behavior="Bask"/></Condition>')
    assert.same({ "Bask", "Bask", "failure" }, unit:timeline(3))
  end)
end)

describe("Check", function()
  it("succeeds or fails at once", function()
    local unit = scenario([[<Check expression="mood == 'calm'"/>]], { variables = "string mood = calm" })
    assert.equal("success", unit:tick().status)
    assert.equal("failure", unit:set("mood", "angry"):tick().status)
  end)

  it("is not asked again while a later step runs", function()
    local unit = scenario('<Sequence><Check expression="open"/><Action behavior="Enter"/></Sequence>', {
      variables = "bool open = true",
    }):tick()
    assert.same({ "Enter" }, unit:set("open", false):timeline(1))
  end)
end)
