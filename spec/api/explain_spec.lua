local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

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

local NOISE = '<Event name="noise" keep="1"><Field name="at" type="object"/><Field name="loud" type="float"/></Event>'

local function reasons(unit)
  local found = {}
  for index, node in ipairs(unit.agent:inspect()) do
    found[index] = node.reason or "-"
  end
  return found
end

describe("the reason", function()
  it("of each node that a Commit holds is that commitment, and not a test that it skipped", function()
    local unit = scenario(
      [[<Priority>
      <Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
      <Condition expression="near"><Utility>
        <Action behavior="Taunt" score="100 - hp"/>
        <On event="noise" restart="true" score="1"><Commit unless="stunned"><Action behavior="Swing"/></Commit></On>
      </Utility></Condition>
    </Priority>]],
      { variables = "float hp = 100, bool near = true, bool stunned", root = NOISE }
    )
    unit.agent:send("noise")
    unit:tick():set("hp", 5):set("near", false):tick()
    local held = "committed to Swing"
    local took = "took the event noise: at is nil, loud is 0; " .. held
    assert.same({ held, "-", "-", held, held, "-", took, "stunned is false; " .. held, "-" }, reasons(unit))
    assert.does_not.match("Flee", unit.agent:explain())
    expect.contains(unit:set("stunned", true):tick().agent:explain(), "hp less 30 is true: hp is 5")
  end)

  it("of a commitment is given under its own action, and not under one beside it", function()
    local nodes =
      '<Priority><Race><Action behavior="Watch"/><Commit><Action behavior="Swing"/></Commit></Race></Priority>'
    local text = scenario(nodes):tick():tick().agent:explain()
    assert.matches("^Running Watch[^\n]*\nRunning Swing[^\n]*\n  committed to Swing$", text)
  end)

  it("is tested again for the branches after a commitment that fails", function()
    local unit = scenario(
      [[<Priority>
      <Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
      <Commit><Action behavior="Swing"/></Commit>
      <Condition expression="hp > 50"><Action behavior="Chase"/></Condition>
      <Action behavior="Rest"/>
    </Priority>]],
      { variables = "float hp = 100" }
    )
    local text = unit:tick():set("hp", 5):answer("Swing", "failure"):tick().agent:explain()
    expect.contains(text, "Running Rest", "Swing failed", "hp > 50 is false: hp is 5")
    assert.does_not.match("Flee", text)
    assert.does_not.match("committed", text)
  end)

  it("of a Slot says how full it is", function()
    local unit = scenario('<Slot name="melee" count="2"><Action behavior="Strike"/></Slot>'):tick()
    local second, third = unit.tree:spawn({}), unit.tree:spawn({})
    second:tick(1)
    third:tick(1)
    expect.contains(third:explain(), "Not Strike: the melee slot is full: 2 of 2")
    expect.contains(second:explain(), "it has a place in the melee slot")
  end)

  it("has each call as it is written, and each constant, and calls nothing", function()
    local calls = 0
    local function distance()
      calls = calls + 1
      return 42
    end
    local unit = scenario('<Check expression="distance(enemy) less reach"/>', {
      variables = "object enemy",
      declarations = '<Constant name="reach" type="float" value="5"/>',
      root = '<Function name="distance" takes="object" type="float"/>',
      load = { functions = { distance = distance } },
    })
    expect.contains(unit:set("enemy", {}):tick().agent:explain(), "distance(enemy) is 42, reach is 5")
    assert.equal(1, calls)
  end)

  it("of an On has the event that it took or passed over, and explain lists those that wait", function()
    local unit = scenario('<On event="noise" when="noise.loud > 0.5"><Action behavior="Look"/></On>', { root = NOISE })
    assert.equal("no noise event was waiting", reasons(unit:tick())[1])
    unit.agent:send("noise", { loud = 0.25 })
    assert.equal(
      "noise.loud > 0.5 is false: noise.loud is 0.25; the one noise event was passed over",
      reasons(unit:tick())[1]
    )
    unit.agent:send("noise", { loud = 0.75, at = { name = "gate" } })
    unit.agent:send("noise", { loud = 0.125 })
    assert.equal("took the event noise: at is gate, loud is 0.75", reasons(unit:tick())[1])
    expect.contains(unit.agent:explain(), "Waiting event noise, 2 times; the newest: at is nil, loud is 0.125")
  end)

  it("of a ForEach, an Every and a shared Cooldown says how far each is", function()
    local unit = scenario(
      [[<Parallel success="1">
      <ForEach in="stops" as="stop"><Action behavior="Walk"/></ForEach>
      <Every seconds="2"><Action behavior="Blink"/></Every>
      <Cooldown seconds="3" name="shout" shared="true" after="start"><Action behavior="Shout"/></Cooldown>
    </Parallel>]],
      { variables = "object stops, int stop", results = { Blink = "success" } }
    )
    local found = reasons(unit:set("stops", { 7, 8 }):tick():tick(0.5))
    assert.same(
      { "at item 1", "the next round is in 1.5 s", "cooling for 2.5 s more, with all who share it" },
      { found[2], found[4], found[6] }
    )
  end)

  it("of a chosen subtree is the name, and the one that was left is not reported", function()
    local unit = scenario('<SubTree template="{job}" among="Mine Haul"/>', {
      variables = "string job = Mine",
      root = xml.template("Mine", '<Action behavior="Dig"/>') .. xml.template("Haul", '<Action behavior="Carry"/>'),
    })
    local nodes = unit:tick():set("job", "Haul"):tick().agent:inspect()
    assert.equal("job is 'Haul'", nodes[1].reason)
    for _, node in ipairs(nodes) do
      assert.is_true(node.text ~= "Dig" or node.status == nil)
    end
    assert.equal("no template is named: job is ''", reasons(unit:set("job", ""):tick())[1])
  end)
end)
