local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local function spy(attributes, declared, variables)
  local function remember(run, owner) owner.params = run.params end
  return scenario("<Action behavior='Cast' " .. attributes .. "/>", {
    variables = variables,
    hooks = { Cast = { parameters = declared, Update = remember } },
  })
end

local function paramsOf(...) return spy(...):tick().owner.params end

describe("an action's parameters", function()
  it("are numbers and booleans where they read as such, else strings", function()
    local params = paramsOf('a="3" b="-0.5" c="1e3" d="TRUE" e="false" f="3 men" g="" h="nil" i="nan" Case="x"')
    assert.same(
      { a = 3, b = -0.5, c = 1000, d = true, e = false, f = "3 men", g = "", h = "nil", i = "nan", Case = "x" },
      params
    )
    assert.equal("3", tostring(params.a))
  end)

  it(
    "never include label, id, disabled or a name that begins with _",
    function() assert.same({ power = 1 }, paramsOf('label="a" id="b" disabled="false" _note="c" power="1"')) end
  )

  it("take expressions of every type in braces", function()
    local variables = "int mana = 6, string spell = frost, object foe"
    local unit = spy('cost="{mana * 2}" rich="{mana > 5}" spell="{spell}" at="{foe}"', nil, variables)
    assert.same({ cost = 12, rich = true, spell = "frost" }, unit:tick().owner.params)
    unit.agent:reset()
    assert.equal(io.stdout, unit:set("foe", io.stdout):tick().owner.params.at)
  end)

  it("are evaluated once for each run", function()
    local unit = spy('cost="{mana}"', nil, "int mana = 6"):tick():set("mana", 1):tick()
    assert.equal(6, unit.owner.params.cost)
    unit.agent:reset()
    assert.equal(1, unit:tick().owner.params.cost)
  end)

  it("are evaluated before the displaced action's Exit can change them", function()
    local target
    local unit = scenario(
      [[<Priority>
      <Condition expression="foe != nil"><Action behavior="Chase" target="{foe}"/></Condition><Action behavior="Scan"/>
    </Priority>]],
      {
        variables = "object foe",
        hooks = {
          Scan = { Exit = function(run) run.blackboard.foe = nil end },
          Chase = { Execute = function(run) target = run.params.target end },
        },
      }
    )
    unit:tick():set("foe", "wolf"):tick()
    assert.equal("wolf", target)
  end)

  it("cannot be changed by one run for another", function()
    for _, attributes in ipairs({ 'power="1"', "" }) do
      local unit, other = spy(attributes):tick(), {}
      pcall(function() unit.owner.params.power = 99 end)
      unit.tree:spawn(other):tick(0)
      assert.is_not.equal(99, other.params.power)
    end
  end)

  it("are converted to their declared types", function()
    local params = paramsOf('code="007" flag="true" count="2"', { code = "string", flag = "string", count = "float" })
    assert.same({ code = "007", flag = "true", count = 2 }, params)
  end)

  it("are checked against their declared types on load", function()
    expect.raises(function() spy('count="2.5"', { count = "int" }) end, "unit.xml:1:", "count", "int")
    expect.raises(function() spy('loud="yes"', { loud = "bool" }) end, "unit.xml:1:", "loud", "bool")
    expect.raises(function() spy('count="{1 > 0}"', { count = "int" }) end, "unit.xml:1:", "count", "int")
    expect.raises(function() spy('cuont="2"', { count = "int" }) end, "unit.xml:1:", "cuont", "`count`")
    expect.raises(function() spy('count="2"', { count = "integer" }) end, "Cast", "count", "integer")
  end)

  it("are refused on load when the expression is broken", function()
    expect.raises(function() spy('cost="{manna}"', nil, "int mana") end, "unit.xml:1:", "manna", "`mana`")
  end)
end)
