local scenario = require("spec.support.scenario")

local LOCK = '<Timeout seconds="patience"><Action behavior="Pick"/></Timeout>'

describe("Timeout", function()
  it("gives the child its last Update, then interrupts it and fails", function()
    local thief = scenario(LOCK, { variables = "float patience = 0.5" })
    assert.same({ "running", "running", "failure" }, thief:statuses(3))
    assert.same({ "Pick update", "Pick exit" }, thief.lastTick)
    assert.equal("interrupted", thief.exits.Pick)
  end)

  it("lets a child succeed on the very last tick", function()
    local thief = scenario(LOCK, { variables = "float patience = 0.5", results = { Pick = { [3] = "success" } } })
    assert.equal("success", thief:statuses(3)[3])
  end)

  it("allows one tick when the time is 0", function()
    local thief = scenario(LOCK, { variables = "float patience = 0" }):tick()
    assert.same({ "Pick execute", "Pick update", "Pick exit" }, thief.lastTick)
  end)

  it("keeps the time that it had on entry", function()
    local thief = scenario(LOCK, { variables = "float patience = 0.25" }):tick()
    assert.equal("failure", thief:set("patience", 60):tick().status)
  end)

  it("is entered again at once directly under a Priority", function()
    local thief = scenario("<Priority>" .. LOCK .. '<Action behavior="Leave"/></Priority>', {
      variables = "float patience = 0.25",
    })
    assert.same({ "Pick", "Leave", "Pick", "Leave" }, thief:timeline(4))
  end)
end)
