local scenario = require("spec.support.scenario")

local GUARD = [[<Priority>
  <Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
  <Action behavior="Patrol"/>
</Priority>]]

describe("Priority", function()
  it("stops patrolling before it starts to flee", function()
    local guard = scenario(GUARD, { variables = "float hp = 100" }):tick()
    guard:set("hp", 5):tick()
    assert.same({ "Patrol exit", "Flee execute", "Flee update" }, guard.lastTick)
    assert.equal("interrupted", guard.exits.Patrol)
  end)

  it("falls back in the tick that the higher branch fails", function()
    local guard = scenario(GUARD, { variables = "float hp = 5" }):tick()
    guard:answer("Flee", "failure"):tick()
    assert.same({ "Flee update", "Flee exit", "Patrol execute", "Patrol update" }, guard.lastTick)
  end)

  it("restarts the lower branch on every tick while a higher action fails at once", function()
    local guard = scenario(GUARD, { variables = "float hp = 5", results = { Flee = "failure" } }):tick():tick()
    local calls = { "Patrol exit", "Flee execute", "Flee update", "Flee exit", "Patrol execute", "Patrol update" }
    assert.same(calls, guard.lastTick)
  end)

  it("keeps the lower branch's timer while higher branches fail without an action", function()
    local unit = scenario([[<Priority>
      <Sequence><Check expression="true"/><Check expression="false"/></Sequence>
      <Wait seconds="0.5"/>
    </Priority>]])
    assert.same({ "running", "running", "success" }, unit:statuses(3))
  end)

  it("interrupts the lower branch when a higher one succeeds without an action", function()
    local unit = scenario('<Priority><Check expression="done"/><Action behavior="Dig"/></Priority>', {
      variables = "bool done",
    }):tick()
    unit:set("done", true):tick()
    assert.same({ "Dig exit" }, unit.lastTick)
    assert.equal("success", unit.status)
  end)

  it("interrupts the running branch of an outer Priority from deep inside another", function()
    local unit = scenario(
      [[<Priority>
      <Priority><Check expression="false"/><Condition expression="alarm"><Action behavior="Hide"/></Condition></Priority>
      <Parallel><Action behavior="Walk"/><Action behavior="Sing"/></Parallel>
    </Priority>]],
      { variables = "bool alarm" }
    ):tick()
    unit:set("alarm", true):tick()
    assert.same({ "Walk exit", "Sing exit", "Hide execute", "Hide update" }, unit.lastTick)
  end)

  it("fails when every child does", function()
    local unit = scenario('<Priority><Check expression="false"/><Check expression="1 > 2"/></Priority>')
    assert.equal("failure", unit:tick().status)
  end)

  it("is also written SequenceNode, with ConditionNode and ActionNode", function()
    local nodes = GUARD:gsub("Priority", "SequenceNode"):gsub("Condition", "%0Node"):gsub("Action", "%0Node")
    local guard = scenario(nodes, { variables = "float hp = 100" })
    assert.same({ "Patrol" }, guard:timeline(1))
    assert.same({ "Flee" }, guard:set("hp", 1):timeline(1))
  end)
end)
