-- Ticks in which nothing changes take a shortcut. What ends a run of them has to find all as the traversal leaves it.
local scenario = require("spec.support.scenario")

describe("after steady ticks", function()
  it("a run that has had its Update in this tick is not handed over", function()
    local unit = scenario(
      '<Sequence><Race><Action behavior="Walk"/><Action behavior="Look"/></Race><Action behavior="Walk"/></Sequence>'
    )
    unit:tick():tick():tick()
    unit.results.Look = "success"
    assert.same(
      { "Walk update", "Look update", "Look exit", "Walk exit", "Walk execute", "Walk update" },
      unit:tick().lastTick
    )
  end)

  it("the earliest of several times is kept", function()
    local unit = scenario([[<Timeout seconds="9"><Parallel>
      <Sequence><Wait seconds="1"/><Action behavior="Late"/></Sequence>
      <Action behavior="Walk"/>
      <Wait seconds="5"/>
    </Parallel></Timeout>]])
    assert.same({ "Walk update" }, unit:tick():tick():tick():tick().lastTick)
    assert.same({ "Late execute", "Late update", "Walk update" }, unit:tick().lastTick)
  end)

  it("a clock that would overflow stops at the largest number", function()
    local unit =
      scenario('<Condition expression="hp &lt; 1"><Action behavior="Walk"/></Condition>', { variables = "float hp" })
    unit:tick():tick():tick()
    for _ = 1, 3 do
      assert.equal("running", unit.agent:tick(1e308))
    end
    assert.equal(1.7976931348623157e308, tonumber(unit.agent:save().progress:match('"clock":(.-),')))
  end)

  it("a Check that fails again is where its Sequence is shown to have stopped", function()
    local unit = scenario(
      '<Priority><Sequence><Check expression="hurt"/><Action behavior="Flee"/></Sequence><Action behavior="Work"/></Priority>',
      { variables = "bool hurt", results = { Flee = "failure" } }
    )
    unit:tick():tick():set("hurt", true):tick():set("hurt", false):tick():tick()
    local nodes = unit.agent:inspect()
    assert.same(
      { "failure", "failure", nil, "running" },
      { nodes[2].status, nodes[3].status, nodes[4].status, nodes[5].status }
    )
  end)
end)
