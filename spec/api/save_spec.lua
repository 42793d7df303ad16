local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")
local serialize = require("spec.support.serialize")
local xml = require("spec.support.xml")

local TRIP =
  '<Sequence><Action behavior="Pack"/><Timeout seconds="1"><Action behavior="Ride" to="{town}"/></Timeout></Sequence>'

local function rider(hooks, nodes)
  return scenario(nodes or TRIP, {
    variables = "string town = Bree, int gold, object horse, trigger call",
    results = { Pack = "success" },
    hooks = { Ride = hooks },
  })
end

local function restoredInto(unit, saved)
  return unit:during(function(agent) agent:restore(saved) end)
end

describe("a save", function()
  it("is plain values with a version", function()
    local saved = rider():tick().agent:save()
    assert.equal(1, saved.version)
    assert.is_string(serialize(saved))
  end)

  it("is restored with no Execute and no Exit, and its timer goes on", function()
    local saved = rider():tick():tick().agent:save()
    local unit = restoredInto(rider():tick(), saved)
    assert.same({ {}, { "Ride" } }, { unit.lastTick, unit.agent:running() })
    assert.same({ "Ride update" }, unit:tick().lastTick)
    assert.same({ "Ride", "failure" }, unit:timeline(2))
  end)

  it("holds the variables as they were, objects by reference, and a trigger not yet taken", function()
    local unit, horse = rider():set("gold", 3), {}
    local saved = unit:set("horse", horse):set("call", true).agent:save()
    restoredInto(unit:set("gold", 4):set("horse", nil):tick(), saved)
    assert.equal(unit.blackboard, unit.agent.blackboard)
    assert.same({ "3", true }, { tostring(unit.blackboard.gold), unit.blackboard.call })
    assert.equal(horse, unit.blackboard.horse)
  end)

  it("clears an object that was nil", function()
    local saved = rider().agent:save()
    assert.is_nil(restoredInto(rider():set("horse", {}), saved).blackboard.horse)
  end)

  it("holds infinities and NaN in variables", function()
    local function fresh() return scenario('<Wait seconds="x"/>', { variables = "float x, float y" }) end
    local unit = restoredInto(fresh(), fresh():set("x", math.huge):set("y", 0 / 0):tick().agent:save())
    assert.equal(math.huge, unit.blackboard.x)
    assert.is_true(unit.blackboard.y ~= unit.blackboard.y)
    assert.equal("running", unit:set("x", 0):tick(1e9).status)
  end)

  it("leaves shared variables to the game", function()
    local unit = scenario('<Wait seconds="1"/>', { load = { shared = bt.Blackboard.new({ taxes = 1 }) } })
    local saved = unit.agent:save()
    assert.equal(2, restoredInto(unit:set("taxes", 2), saved).blackboard.taxes)
  end)

  it("holds a run's params and a shallow copy of its self, tied to the agent that restores it", function()
    local map, seen = {}, nil
    local hooks = { Execute = function(run) run.map = map end, Update = function(run) seen = run end }
    local first = rider(hooks):tick()
    local saved = first:set("town", "Dale").agent:save()
    first:tick():tick()
    local unit = restoredInto(rider(hooks), saved):tick()
    assert.same({ "Bree", 2 }, { seen.params.to, seen.updates })
    assert.equal(map, seen.map)
    assert.equal(unit.agent, seen.agent)
    assert.equal(unit.blackboard, seen.blackboard)
  end)

  it("holds what Save returns, for Restore", function()
    local hooks = {}
    function hooks.Execute(run) run.trail = {} end
    function hooks.Update(run, owner)
      table.insert(run.trail, "step")
      owner.steps = #run.trail
    end
    function hooks.Save(run) return #run.trail end
    function hooks.Restore(run, owner, length)
      run.trail, owner.restored = {}, length
      for index = 1, length do
        run.trail[index] = "step"
      end
    end
    local unit = rider(hooks):tick():tick()
    local saved = unit.agent:save()
    restoredInto(unit:tick():tick(), saved):tick()
    assert.same({ restored = 2, steps = 3 }, unit.owner)
  end)

  it("reports an error in Save or Restore with the action's name, and the agent goes on", function()
    local unit = rider({ Save = function() error("no ink") end }):tick()
    expect.raises(function() unit.agent:save() end, "no ink", "Ride")
    assert.equal("running", unit:tick().status)

    unit = rider({ Save = tostring, Restore = function() error("smudged") end }):tick()
    expect.raises(function() unit.agent:restore(unit.agent:save()) end, "smudged", "Ride")
    assert.equal("running", unit:tick().status)
  end)

  it("starts a coroutine action over", function()
    local function chanter()
      local Chant = bt.coroutine(function(owner)
        for verse = 1, 9 do
          table.insert(owner, verse)
          coroutine.yield()
        end
      end)
      return scenario('<Action behavior="Chant"/>', { actions = { Chant = Chant } })
    end
    local saved = chanter():tick():tick().agent:save()
    assert.is_string(serialize(saved))
    assert.same({ 1, 2 }, restoredInto(chanter(), saved):tick():tick().owner)
  end)

  it("holds a subtree's private parameters", function()
    local function fresh()
      return scenario('<SubTree template="Part" goal="{gold + 1}"/>', {
        variables = "int gold",
        root = xml.template("Part", '<WaitUntil expression="gold == goal"/>', {
          variables = "int gold",
          declarations = '<Parameter name="goal" type="int"/>',
        }),
      })
    end
    local unit = restoredInto(fresh(), fresh():set("gold", 5):tick().agent:save())
    assert.equal("success", unit:set("gold", 6):tick().status)
  end)

  it("from an older tree is carried over as on reload #native", function()
    local saved = rider():set("gold", 3):tick().agent:save()
    local unit = restoredInto(rider(nil, '<Priority><Check expression="gold == 0"/>' .. TRIP .. "</Priority>"), saved)
    assert.same({ "Ride update" }, unit:tick().lastTick)
    assert.same({ "Ride", "Ride", "failure" }, unit:timeline(3))
  end)

  it("from an older tree has an action that is gone interrupted on the next tick #native", function()
    local saved = rider():tick().agent:save()
    local unit = restoredInto(rider():edit('<Action behavior="Stay"/>'), saved)
    assert.same({ "Ride exit", "Stay execute", "Stay update" }, unit:tick().lastTick)
  end)

  it("made between a reload and the next tick is good #native", function()
    local edited = '<Priority><Check expression="false"/>' .. TRIP .. "</Priority>"
    local saved = rider():tick():edit(edited).agent:save()
    assert.same({ "Ride update" }, restoredInto(rider(nil, edited), saved):tick().lastTick)
  end)

  it("of format version 1 is still read, and gives the future that it gave when it was made", function()
    local seen
    local unit = scenario("spec/fixtures/caravan.xml", {
      results = { Load = "success", Sing = "success", Drink = "success" },
      hooks = { Ride = { Update = function(run) seen = { run.params.pace, run.updates } end } },
      load = { sensors = { Sky = function() return true end } },
    })
    restoredInto(unit, dofile("spec/fixtures/save_v1.lua"))
    assert.same({ 3, "Ost" }, { unit.blackboard.crates, unit.blackboard.town })
    assert.same({ "Ride", "Ride", "Ride", "Sell", "Sell", "Sell", "Sell" }, unit:timeline(7))
    assert.same({ 1.5, 9 }, seen)
    assert.same({ "Sell update", "Sing execute", "Sing update", "Sing exit" }, unit:tick().lastTick)
  end)

  it("of a later version is refused by name, at the caller's line", function()
    local unit = rider():tick()
    local saved = unit.agent:save()
    saved.version = 99
    expect.raises(function() unit.agent:restore(saved) end, "save_spec.lua:", "version", "99")
    assert.same({ "Ride update" }, unit:tick().lastTick)
  end)

  it("does not bring a destroyed agent back", function()
    local unit = rider():tick()
    local saved = unit.agent:save()
    unit.agent:destroy()
    expect.raises(function() unit.agent:restore(saved) end, "destroyed")
    assert.equal("interrupted", unit:tick().status)
  end)
end)

describe("a restored run", function()
  it("has the Update of its action, as a run that was never saved has", function()
    local hooks = { Ride = { Execute = function(run) run.Update = error end } }
    local unit = scenario('<Action behavior="Ride"/>', { hooks = hooks }):tick()
    unit.agent:restore(unit.agent:save())
    assert.same({ "Ride update" }, unit:tick().lastTick)
  end)

  it("whose node and variable have both been removed has the variable for its Exit, and no longer #native", function()
    local seen
    local hooks = { Ride = { Exit = function(run) seen = run.blackboard.gold end } }
    local unit = scenario('<Action behavior="Ride"/>', { variables = "int gold", hooks = hooks }):set("gold", 8):tick()
    local saved = unit.agent:save()
    local later = unit:edit('<Wait seconds="1"/>', {}).tree:spawn({})
    later:restore(saved)
    later:tick(0)
    assert.equal(8, seen)
    expect.raises(function() return later.blackboard.gold end, "no variable `gold`")
  end)
end)
