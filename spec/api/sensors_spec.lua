local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

-- A lookout whose sensor counts its calls in `owner.reads` and reports `owner.sight`.
local function lookout(nodes, attributes, options)
  options = options or {}
  options.declarations = ('<Variable name="sight" sensor="Look" %s/>'):format(attributes)
  options.load = {
    sensors = {
      Look = function(owner, board)
        owner.reads, owner.board = (owner.reads or 0) + 1, board
        return owner.sight
      end,
    },
  }
  return scenario(nodes, options)
end

describe("a sensor", function()
  it("gets the owner and the blackboard, and leaves its value there", function()
    local unit = lookout('<Check expression="sight > 2"/>', 'type="int"')
    unit.owner.sight = 3
    assert.equal("success", unit:tick().status)
    assert.equal(unit.blackboard, unit.owner.board)
    assert.equal(3, unit.blackboard.sight)
  end)

  it("is read once a tick however many expressions need it, also when dt is 0", function()
    local unit = lookout(
      [[<Sequence>
      <Check expression="sight and sight"/><Action behavior="Shout" at="{sight}"/><Check expression="sight"/>
    </Sequence>]],
      'type="bool"',
      { results = { Shout = "success" } }
    )
    unit.owner.sight = true
    assert.equal(2, unit:tick(0):tick(0).owner.reads)
  end)

  it("is not read by an expression that stops early, a branch not reached, or the game", function()
    local unit = lookout(
      [[<Priority>
      <Check expression="awake and sight"/><Check expression="not awake or sight"/><Check expression="sight"/>
    </Priority>]],
      'type="bool"',
      { variables = "bool awake" }
    )
    assert.is_false(unit:tick().blackboard.sight)
    assert.is_nil(unit.owner.reads)
  end)

  it("keeps its value until the interval has passed", function()
    local unit =
      lookout('<Condition expression="not sight"><Action behavior="Doze"/></Condition>', 'type="bool" interval="0.75"')
    unit.owner.sight = false
    unit:tick().owner.sight = true
    assert.same({ "Doze", "Doze", "failure" }, unit:timeline(3))
    assert.equal(2, unit.owner.reads)
  end)

  it("has its own timer in each agent", function()
    local unit, other = lookout('<Check expression="sight"/>', 'type="bool" interval="10"'), { sight = true }
    unit.owner.sight = false
    assert.equal("failure", unit:tick().status)
    assert.equal("success", unit.tree:spawn(other):tick(0))
  end)

  it("may give strings, objects and nil", function()
    local unit = lookout([[<Check expression="sight == 'ship'"/>]], 'type="string"')
    unit.owner.sight = "ship"
    assert.equal("success", unit:tick().status)

    unit = lookout('<Set variable="target" value="sight"/>', 'type="object"', { variables = "object target" })
    unit.owner.sight = io.stdout
    assert.equal(io.stdout, unit:tick().blackboard.target)
    unit.owner.sight = nil
    assert.is_nil(unit:tick().blackboard.target)
  end)

  it("serves scores and times", function()
    local unit = lookout(
      '<Utility><Wait score="1" seconds="9"/><Wait score="sight" seconds="sight - 2"/></Utility>',
      'type="float"'
    )
    unit.owner.sight = 2
    assert.equal("success", unit:tick().status)
    assert.equal(1, unit.owner.reads)
  end)

  it("does not make the expression that needs it roll its dice twice", function()
    local roll = '<Set variable="roll" value="random() + sight + random()"/>'
    local sensed = lookout(roll, 'type="float"', { variables = "float roll" })
    sensed.owner.sight = 0
    local plain = scenario(roll, { variables = "float roll, float sight" })
    assert.equal(plain:tick().blackboard.roll, sensed:tick().blackboard.roll)
  end)

  it("may write other variables, which the rest of the expression sees", function()
    local function spot(_, board)
      board.distance = 4
      return true
    end
    local unit = scenario('<Check expression="spotted and distance == 4"/>', {
      variables = "float distance",
      declarations = '<Variable name="spotted" type="bool" sensor="Spot"/>',
      load = { sensors = { Spot = spot } },
    })
    assert.equal("success", unit:tick().status)
  end)

  it("is named, with the node and its line, when it gives the wrong type", function()
    for _, value in ipairs({ 1.5, "2", true }) do
      local unit = lookout('\n\n<Check expression="sight > 2"/>', 'type="int"')
      unit.owner.sight = value
      expect.raises(function() unit:tick() end, "unit.xml:3", "Check", "Look", "sight", "int")
    end
    expect.raises(function() lookout('<Check expression="sight"/>', 'type="bool"'):tick() end, "Look", "nil")
  end)

  for name, asker in pairs({ Check = "%s", ["Check below a decorator"] = "<Invert><Invert>%s</Invert></Invert>" }) do
    it(
      "that goes wrong in a higher " .. name .. " is named with its node, and the actions exit in file order",
      function()
        local nodes = '<Parallel><Action behavior="A"/><Priority>\n%s\n<Action behavior="B"/></Priority></Parallel>'
        local unit = lookout(nodes:format(asker:format('<Check expression="sight"/>')), 'type="bool"')
        unit.owner.sight = false
        unit:tick():tick()
        unit.owner.sight = "far"
        unit:during(function()
          expect.raises(function() unit.agent:tick(0.25) end, "unit.xml:2", "<Check>", "Look")
        end)
        assert.same({ "A update", "A exit", "B exit" }, unit.lastTick)
      end
    )
  end

  it("is asked again, whatever its interval, after a reading that went wrong", function()
    local unit = lookout('<Check expression="sight"/>', 'type="bool" interval="10"')
    assert.has_error(function() unit:tick() end)
    unit.owner.sight = true
    assert.equal("success", unit:tick().status)
  end)

  it("has to exist on load", function()
    expect.raises(
      function()
        scenario('<Check expression="near"/>', {
          declarations = '<Variable name="near" type="bool" sensor="IsNeer"/>',
          load = { sensors = { IsNear = print } },
        })
      end,
      "unit.xml:1:",
      "IsNeer",
      "`IsNear`"
    )
  end)
end)

describe("a sensor with `stagger`", function()
  -- The ticks, after the first, in which the sensor is called.
  local function looks(seed)
    local found, tick = {}, 0
    local unit = scenario('<WaitUntil expression="sees"/>', {
      declarations = '<Variable name="sees" type="bool" sensor="Sees" interval="1" stagger="true"/>',
      load = {
        sensors = {
          Sees = function()
            found[#found + 1] = tick
            return false
          end,
        },
      },
      spawn = { seed = seed },
    })
    for number = 0, 8 do
      tick = number
      unit:tick().agent:restore(unit.agent:save())
    end
    return found
  end

  it("has only its first interval shortened, by a share that follows from the seed", function()
    local seconds = {}
    for seed = 1, 30 do
      local found = looks(seed)
      assert.same({ 0, found[2], found[2] + 4 }, found)
      assert.same(found, looks(seed))
      seconds[found[2]] = true
    end
    assert.same({ true, true, true, true }, seconds)
  end)
end)
