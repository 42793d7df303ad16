local scenario = require("spec.support.scenario")

describe("Wait", function()
  it("does not count the dt of the tick that entered it", function()
    local unit = scenario('<Wait seconds="2"/>')
    assert.same(
      { "running", "running", "success" },
      { unit:tick(100).status, unit:tick(1.5).status, unit:tick(0.5).status }
    )
  end)

  it("ends on time although a sixtieth of a second has no exact value", function()
    local statuses = scenario('<Wait seconds="3"/>', { dt = 1 / 60 }):statuses(181)
    assert.same({ "running", "success" }, { statuses[180], statuses[181] })
  end)

  it(
    "succeeds at once for 0 seconds",
    function() assert.equal("success", scenario('<Wait seconds="0"/>'):tick(0).status) end
  )

  it(
    "stands still while dt is 0",
    function() assert.equal("running", scenario('<Wait seconds="1e-6"/>', { dt = 0 }):statuses(50)[50]) end
  )

  it("starts over after an interruption", function()
    local unit = scenario('<Condition expression="calm"><Wait seconds="0.5"/></Condition>', {
        variables = "bool calm = true",
      })
      :tick()
      :tick()
    unit:set("calm", false):tick()
    assert.same({ "running", "running", "success" }, unit:set("calm", true):statuses(3))
  end)

  it("rolls a random time once", function()
    local unit = scenario('<Wait seconds="random(1, 2)"/>')
    local waits, ticks = {}, 0
    for _, status in ipairs(unit:statuses(600)) do
      ticks = ticks + 1
      if status == "success" then
        waits[ticks], ticks = true, 0
      end
    end
    assert.same({ [6] = true, [7] = true, [8] = true, [9] = true }, waits)
  end)
end)

describe("WaitUntil", function()
  it("runs until its expression holds", function()
    local unit = scenario('<WaitUntil expression="door != nil"/>', { variables = "object door" })
    assert.same({ "running", "running" }, unit:statuses(2))
    assert.same({ "success", "success" }, unit:set("door", {}):statuses(2))
  end)

  it("sees what a neighbour wrote earlier in the tick", function()
    local unit = scenario('<Race><Action behavior="Push"/><WaitUntil expression="open"/></Race>', {
      variables = "bool open",
      hooks = { Push = { Update = function(run) run.blackboard.open = run.updates == 3 end } },
    })
    assert.same({ "running", "running", "success" }, unit:statuses(3))
  end)
end)
