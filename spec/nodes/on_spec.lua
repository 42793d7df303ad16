local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local function noise(keep)
  return ('<Event name="noise" keep="%s"><Field name="loud" type="float" value="1"/></Event>'):format(keep or 0)
end

local function nodes(attributes, child)
  return ('<Priority><On event="noise" %s>%s</On><Action behavior="Idle"/></Priority>'):format(
    attributes or "",
    child or '<Action behavior="Look" at="{noise.loud}"/>'
  )
end

-- `owner.heard` lists the loudness that each Look began with.
local function listener(attributes, keep, child)
  local function note(run, owner) table.insert(owner.heard, run.params.at) end
  local unit = scenario(
    nodes(attributes, child),
    { root = noise(keep), variables = "bool go", hooks = { Look = { Execute = note } } }
  )
  unit.owner.heard = {}
  function unit:hear(...)
    for _, loud in ipairs({ ... }) do
      self.agent:send("noise", { loud = loud })
    end
    return self
  end
  return unit
end

describe("On", function()
  it("fails with no event, and runs its child to the end with one", function()
    local unit = listener():answer("Look", { [3] = "success" })
    assert.same({ "Idle" }, unit:timeline(1))
    assert.same({ "Look", "Look", "success", "Idle" }, unit:hear(1):timeline(4))
  end)

  it(
    "takes the oldest event for which `when` holds",
    function() assert.same({ 3 }, listener('when="noise.loud > 2"'):hear(1, 3, 5):tick().owner.heard) end
  )

  it("takes the highest `best`, and of those the oldest", function()
    local unit = listener('best="-abs(noise.loud - 3)"', 9):answer("Look", "success"):hear(9, 4, 2, 3)
    unit:statuses(5)
    assert.same({ 3, 4, 2, 9 }, unit.owner.heard)
  end)

  it("leaves an event that it does not want to another On", function()
    local both = [[<Priority>
      <On event="noise" when="noise.loud > 5"><Action behavior="Flee"/></On><On event="noise"><Action behavior="Look"/></On>
    </Priority>]]
    local unit = scenario(both, { root = noise() })
    unit.agent:send("noise")
    assert.same({ "Look" }, unit:timeline(1))
  end)

  it("lets an event wait while its child runs, for as long as `keep` says", function()
    for ticks, heard in pairs({ [2] = { 1, 2 }, [3] = { 1 } }) do
      local unit = listener("", 0.5):answer("Look", { [ticks] = "success" }):hear(1, 2)
      unit:statuses(5)
      assert.same(heard, unit.owner.heard)
    end
  end)

  it("with `restart`, starts even the same action afresh", function()
    local unit = listener('restart="true"', 0, '<Action behavior="Reel"/>'):hear(1):tick():tick()
    assert.same({ "Reel exit", "Reel execute", "Reel update" }, unit:hear(1):tick().lastTick)
  end)

  it("with `restart`, does not let a Sequence below resume", function()
    local steps = '<Sequence resume="true"><Action behavior="Turn"/><Action behavior="Walk"/></Sequence>'
    local unit = listener('restart="true"', 0, steps):answer("Turn", "success"):hear(1):tick()
    assert.equal("Turn execute", unit:hear(1):tick().lastTick[2])
  end)

  it("keeps the fields of its event while it looks at others that it does not take", function()
    local later = '<Sequence><WaitUntil expression="go"/><Action behavior="Look" at="{noise.loud}"/></Sequence>'
    local unit = listener('restart="true" when="noise.loud > 2"', 0, later):hear(7):tick()
    assert.same({ 7 }, unit:hear(1):set("go", true):tick().owner.heard)
  end)

  it("keeps its fields and the waiting events through a reload #native", function()
    local later = '<Sequence><WaitUntil expression="go"/><Action behavior="Look" at="{noise.loud}"/></Sequence>'
    local unit = listener("", 9, later):answer("Look", "success"):hear(7, 8):tick()
    unit:edit("<Timeout seconds='99'>" .. nodes("", later) .. "</Timeout>"):set("go", true):statuses(3)
    assert.same({ 7, 8 }, unit.owner.heard)
  end)

  it("names its line when `best` is no number", function()
    expect.raises(
      function() listener('best="noise.loud / noise.loud"'):hear(0):tick() end,
      "unit.xml:1",
      "`best`",
      "NaN"
    )
  end)
end)

describe("Send", function()
  local shouter = '<Priority><On event="noise"><Action behavior="Look"/></On><Send event="noise" %s/></Priority>'

  it(
    "succeeds, and its agent sees the event on the next tick",
    function() assert.same({ "success", "Look" }, scenario(shouter:format(""), { root = noise() }):timeline(2)) end
  )

  it("to `shared` reaches the others of the squad and not the sender", function()
    local unit = scenario(shouter:format('to="shared" loud="{1 + 1}"'), { root = noise() })
    local ally = unit.tree:spawn({})
    assert.same({ "success", "success" }, unit:timeline(2))
    ally:tick(0)
    assert.same({ "Look" }, ally:running())
  end)
end)
