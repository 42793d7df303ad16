local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local VARIABLES = "bool hurt, bool near = true, bool stunned, float fear, string job = Fight"
local SWING = '<Commit unless="stunned"><Action behavior="Swing"/></Commit>'

local function fighter(nodes, options)
  options = options or {}
  options.variables = VARIABLES
  return scenario(nodes:format(SWING), options):tick()
end

local PRIORITY = [[<Priority>
  <Condition expression="hurt"><Action behavior="Flee"/></Condition>
  <Condition expression="near">%s</Condition>
  <Action behavior="Idle"/>
</Priority>]]

describe("Commit", function()
  it("holds the Priorities and Conditions above it until its child ends", function()
    local unit = fighter(PRIORITY, { results = { Swing = { [3] = "success" } } }):set("hurt", true):set("near", false)
    assert.same({ "Swing", "success", "Flee" }, unit:timeline(3))
  end)

  it(
    "lets go while `unless` is true",
    function() assert.same({ "Flee" }, fighter(PRIORITY):set("hurt", true):set("stunned", true):timeline(1)) end
  )

  it(
    "has a Priority go on after a child that fails, and not back to those before it",
    function()
      assert.same({ "Idle", "Flee" }, fighter(PRIORITY):set("hurt", true):answer("Swing", "failure"):timeline(2))
    end
  )

  it("has a Utility go on to the best of the others, and not try that child again", function()
    local unit = fighter([[<Utility>
      <Action score="0.5" behavior="Idle"/><Action score="fear" behavior="Flee"/><Invert score="9"><Invert>%s</Invert></Invert>
    </Utility>]])
    assert.same({ "Swing" }, unit:set("fear", 99):timeline(1))
    unit:set("fear", 2):answer("Swing", "failure"):tick()
    assert.same({ "Swing update", "Swing exit", "Flee execute", "Flee update" }, unit.lastTick)
  end)

  it("holds an On that would restart, and a chosen subtree", function()
    local root = '<Event name="hit"/>'
      .. xml.template("Fight", SWING, { variables = VARIABLES })
      .. xml.template("Rest", "<Wait seconds='1'/>")
    local unit =
      fighter('<On event="hit" restart="true"><SubTree template="{job}" among="Fight Rest"/></On>', { root = root })
    unit.agent:send("hit")
    unit:tick().agent:send("hit")
    assert.same({ "Swing update" }, unit:set("job", "Rest"):tick().lastTick)
  end)

  it("calls no sensor above it", function()
    local looks = 0
    local unit = fighter('<Condition expression="sees">%s</Condition>', {
      declarations = '<Variable name="sees" type="bool" sensor="Sees"/>',
      load = {
        sensors = {
          Sees = function()
            looks = looks + 1
            return true
          end,
        },
      },
    })
    unit:statuses(3)
    assert.equal(1, looks)
  end)

  it("does not hold a Timeout, a Race, or a branch beside it", function()
    assert.same({ "Swing", "failure" }, fighter('<Timeout seconds="0.5">%s</Timeout>'):timeline(2))
    assert.same({ "success" }, fighter('<Race>%s<WaitUntil expression="hurt"/></Race>'):set("hurt", true):timeline(1))
    local beside = '<Parallel>%s<Priority><Check expression="hurt"/><Action behavior="Hum"/></Priority></Parallel>'
    assert.same({ "Swing" }, fighter(beside):set("hurt", true):timeline(1))
  end)

  it("still holds after a restore", function()
    local unit = fighter(PRIORITY):set("hurt", true)
    unit.agent:restore(unit.agent:save())
    assert.same({ "Swing update" }, unit:tick().lastTick)
  end)
end)
