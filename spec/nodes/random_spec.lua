local scenario = require("spec.support.scenario")

local function draws(nodes, options, count)
  local unit, order = scenario(nodes, options), {}
  for index = 1, count do
    order[index] = unit:tick().lastTick[1]:sub(1, 1)
  end
  return table.concat(order)
end

local COIN = '<Random><Action behavior="Heads"/><Action behavior="Tails"/></Random>'
local BOTH_END = { Heads = "success", Tails = "success" }

describe("Random", function()
  it("picks in proportion to the weights", function()
    local nodes = '<Random><Action behavior="Heads" weight="0.2"/><Action behavior="Tails" weight="bias"/></Random>'
    local _, heads = draws(nodes, { results = BOTH_END, variables = "float bias = 0.8" }, 2000):gsub("H", "")
    assert.near(400, heads, 70)
  end)

  it("stays with the running child", function()
    local timeline = scenario(COIN):timeline(20)
    assert.equal((timeline[1] .. " "):rep(20), table.concat(timeline, " ") .. " ")
  end)

  it("tries each other child once when its pick fails, but none of weight 0", function()
    local unit = scenario(
      [[<Random>
      <Action behavior="Left"/><Action behavior="Never" weight="0"/><Action behavior="Right" weight="1e-9"/>
    </Random>]],
      { results = { Left = "failure", Right = "failure" } }
    ):tick()
    assert.same({ Left = "failure", Right = "failure" }, unit.exits)
    assert.equal(6, #unit.lastTick)
    assert.equal("failure", unit.status)
  end)

  it("fails when every weight is 0", function()
    local unit = scenario('<Random><Action behavior="Left" weight="w"/></Random>', { variables = "int w" })
    assert.equal("failure", unit:tick().status)
  end)

  it("depends on the seed, and not on math.random", function()
    local function tosses(seed) return draws(COIN, { results = BOTH_END, spawn = { seed = seed } }, 64) end
    local first = tosses(7)
    math.randomseed(99)
    assert.equal(first, tosses(7))
    assert.is_not.equal(first, tosses(8))
  end)

  it("gives each agent of a tree its own luck by default, the same in every game", function()
    local function rolls()
      local tree = scenario('<Set variable="roll" value="random()"/>', { variables = "float roll" }).tree
      local one, two = tree:spawn({}), tree:spawn({})
      one:tick(0)
      two:tick(0)
      return { one.blackboard.roll, two.blackboard.roll }
    end
    assert.same(rolls(), rolls())
    assert.is_not.equal(rolls()[1], rolls()[2])
  end)
end)

describe("Random without repeats", function()
  local NODES = '<Random repeats="false"><Action behavior="Sing" weight="1000"/><Action behavior="Hum"/></Random>'

  it("puts the child that last succeeded last", function()
    local unit, firsts = scenario(NODES, { results = { Sing = "success", Hum = "success" } }), {}
    for tick = 1, 4 do
      firsts[tick] = unit:tick().lastTick[1]
    end
    assert.same({ "Sing execute", "Hum execute", "Sing execute", "Hum execute" }, firsts)
  end)

  it("counts a child that ran and was interrupted", function()
    local unit =
      scenario('<Condition expression="idle">' .. NODES .. "</Condition>", { variables = "bool idle = true" })
    assert.same({ "Hum" }, unit:tick():set("idle", false):tick():set("idle", true):timeline(1))
  end)

  it(
    "still comes to that child if the others fail",
    function()
      assert.same(
        { "success", "success" },
        scenario(NODES, { results = { Sing = "success", Hum = "failure" } }):statuses(2)
      )
    end
  )

  it("can be switched on and off by a reload in mid-run #native", function()
    local unit = scenario(NODES):tick()
    assert.same({ "Sing update" }, unit:edit((NODES:gsub("false", "true"))):tick().lastTick)
    assert.same({ "Sing update" }, unit:edit(NODES):tick().lastTick)
  end)
end)
