local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local STRIKE = xml.template(
  "Strike",
  [[<Condition expression="distance less reach">
  <Sequence><Set variable="blows" value="blows + 1"/><Action behavior="Hit" reach="{reach}"/></Sequence>
</Condition>]],
  {
    variables = "float distance, int blows",
    declarations = '<Parameter name="reach" type="float" value="2"/>',
  }
)

local function fighter(nodes, variables) return scenario(nodes, { root = STRIKE, variables = variables }) end

describe("a SubTree", function()
  it("shares its variables with the agent by name", function()
    local unit = fighter('<SubTree template="Strike"/>', "float distance = 5")
    assert.same({ "failure" }, unit:timeline(1))
    assert.same({ "Hit" }, unit:set("distance", 1):timeline(1))
    assert.equal(1, unit.blackboard.blows)
  end)

  it("follows a variable that is bound alone in braces", function()
    local unit = fighter('<SubTree template="Strike" reach="{arm}"/>', "float arm = 3"):tick()
    assert.same({ "failure" }, unit:set("arm", 0):timeline(1))
  end)

  it("evaluates any other binding on entry", function()
    local unit = fighter('<SubTree template="Strike" reach="{arm + 0}"/>', "float arm = 3"):tick()
    assert.same({ "Hit" }, unit:set("arm", 0):timeline(1))
    unit.agent:reset()
    assert.same({ "failure" }, unit:timeline(1))
  end)

  it("keeps its parameters off the agent's blackboard", function()
    local unit = fighter('<SubTree template="Strike" reach="4"/>'):tick()
    expect.raises(function() return unit.blackboard.reach end, "reach")
  end)

  it("passes a bound variable down through another subtree, for writing too", function()
    local parameter = '<Parameter name="%s" type="int"/>'
    local inner = xml.template("Inner", '<Set variable="n" value="n + 1"/>', { declarations = parameter:format("n") })
    local outer = xml.template("Outer", '<SubTree template="Inner" n="{m}"/>', { declarations = parameter:format("m") })
    local unit = scenario('<SubTree template="Outer" m="{kills}"/>', { root = inner .. outer, variables = "int kills" })
    assert.equal(2, unit:tick():tick().blackboard.kills)
  end)

  it("keeps private strings and objects apart for each use", function()
    local seen = {}
    local say = xml.template("Say", '<Repeat><Action behavior="Say" word="{word}" to="{to}"/></Repeat>', {
      declarations = '<Parameter name="word" type="string" value="hello"/><Parameter name="to" type="object"/>',
    })
    local unit = scenario(
      [[<Parallel>
      <SubTree template="Say"/><SubTree template="Say" word="halt" to="{foe}"/>
    </Parallel>]],
      {
        root = say,
        variables = "object foe",
        actions = { Say = function(_, _, run) seen[#seen + 1] = run.params.word .. " " .. tostring(run.params.to) end },
      }
    )
    unit:set("foe", "thief"):tick():tick()
    assert.same({ "hello nil", "halt thief", "hello nil", "halt thief" }, seen)
  end)

  it("has its own progress at each use", function()
    local once = xml.template("Once", '<Limit count="1"><Check expression="true"/></Limit>')
    local unit = scenario('<Priority><SubTree template="Once"/><SubTree template="Once"/></Priority>', { root = once })
    assert.same({ "success", "success", "failure" }, unit:statuses(3))
  end)

  it("may come from an included file, which then is named in errors", function()
    local unit = scenario('<SubTree template="Far"/>', {
      root = '<Include filename="parts/far.xml"/>',
      files = { ["parts/far.xml"] = "<Root>\n\n" .. xml.template("Far", '<Action behavior="Fall"/>') .. "</Root>" },
      actions = { Fall = function() error("ouch") end },
    })
    expect.raises(function() unit:tick() end, "parts/far.xml:3", "ouch")
  end)

  it("can run as a tree of its own, where a parameter has its default", function()
    local unit = scenario("<Root>" .. STRIKE .. "</Root>")
    assert.equal(bt.RUNNING, unit:set("distance", 1.5):tick().status)
    assert.equal(bt.FAILURE, unit:set("distance", 2.5):tick().status)
  end)

  it("is refused when a name or a type does not agree", function()
    expect.raises(function() fighter('<SubTree template="Strke"/>') end, "unit.xml:1:", "Strke", "`Strike`")
    expect.raises(function() fighter('<SubTree template="Strike" raech="1"/>') end, "unit.xml:1:", "raech", "`reach`")
    expect.raises(function() fighter('<SubTree template="Strike" reach="{on}"/>', "bool on") end, "`reach`", "bool")
    expect.raises(function() fighter('<SubTree template="Strike"/>', "string blows") end, "blows", "string", "int")
  end)

  it("is refused when it leads back to itself", function()
    local loop = xml.template("Back", '<SubTree template="Unit"/>')
    expect.raises(function() scenario('<SubTree template="Back"/>', { root = loop }) end, "cycle", "Unit", "Back")
  end)
end)
