local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local CHILD = '<Action behavior="Work"/>'
local NAN = 0 / 0

-- Each node takes its number from the variable `x`.
local CASES = {
  { "Wait", "seconds", '<Wait seconds="x"/>', { -1, NAN } },
  { "Timeout", "seconds", '<Timeout seconds="x">' .. CHILD .. "</Timeout>", { -0.001, NAN } },
  { "Cooldown", "seconds", '<Cooldown seconds="x">' .. CHILD .. "</Cooldown>", { -1, NAN } },
  { "Repeat", "count", '<Repeat count="x">' .. CHILD .. "</Repeat>", { 1.5, -1, NAN } },
  { "Retry", "count", '<Retry count="x">' .. CHILD .. "</Retry>", { 0.5, -1, NAN } },
  { "Limit", "count", '<Limit count="x">' .. CHILD .. "</Limit>", { 2.5, -1, NAN } },
  { "Parallel", "success", '<Parallel success="x">' .. CHILD .. "</Parallel>", { 0.5, -1, NAN } },
  { "Wait", "weight", '<Random><Wait seconds="9" weight="x"/></Random>', { -1, NAN } },
  { "Wait", "score", '<Utility><Wait seconds="9" score="x"/></Utility>', { NAN } },
  { "Set", "whole", '<Set variable="whole" value="floor(x)"/>', { NAN, math.huge, 1e17 } },
}

describe("a wrong value at run time", function()
  for _, case in ipairs(CASES) do
    local kind, attribute, node, values = case[1], case[2], case[3], case[4]
    it(
      ("in %s of %s names the node and its line, exits what runs, and can be mended"):format(attribute, kind),
      function()
        for _, value in ipairs(values) do
          local unit = scenario('<Parallel><Action behavior="Hum"/>\n' .. node .. "</Parallel>", {
            variables = "float x, int whole",
          })
          expect.raises(function() unit:set("x", value):tick() end, "unit.xml:2", kind, attribute)
          assert.same({ "Hum execute", "Hum update", "Hum exit" }, unit.lastTick)
          assert.equal("running", unit:set("x", 1):tick().status)
        end
      end
    )
  end

  it("is shown in the message", function()
    local unit = scenario('<Wait seconds="x"/>', { variables = "float x = -2.5" })
    expect.raises(function() unit:tick() end, "-2.5")
  end)

  it("is no error in a comparison, where NaN follows IEEE", function()
    local unit = scenario('<Check expression="x != x and not (x less 1) and not (x >= 1) and not (x == x)"/>', {
      variables = "float x",
    })
    assert.equal("success", unit:set("x", NAN):tick().status)
  end)
end)
