local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local EVENT = [[<Event name="noise" keep="9">
  <Field name="loud" type="int" value="1"/><Field name="at" type="object"/><Field name="kind" type="string" values="step shot"/>
</Event>]]

-- `owner.heard` has the `params` of each Look.
local function listener(options)
  options = options or {}
  options.root, options.results = options.root or EVENT, { Look = "success" }
  options.hooks = { Look = { Execute = function(run, owner) table.insert(owner.heard, run.params) end } }
  local unit = scenario('<On event="noise"><Action behavior="Look" loud="{noise.loud}" at="{noise.at}"/></On>', options)
  unit.owner.heard = {}
  return unit
end

describe("an event", function()
  it("has its fields copied, and those left out at their defaults", function()
    local unit, fields = listener(), { at = io.stdout }
    unit.agent:send("noise", fields)
    fields.at = nil
    bt.send(unit.agent, "noise", { loud = 3 })
    unit:statuses(2)
    assert.same({ { loud = 1, at = io.stdout }, { loud = 3 } }, unit.owner.heard)
  end)

  it("is refused with the nearest name, at the caller's line", function()
    local agent = listener().agent
    expect.raises(function() agent:send("noize") end, "events_spec.lua", "did you mean `noise`")
    expect.raises(function() agent:send("noise", { lout = 1 }) end, "did you mean `loud`")
    expect.raises(function() agent:send("noise", { loud = 1.5 }) end, "`loud`", "an int")
    expect.raises(function() agent:send("noise", { kind = "shoot" }) end, "did you mean `shot`")
    expect.raises(function() bt.send({}, "noise") end, "an agent, or a shared blackboard")
  end)

  it("that a script sends is seen in that tick", function()
    local unit
    unit = listener({ load = { update = function() unit.agent:send("noise") end } })
    assert.equal("success", unit:tick().status)
  end)

  it("waits among the newest 64 of its name, however many are sent", function()
    local unit = listener()
    for loud = 1, 10000 do
      unit.agent:send("noise", { loud = loud })
      if loud == 9990 then unit:tick(0) end
    end
    assert.equal(64, #unit.agent:save().events)
    assert.same({ { loud = 9927 }, { loud = 9937 } }, unit:tick().owner.heard)
  end)

  it("is saved with the time that it has left, and dropped by a reset", function()
    local unit = listener()
    for _ = 1, 3 do
      unit.agent:send("noise")
    end
    local saved = unit:tick().agent:save()
    unit.agent:reset()
    assert.equal("failure", unit:tick().status)
    unit.agent:restore(saved)
    assert.same({ "success", "failure" }, { unit:tick(9).status, unit:tick().status })
  end)

  it("reaches every living agent of a blackboard that declares it, and passes over the others", function()
    local board = bt.Blackboard.new()
    local unit, deaf =
      listener({ load = { shared = board } }), scenario("<Wait seconds='1'/>", { load = { shared = board } })
    local dead, stranger = unit.tree:spawn({}), unit.tree:spawn({}, { shared = bt.Blackboard.new() })
    dead:destroy()
    bt.send(board, "noise")
    assert.same({ "success", "running", "failure" }, { unit:tick().status, deaf:tick().status, stranger:tick(0) })
  end)

  it("does not keep an agent alive", function()
    local unit, agents = listener(), setmetatable({}, { __mode = "v" })
    agents[1] = unit.tree:spawn({})
    bt.send(unit.tree.shared, "noise")
    for _ = 1, 3 do
      collectgarbage()
    end
    assert.is_nil(agents[1])
  end)
end)
