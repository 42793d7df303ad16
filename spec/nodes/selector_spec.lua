local scenario = require("spec.support.scenario")

local MEAL = [[<Selector>
  <Condition expression="hasBread"><Action behavior="Eat"/></Condition>
  <Action behavior="Hunt"/>
  <Action behavior="Beg"/>
</Selector>]]

describe("Selector", function()
  it("stays with its running child when an earlier one becomes possible", function()
    local unit = scenario(MEAL, { variables = "bool hasBread" }):tick()
    assert.same({ "Hunt update" }, unit:set("hasBread", true):tick().lastTick)
  end)

  it("goes forward, not back, when that child fails", function()
    local unit = scenario(MEAL, { variables = "bool hasBread" }):tick()
    unit:set("hasBread", true):answer("Hunt", "failure"):tick()
    assert.same({ "Hunt update", "Hunt exit", "Beg execute", "Beg update" }, unit.lastTick)
  end)

  it("starts from the first child after it has ended", function()
    local unit = scenario(MEAL, { variables = "bool hasBread", results = { Hunt = { "running", "success" } } }):tick()
    assert.same({ "success", "Eat" }, unit:set("hasBread", true):timeline(2))
  end)

  it("fails with its last child", function()
    local unit = scenario(MEAL, { variables = "bool hasBread", results = { Hunt = "failure", Beg = "failure" } })
    assert.equal("failure", unit:tick().status)
  end)
end)
