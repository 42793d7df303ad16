local scenario = require("spec.support.scenario")

local function trio(open, results)
  local children = '<Action behavior="Walk"/><Action behavior="Talk"/><Action behavior="Look"/>'
  return scenario(("<%s>%s</%s>"):format(open, children, open:match("%a+")), { results = results })
end

describe("Parallel", function()
  it(
    "runs its children together, and lists them in file order",
    function() assert.same({ "Walk", "Talk", "Look" }, trio("Parallel"):tick().agent:running()) end
  )

  it("does not run a finished child again while it waits for the others", function()
    local unit = trio("Parallel", { Talk = "success", Walk = { "running", "success" }, Look = { [3] = "success" } })
    assert.same({ "Walk Look", "Look", "success", "Walk Look" }, unit:timeline(4))
  end)

  it("fails with one failure by default, and never starts the children after it", function()
    local unit = trio("Parallel", { Talk = "failure" }):tick()
    assert.same(
      { "Walk execute", "Walk update", "Talk execute", "Talk update", "Talk exit", "Walk exit" },
      unit.lastTick
    )
    assert.same({ Talk = "failure", Walk = "interrupted" }, unit.exits)
  end)

  it("succeeds as soon as enough children have", function()
    local unit = trio('Parallel success="2"', { Walk = "success", Talk = { "running", "success" } }):tick():tick()
    assert.same({ "Talk update", "Talk exit", "Look exit" }, unit.lastTick)
    assert.equal("success", unit.status)
  end)

  it("bears failures until too few children are left", function()
    local unit = trio('Parallel success="2"', { Walk = "failure", Look = { "running", "failure" } })
    assert.same({ "Talk Look", "failure" }, unit:timeline(2))
  end)

  it("keeps the number that `success` had on entry", function()
    local unit = scenario('<Parallel success="need"><Check expression="true"/><Action behavior="Walk"/></Parallel>', {
      variables = "int need = 2",
    }):tick()
    assert.same({ "Walk" }, unit:set("need", 1):timeline(1))
  end)

  it("lets a Priority inside change its mind without touching the neighbours", function()
    local unit = scenario(
      [[<Parallel>
      <Priority><Condition expression="hurry"><Action behavior="Run"/></Condition><Action behavior="Walk"/></Priority>
      <Action behavior="Talk"/>
    </Parallel>]],
      { variables = "bool hurry" }
    ):tick()
    assert.same({ "Walk exit", "Run execute", "Run update", "Talk update" }, unit:set("hurry", true):tick().lastTick)
  end)
end)

describe("Race", function()
  for _, status in ipairs({ "success", "failure" }) do
    it("ends with the first child's " .. status .. ", and interrupts the others in file order", function()
      local unit = trio("Race", { Talk = { "running", status } }):tick():tick()
      assert.same({ "Walk update", "Talk update", "Talk exit", "Walk exit", "Look exit" }, unit.lastTick)
      assert.equal(status, unit.status)
    end)
  end

  it(
    "starts no child after one that ends at once",
    function()
      assert.same({ "Walk execute", "Walk update", "Walk exit" }, trio("Race", { Walk = "success" }):tick().lastTick)
    end
  )
end)
