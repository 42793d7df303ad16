local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local NODES =
  '<Priority><Condition expression="hp less fleeAt"><Action behavior="Flee"/></Condition><Action behavior="Work"/></Priority>'

local function options(value)
  return { variables = "int hp = 40", declarations = ('<Constant name="fleeAt" type="int" value="%d"/>'):format(value) }
end

describe("a constant", function()
  it("reads like a variable, and is in the explanation #native", function()
    local unit = scenario(NODES, options(30)):tick()
    assert.same({ 30, 30 }, { unit.blackboard.fleeAt, unit.blackboard:get("fleeAt") })
    expect.contains(unit.agent:explain(), "fleeAt is 30")
  end)

  it("cannot be written or given at spawn", function()
    local unit = scenario(NODES, options(30))
    expect.raises(function() unit.blackboard.fleeAt = 1 end, "constants_spec.lua", "`fleeAt` is a constant")
    expect.raises(function() unit.tree:spawn({}, { blackboard = { fleeAt = 1 } }) end, "`fleeAt` is a constant")
  end)

  it("reaches living agents by a reload, restarts nothing, and is in no save #native", function()
    local unit = scenario(NODES, options(30)):tick()
    local saved = unit.agent:save()
    assert.same({ "Work update" }, unit:edit(NODES, options(35)):tick().lastTick)
    unit:edit(NODES, options(50)).agent:restore(saved)
    assert.same({ "Flee" }, unit:timeline(1))
    assert.equal(50, unit.blackboard.fleeAt)
  end)

  it("takes the place of a variable of its name after a reload #native", function()
    local unit = scenario(NODES, { variables = "int hp = 40, int fleeAt = 1" }):tick()
    assert.equal(50, unit:edit(NODES, options(50)):tick().blackboard.fleeAt)
  end)
end)

describe("a string with `values`", function()
  local function guard(values, nodes)
    local declarations = ('<Variable name="level" type="string" values="%s"/>'):format(values)
    return scenario(
      nodes or "<Check expression=\"level == 'calm'\"/>",
      { variables = "string word", declarations = declarations }
    )
  end

  it("takes no other string from the game or from a Set", function()
    expect.raises(function() guard("calm alert").blackboard:set("level", "allert") end, "did you mean `alert`")
    expect.raises(function() guard("calm alert"):set("level", "angry"):tick() end, "unit.xml:1", "`level`", '"angry"')
    local setter = guard("calm alert", '<Set variable="level" value="word"/>')
    expect.raises(function() setter:set("word", "angry"):tick() end, "unit.xml:1", "`level`", '"angry"')
  end)

  it("goes back to its default if a reload removes the value that it has #native", function()
    local unit = guard("calm alert"):set("level", "alert")
    unit:edit("<Wait seconds='1'/>", guard("calm wary").options):tick()
    assert.equal("calm", unit.blackboard.level)
  end)
end)
