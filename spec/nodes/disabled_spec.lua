local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

describe("a disabled node", function()
  it("is skipped, and takes along the parents that it leaves empty", function()
    local unit = scenario([[<Sequence>
      <AlwaysFail><Priority><Action behavior="Old" disabled="TRUE"/></Priority></AlwaysFail>
      <Action behavior="New" disabled="false"/>
    </Sequence>]])
    assert.same({ "New" }, unit:timeline(1))
  end)

  it("is not one of the children that a Parallel waits for", function()
    local unit = scenario('<Parallel><Check expression="true"/><Wait seconds="9" disabled="true"/></Parallel>')
    assert.equal("success", unit:tick().status)
  end)

  it("may stand beside a decorator's only child, and name what does not exist", function()
    local unit = scenario('<Invert><Check expression="gone" disabled="true"/><Check expression="false"/></Invert>')
    assert.equal("success", unit:tick().status)
  end)
end)

describe("an id", function()
  it("has to be unique in its template", function()
    expect.raises(
      function() scenario('<Sequence><Wait id="nap" seconds="1"/>\n<Wait id="nap" seconds="2"/></Sequence>') end,
      "unit.xml:2:",
      "nap"
    )
  end)
end)
