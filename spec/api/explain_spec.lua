local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local function soldier()
  return scenario(
    [[<Priority>
    <Condition expression="hp &lt; 30"><Action behavior="Flee"/></Condition>
    <Condition expression="armed and sees"><Cooldown seconds="1"><Action behavior="Shoot"/></Cooldown></Condition>
    <Action behavior="Patrol"/>
    <Action behavior="Sleep"/>
  </Priority>]],
    {
      variables = "float hp = 42.5, bool armed",
      declarations = '<Variable name="sees" type="bool" sensor="Sees"/>',
      results = { Shoot = "success" },
      load = {
        sensors = {
          Sees = function(owner)
            owner.looks = (owner.looks or 0) + 1
            return true
          end,
        },
      },
    }
  )
end

describe("explain", function()
  it("says what runs and why each higher branch does not, and leaves out the lower ones", function()
    local text = soldier():tick().agent:explain()
    expect.contains(text, "Patrol", "hp < 30 is false: hp is 42.5", "armed is false")
    assert.does_not.match("Sleep", text)
  end)

  it("says since when", function() expect.contains(soldier():tick(10):tick(1):tick(0.5).agent:explain(), "1.5 s") end)

  it(
    "says how long a cooldown has left",
    function() expect.contains(soldier():set("armed", true):tick():tick(0.2).agent:explain(), "cooling for 0.8 s more") end
  )

  it("gives the values that decided, not later ones", function()
    local unit = soldier():tick():set("hp", 1)
    expect.contains(unit.agent:explain(), "hp is 42.5")
  end)

  it("names the string that a test saw, though an action changed it before the tick read on", function()
    local unit = scenario(
      [[<Priority>
      <Condition expression="word == 'idle'"><Action behavior="Rest"/></Condition>
      <Action behavior="Talk"/>
      <Condition expression="hp > 0"><Action behavior="Walk"/></Condition>
    </Priority>]],
      {
        variables = "string word = lost, float hp = 1",
        results = { Talk = "failure" },
        hooks = { Talk = { Update = function(run) run.blackboard.word = "idle" end } },
      }
    )
    expect.contains(unit:tick().agent:explain(), "word == 'idle' is false: word is 'lost'")
  end)

  it("gives the newest values when the decision has stayed the same for long", function()
    local unit = soldier()
    for hp = 400, 100, -1 do
      unit:set("hp", hp):tick()
    end
    expect.contains(unit.agent:explain(), "hp is 100")
  end)

  it("gives the value that a guard saw, although an action has changed it since", function()
    local unit = scenario('<Priority><Check expression="gold > 5"/><Action behavior="Earn"/></Priority>', {
      variables = "int gold = 2",
      hooks = { Earn = { Update = function(run) run.blackboard.gold = 9 end } },
    })
    expect.contains(unit:tick().agent:explain(), "gold is 2")
  end)

  it("shows strings and objects", function()
    local unit =
      scenario([[<Priority><Check expression="mood == 'glad' or friend != nil"/><Wait seconds="1"/></Priority>]], {
        variables = "string mood, object friend",
      })
    expect.contains(unit:set("mood", "sour"):tick().agent:explain(), "sour", "friend is nil")
  end)

  it("calls no sensor, and reports none that was not read", function()
    local unit = soldier():tick()
    assert.does_not.match("sees is true", unit.agent:explain())
    assert.is_nil(unit.owner.looks)
  end)

  it("has an answer before the first tick, after a reset, a reload and destroy", function()
    local unit = soldier()
    assert.does_not.match("Patrol", unit.agent:explain())
    unit:tick().agent:reset()
    assert.does_not.match("running Patrol", unit.agent:explain())
    expect.contains(unit:tick():edit('<Action behavior="Sleep"/>'):tick().agent:explain(), "Sleep")
    unit.agent:destroy()
    expect.contains(unit.agent:explain(), "destroyed")
  end)
end)

describe("inspect", function()
  it("lists the nodes in file order with what the last tick made of them", function()
    local seen = {}
    for index, node in ipairs(soldier():tick().agent:inspect()) do
      seen[index] = ("%s %s"):format(node.kind, tostring(node.status))
    end
    local flee, shoot = "Condition failure,Action nil", "Condition failure,Cooldown nil,Action nil"
    assert.equal(("Priority running,%s,%s,Action running,Action nil"):format(flee, shoot), table.concat(seen, ","))
  end)

  it("gives each node's reason and line", function()
    local unit = scenario(
      [[<Utility>
      <Condition expression="word == 'idle'" score="x * 2"><Action behavior="Rest"/></Condition>
      <Wait seconds="2" score="1"/>
    </Utility>]],
      { variables = "string word = lost, float x = 0.500001" }
    )
    local nodes = unit:tick().agent:inspect()
    assert.equal("word == 'idle' is false: word is 'lost'; score x * 2 is 1.000002: x is 0.500001", nodes[2].reason)
    assert.is_nil(nodes[3].reason)
    assert.equal("waiting for 2 s more; score 1", nodes[4].reason)
    assert.same(
      { 1, 1, 2 },
      { nodes[2].line - nodes[1].line, nodes[3].line - nodes[1].line, nodes[4].line - nodes[1].line }
    )
    expect.contains(unit.agent:explain(), ("(%s:%d)"):format(nodes[4].file, nodes[4].line))
  end)

  it("gives each node's text and depth", function()
    local nodes = soldier().agent:inspect()
    expect.contains(nodes[2].text, "hp < 30")
    assert.same({ 1, 2 }, { nodes[2].depth - nodes[1].depth, nodes[3].depth - nodes[1].depth })
  end)
end)
