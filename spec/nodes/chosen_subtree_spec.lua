local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local JOBS = xml.template("JobMine", '<Limit count="1"><Action behavior="Dig" at="{site}"/></Limit>', {
  declarations = '<Parameter name="site" type="string"/>',
  script = '<Script filename="jobs.lua" entry="mine"/>',
}) .. xml.template("JobFarm", '<Action behavior="Walk"/>') .. xml.template("JobHaul", '<Action behavior="Walk"/>') .. xml.template(
  "JobNone",
  '<Check expression="false"/>'
)

local function colonist(job)
  local unit = scenario('<SubTree template="{job}" among="Job*" site="pit"/>', {
    variables = "string job",
    root = JOBS,
    files = { ["jobs.lua"] = "function mine(owner) owner.scripts = (owner.scripts or 0) + 1 end" },
  })
  return unit:set("job", job):tick()
end

describe("a SubTree that a variable chooses", function()
  it("fails on an empty name, and interrupts what ran", function()
    local unit = colonist("JobFarm"):set("job", ""):tick()
    assert.same({ "failure", { "Walk exit" } }, { unit.status, unit.lastTick })
  end)

  it("interrupts the old one for a new name, even if the new one fails", function()
    assert.same({ "Walk exit", "Dig execute", "Dig update" }, colonist("JobFarm"):set("job", "JobMine"):tick().lastTick)
    assert.same({ "Walk exit" }, colonist("JobFarm"):set("job", "JobNone"):tick().lastTick)
  end)

  it(
    "hands the same action over",
    function() assert.same({ "Walk update" }, colonist("JobFarm"):set("job", "JobHaul"):tick().lastTick) end
  )

  it("keeps each candidate's limits", function()
    local unit = colonist("JobMine"):answer("Dig", "success"):tick():set("job", "JobFarm"):tick()
    assert.equal("failure", unit:set("job", "JobMine"):tick().status)
  end)

  it(
    "runs only the named one's script",
    function()
      assert.equal(1, colonist("JobFarm"):set("job", "JobMine"):tick():set("job", "JobFarm"):tick().owner.scripts)
    end
  )

  it("goes on with its running candidate when a reload adds another #native", function()
    local unit = colonist("JobHaul")
    unit.options.root = xml.template("JobBake", "<Wait seconds='1'/>") .. JOBS
    assert.same({ "Walk update" }, unit:edit('<SubTree template="{job}" among="Job*" site="pit"/>'):tick().lastTick)
  end)

  it("raises an error with the nearest candidate for any other name", function()
    expect.raises(function() colonist("JobFram") end, "unit.xml:1", "job is 'JobFram'", "did you mean `JobFarm`")
  end)
end)
