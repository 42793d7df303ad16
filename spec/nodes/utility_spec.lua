local scenario = require("spec.support.scenario")

local function villager(attributes, variables)
  return scenario(
    ([[<Utility %s>
    <Action behavior="Eat" score="hunger"/>
    <Action behavior="Sleep" score="fatigue"/>
    <Action behavior="Work" score="5"/>
  </Utility>]]):format(attributes),
    { variables = variables or "float hunger, float fatigue" }
  )
end

describe("Utility", function()
  it("leaves the running action before it starts one that scores higher", function()
    local unit = villager(""):tick():set("fatigue", 6):tick()
    assert.same({ "Work exit", "Sleep execute", "Sleep update" }, unit.lastTick)
  end)

  it(
    "settles a tie by file order",
    function() assert.same({ "Eat" }, villager("", "float hunger = 5, float fatigue = 5"):timeline(1)) end
  )

  it("tries the next best when the best fails, negative scores included", function()
    local unit = villager("", "float hunger = -2, float fatigue = -1"):answer("Work", "failure")
    assert.same({ "Sleep" }, unit:timeline(1))
  end)

  it("adds the inertia to the running child only", function()
    local unit = villager('inertia="2"'):tick()
    assert.same({ "Work" }, unit:set("hunger", 6.5):timeline(1))
    assert.same({ "Eat" }, unit:set("hunger", 7.5):timeline(1))
    assert.same({ "Eat" }, unit:set("hunger", 3.5):timeline(1))
  end)

  it("gives no inertia to a child that has ended", function()
    local unit = villager('inertia="9"'):answer("Work", "success"):tick()
    assert.same({ "Eat" }, unit:set("hunger", 6):timeline(1))
  end)

  it("is not disturbed by a better branch whose guard is false", function()
    local unit = scenario([[<Utility>
      <Action behavior="Work" score="1"/>
      <Condition score="9" expression="false"><Action behavior="Rest"/></Condition>
    </Utility>]])
      :tick()
      :tick()
    assert.same({ "Work update" }, unit.lastTick)
  end)
end)
