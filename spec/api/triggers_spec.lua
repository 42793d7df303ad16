local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local FLINCH = [[<Priority>
  <Sequence><Check expression="hurt"/><Action behavior="Flinch"/></Sequence>
  <Action behavior="Idle"/>
</Priority>]]

describe("a trigger", function()
  it("starts a branch that outlasts it", function()
    local unit = scenario(FLINCH, { variables = "trigger hurt" }):tick():set("hurt", true)
    assert.same({ "Flinch", "Flinch" }, unit:timeline(2))
    assert.is_false(unit.blackboard.hurt)
  end)

  it("is true for every expression of one tick, also after a callback", function()
    local unit =
      scenario('<Sequence><Check expression="hurt"/><Action behavior="Yelp"/><Check expression="hurt"/></Sequence>', {
        variables = "trigger hurt",
        results = { Yelp = "success" },
      })
    assert.same({ "success", "failure" }, unit:set("hurt", true):statuses(2))
  end)

  it("is spent by a tick that does not look at it", function()
    local unit = scenario('<Sequence><Wait seconds="0.5"/><Check expression="hurt"/></Sequence>', {
      variables = "trigger hurt",
    }):tick()
    assert.same({ "running", "failure" }, unit:set("hurt", true):statuses(2))
  end)

  it("counts for this tick when the update function raises it", function()
    local unit =
      scenario(FLINCH, { variables = "trigger hurt", load = { update = function(_, board) board.hurt = true end } })
    assert.same({ "Flinch" }, unit:timeline(1))
  end)

  it("counts for the next tick when an action or a Set raises it", function()
    for _, raise in ipairs({ '<Action behavior="Pinch"/>', '<Set variable="hurt" value="true"/>' }) do
      local nodes =
        '<Sequence><AlwaysSucceed><Limit count="1">%s</Limit></AlwaysSucceed><Check expression="hurt"/></Sequence>'
      local unit = scenario(nodes:format(raise), {
        variables = "trigger hurt",
        actions = { Pinch = function(_, _, run) run.blackboard:set("hurt", true) end },
      })
      assert.same({ "failure", "success", "failure" }, unit:statuses(3))
    end
  end)

  it("takes only booleans", function()
    local unit = scenario(FLINCH, { variables = "trigger hurt" })
    expect.raises(function() unit.blackboard:set("hurt", 1) end, "hurt")
    expect.raises(function() unit:set("hurt", "yes"):tick() end, "hurt")
  end)

  it("gets a warning in a Condition, and none in a Check", function()
    local tree =
      scenario('<Condition expression="hurt"><Wait seconds="1"/></Condition>', { variables = "trigger hurt" }).tree
    expect.contains(tree.warnings[1], "unit.xml:1:", "hurt", "Check")
    assert.same({}, scenario(FLINCH, { variables = "trigger hurt" }).tree.warnings)
  end)

  it("cannot be shared", function()
    local root = '<BlackBoard race="Elf"><Variable name="hurt" type="trigger"/></BlackBoard>'
    expect.raises(function() scenario(FLINCH, { race = "Elf", root = root }) end, "hurt", "trigger", "shared")
    expect.raises(function() bt.Blackboard.new({}, { hurt = "trigger" }) end, "hurt", "trigger")
  end)
end)
