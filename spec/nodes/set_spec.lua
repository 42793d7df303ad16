local scenario = require("spec.support.scenario")

describe("Set", function()
  it("assigns every type, and later nodes see it in the same tick", function()
    local unit = scenario(
      [[<Sequence>
      <Set variable="count" value="count + 2"/><Set variable="ratio" value="count / 4"/>
      <Set variable="word" value="'ready'"/><Set variable="ok" value="word == 'ready' and ratio > 0"/>
      <Set variable="last" value="target"/><Set variable="target" value="nil"/>
      <Check expression="ok and last != nil and target == nil"/>
    </Sequence>]],
      { variables = "int count, float ratio, string word, bool ok, object target, object last" }
    )
    local enemy, board = {}, unit.blackboard
    assert.equal("success", unit:set("target", enemy):tick().status)
    assert.same({ 2, 0.5, "ready", true }, { board.count, board.ratio, board.word, board.ok })
    assert.equal(enemy, board.last)
    assert.is_nil(board.target)
  end)

  it("copies a string that only the game knows", function()
    local unit = scenario('<Set variable="heard" value="said"/>', { variables = "string heard, string said" })
    assert.equal("a\0b\255", unit:set("said", "a\0b\255"):tick().blackboard.heard)
  end)

  it("gives an int that prints as one on every Lua", function()
    local unit = scenario('<Set variable="count" value="floor(7 / 2)"/>', { variables = "int count" })
    assert.equal("3", tostring(unit:tick().blackboard.count))
  end)

  it("comes before the Exit of the action that its branch displaces", function()
    local seen
    local unit = scenario(
      [[<Priority>
      <Sequence><Check expression="alarm"/><Set variable="mode" value="'flight'"/><Action behavior="Flee"/></Sequence>
      <Action behavior="Graze"/>
    </Priority>]],
      {
        variables = "bool alarm, string mode = rest",
        hooks = { Graze = { Exit = function(run) seen = run.blackboard.mode end } },
      }
    )
    unit:tick():set("alarm", true):tick()
    assert.equal("flight", seen)
  end)

  it("runs on every tick in a higher branch that then fails", function()
    local unit = scenario(
      [[<Priority>
      <AlwaysFail><Set variable="ticks" value="ticks + 1"/></AlwaysFail><Action behavior="Graze"/>
    </Priority>]],
      { variables = "int ticks" }
    )
    assert.same({ "Graze update" }, unit:tick():tick():tick().lastTick)
    assert.equal(3, unit.blackboard.ticks)
  end)
end)
