local scenario = require("spec.support.scenario")

local function archer(result)
  return scenario(
    [[<Priority>
    <Condition expression="stunned"><Action behavior="Reel"/></Condition>
    <Cooldown seconds="0.75"><Action behavior="Shoot"/></Cooldown>
  </Priority>]],
    { variables = "bool stunned", results = { Shoot = result } }
  )
end

describe("Cooldown", function()
  it(
    "fails for its time after a success",
    function() assert.same({ "success", "failure", "failure", "success", "failure" }, archer("success"):statuses(5)) end
  )

  it("counts from the child's end, not its start", function()
    local timeline = archer({ [3] = "success" }):timeline(6)
    assert.same({ "Shoot", "Shoot", "success", "failure", "failure", "Shoot" }, timeline)
  end)

  it(
    "cools after a child that ran and then failed",
    function()
      assert.same({ "Shoot", "failure", "failure", "failure", "Shoot" }, archer({ [2] = "failure" }):timeline(5))
    end
  )

  it(
    "does not cool after a child that fails at once",
    function() assert.same({ "Shoot execute", "Shoot update", "Shoot exit" }, archer("failure"):tick():tick().lastTick) end
  )

  it("cools from the tick of an interruption", function()
    local unit = archer():tick():set("stunned", true):tick()
    assert.same({ "failure", "failure", "Shoot" }, unit:set("stunned", false):timeline(3))
  end)

  it("is each agent's own, and reset clears it", function()
    local unit = archer("success"):tick()
    assert.equal("success", unit.tree:spawn({}):tick(0))
    unit.agent:reset()
    assert.equal("success", unit:tick(0).status)
  end)

  it("is cleared by a reset that interrupts its child", function()
    local unit = archer():tick()
    unit.agent:reset()
    assert.same({ "Shoot" }, unit:timeline(1))
  end)
end)

describe("Limit", function()
  local function healer(count, result)
    return scenario(('<Limit count="%s"><Action behavior="Drink"/></Limit>'):format(count), {
      results = { Drink = result },
      variables = "int potions = 1",
    })
  end

  it("fails for good, without entering the child, after that many successes", function()
    local unit = healer("2", "success")
    assert.same({ "success", "success", "failure", "failure" }, unit:statuses(4))
    assert.same({}, unit.lastTick)
  end)

  it(
    "does not count failures",
    function() assert.equal("success", healer("1", "failure"):tick():tick():answer("Drink", "success"):tick().status) end
  )

  it("reads its count on each entry", function()
    local unit = healer("potions", "success"):tick():tick()
    assert.same({ "success", "failure" }, unit:set("potions", 2):statuses(2))
  end)

  it("starts counting again after reset", function()
    local unit = healer("1", "success"):tick()
    unit.agent:reset()
    assert.equal("success", unit:tick().status)
  end)
end)
