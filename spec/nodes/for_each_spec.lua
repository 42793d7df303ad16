local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

-- `owner.visited` lists the post at which each Walk began.
local function patrol(route, attributes)
  local function note(run, owner) table.insert(owner.visited, run.params.to) end
  local unit = scenario(
    ([[<Priority>
    <Condition expression="hurt"><Action behavior="Flee"/></Condition>
    <ForEach in="route" as="post" %s><Action behavior="Walk" to="{post}"/></ForEach>
  </Priority>]]):format(attributes or ""),
    {
      variables = "object route, string post, bool hurt",
      hooks = { Walk = { Execute = note } },
      results = { Walk = "success" },
    }
  )
  unit.owner.visited = {}
  return unit:set("route", route)
end

describe("ForEach", function()
  it("takes one item a tick, and succeeds with the last", function()
    local unit = patrol({ "gate", "well", "barn" })
    assert.same({ "running", "running", "success" }, unit:statuses(3))
    assert.same({ "gate", "well", "barn" }, unit.owner.visited)
  end)

  it(
    "succeeds at once on nil and on an empty list",
    function() assert.same({ "success", "success" }, { patrol(nil):tick().status, patrol({}):tick().status }) end
  )

  it("fails when its child fails, and then starts from the first", function()
    local unit = patrol({ "gate", "well" }, 'resume="true"'):tick():answer("Walk", "failure")
    assert.same({ "failure", "failure" }, unit:statuses(2))
    assert.same({ "gate", "well", "gate" }, unit.owner.visited)
  end)

  it("comes back from an interruption at its item only with `resume`", function()
    for attributes, post in pairs({ [""] = "gate", ['resume="true"'] = "well" }) do
      local unit = patrol({ "gate", "well" }, attributes):tick():set("hurt", true):tick()
      assert.same({ "gate", post }, unit:set("hurt", false):tick().owner.visited)
    end
  end)

  it("keeps to the list that it began with, and sees that list grow or shrink", function()
    local route = { "gate", "well" }
    local unit = patrol(route):tick():set("route", { "sea" })
    route[3] = "barn"
    unit:tick()
    route[3] = nil
    assert.equal("success", unit:tick().status)
    assert.same({ "gate", "well" }, unit.owner.visited)
  end)

  it("goes on at its item after a restore", function()
    local unit = patrol({ "gate", "well" }):tick()
    local saved = unit.agent:saveText()
    unit:tick().agent:restore(saved)
    assert.same({ "gate", "well", "well" }, unit:tick().owner.visited)
  end)

  it("names its line for an item of the wrong type, or a list that is none", function()
    expect.raises(function() patrol({ "gate", 7 }):statuses(2) end, "unit.xml:3", "item 2", "`post`", "a string")
    expect.raises(function() patrol(7):tick() end, "unit.xml:3", "`in`", "a list")
  end)
end)
