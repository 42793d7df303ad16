local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local DECLARED =
  [[<Function name="far" takes="object" type="float"/><Function name="tag" takes="string int" type="string"/>
  <Function name="nearest" type="object"/><Function name="floor" takes="float" type="int"/>]]

local function unitWith(nodes, functions)
  return scenario(nodes, {
    root = DECLARED,
    variables = "object foe, object ally, string word = a, int n = 2, bool flag, trigger hit",
    declarations = '<Constant name="side" type="string" value="red"/>',
    load = { functions = functions },
  })
end

local function check(expression, functions) return unitWith('<Check expression="' .. expression .. '"/>', functions) end

describe("one of the game's functions", function()
  it("gets the owner and its arguments, each time it is evaluated and no more", function()
    local calls = {}
    local function tag(...)
      calls[#calls + 1] = { ... }
      return "b"
    end
    local unit = check("tag(tag(word, n + 1), n) == 'b' and tag(side, 7) != '' or tag('never', 0) == ''", { tag = tag })
    assert.equal("success", unit:tick().status)
    assert.same({ { unit.owner, "a", 3 }, { unit.owner, "b", 2 }, { unit.owner, "red", 7 } }, calls)
  end)

  it("gets an argument as it was, even if a later one writes it", function()
    local unit, got
    local function tag(_, word)
      got = word
      return word
    end
    local function floor()
      unit.blackboard.word = "changed"
      return 1
    end
    unit = check("tag(word, floor(0.5)) == ''", { tag = tag, floor = floor })
    unit:tick()
    assert.equal("a", got)
  end)

  it("may give an object to compare, store or pass on", function()
    local wolf = {}
    local unit = unitWith(
      [[<Sequence><Set variable="foe" value="if(flag, ally, nearest())"/>
      <Check expression="nearest() == foe and far(nearest()) == 4"/></Sequence>]],
      { nearest = function() return wolf end, far = function(_, it) return it == wolf and 4 or 0 end }
    )
    assert.equal("success", unit:tick().status)
    assert.equal(wolf, unit.blackboard.foe)
  end)

  it("is in the explanation with its result #native", function()
    expect.contains(
      check("far(foe) less 5", { far = function() return 42 end }):tick().agent:explain(),
      "far(foe) is 42"
    )
  end)

  it("names itself and the node in an error, after which the agent starts from the root", function()
    local result = 1
    local unit = unitWith('<Condition expression="far(foe) > 0">\n<Action behavior="Chase"/></Condition>', {
      far = function() return result or error("no path") end,
    }):tick()
    result = "near"
    expect.raises(function() unit:tick() end, "unit.xml:1", "`far`", "a float", '"near"')
    assert.same({ "Chase exit" }, unit.lastTick)
    result = nil
    expect.raises(function() unit:tick() end, "unit.xml:1", "in function `far`", "no path")
    result = 1
    assert.same({ "Chase" }, unit:timeline(1))
  end)

  it("may reset its agent", function()
    local unit
    unit = check("far(foe) > 0", { far = function() return unit.agent:reset() end })
    assert.equal("interrupted", unit:tick().status)
  end)

  it("is not given an int that is none", function()
    expect.raises(function() check("tag(word, n % 0) == ''", { tag = error }):tick() end, "argument of `tag`", "an int")
  end)
end)

describe("in an expression", function()
  it(
    "`if` evaluates one side",
    function() assert.equal("success", check("if(n > 1, 5, far(foe)) == 5", { far = error }):tick().status) end
  )

  it("strings that the tree does not spell are compared in full", function()
    local unit = check("if(flag, side, word) == tag('', 0)", { tag = function() return "x" end })
    assert.same({ "success", "failure" }, { unit:set("word", "x"):tick().status, unit:set("word", "y"):tick().status })
  end)

  it("`dt()` is the tick's", function()
    local unit = check("dt() == 0.5")
    assert.same({ "failure", "success" }, { unit:tick().status, unit:tick(0.5).status })
  end)

  it("`randomInt` gives both of its ends and nothing beyond", function()
    local unit, seen = unitWith('<Set variable="n" value="randomInt(-1, 1)"/>'), {}
    for _ = 1, 60 do
      seen[unit:tick().blackboard.n] = true
    end
    assert.same({ [-1] = true, [0] = true, [1] = true }, seen)
  end)
end)
