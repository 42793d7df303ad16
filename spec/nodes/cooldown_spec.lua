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

describe("Cooldown with `after`", function()
  local function timeline(after, result, count)
    local nodes = ('<Cooldown seconds="0.75" after="%s"><Action behavior="Shoot"/></Cooldown>'):format(after)
    return table.concat(scenario(nodes, { results = { Shoot = result } }):timeline(count), " ")
  end

  it("`start` counts from the child's start, unless it fails at once", function()
    assert.equal("Shoot success failure Shoot", timeline("start", { [2] = "success" }, 4))
    assert.equal("success failure failure success", timeline("start", "success", 4))
    assert.equal("Shoot failure failure Shoot", timeline("start", { [2] = "failure" }, 4))
  end)

  it("`failure` cools after no success", function()
    assert.equal("Shoot success Shoot", timeline("failure", { [2] = "success" }, 3))
    assert.equal("Shoot failure failure failure Shoot", timeline("failure", { [2] = "failure" }, 5))
  end)

  it("`failure` and `any` cool after a child that fails at once, and `start` does not", function()
    for after, calls in pairs({ failure = 0, any = 0, start = 3 }) do
      local nodes = ('<Cooldown seconds="1" after="%s"><Action behavior="Shoot"/></Cooldown>'):format(after)
      assert.equal(calls, #scenario(nodes, { results = { Shoot = "failure" } }):tick():tick().lastTick)
    end
  end)

  it("only `any` counts from an interruption", function()
    for after, doing in pairs({ any = "failure", failure = "Shoot", start = "Shoot" }) do
      local nodes =
        '<Condition expression="armed"><Cooldown seconds="0.5" after="%s"><Action behavior="Shoot"/></Cooldown></Condition>'
      local unit = scenario(nodes:format(after), { variables = "bool armed = true" }):tick():set("armed", false):tick()
      assert.same({ doing }, unit:set("armed", true):timeline(1))
    end
  end)
end)

describe("Cooldowns of one name", function()
  local BOTH = [[<Parallel>
    <Cooldown seconds="1" name="cast"><Action behavior="Fire"/></Cooldown>
    <Cooldown seconds="0.25" name="cast"><Action behavior="Ice"/></Cooldown>
  </Parallel>]]

  it("cool until the latest time that any has set, also through a save, until a reset", function()
    local unit = scenario(BOTH, { results = { Fire = { [2] = "success" }, Ice = { [2] = "success" } } }):tick():tick()
    unit.agent:restore(unit.agent:save())
    assert.same({ "failure", "failure", "failure", "Fire Ice" }, unit:timeline(4))
    unit:tick().agent:reset()
    assert.same({ "Fire Ice" }, unit:timeline(1))
  end)

  local function throws(agents, frames)
    local count = 0
    for frame = 1, frames do
      for _, agent in ipairs(agents(frame)) do
        count = count + (agent:tick(0.25) == "success" and 1 or 0)
      end
    end
    return count
  end

  local function squad()
    local nodes = '<Cooldown seconds="1" name="bomb" shared="true"><Action behavior="Throw"/></Cooldown>'
    return scenario(nodes, { results = { Throw = "success" } }).tree
  end

  it("if shared, run no faster with more agents, nor when one is spawned in each frame", function()
    local tree, agents = squad(), {}
    assert.equal(
      10,
      throws(function(frame)
        agents[frame] = tree:spawn({})
        return agents
      end, 40)
    )
  end)

  it("if shared, go on for an agent that was left out for a long time", function()
    local tree = squad()
    local first, second = tree:spawn({}), tree:spawn({})
    assert.equal(10, throws(function(frame) return { (frame == 1 or frame > 21) and second or first } end, 40))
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
