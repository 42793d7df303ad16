-- The causes of changes of mind that need Lua: events, squads, lists and the game's functions.
-- `src/explain/cause/tests` has the others.
local bt = require("behavior_tree")
local recording = require("spec.support.recording")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

-- The changes after the first tick, for an agent on a Priority of this branch and Idle.
local function causes(branch, options, play)
  options.spawn = { name = "Ann" }
  local found = recording.causes(
    recording.recorded(
      function() play(scenario("<Priority>" .. branch .. '<Action behavior="Idle"/></Priority>', options):tick()) end
    )
  )
  table.remove(found, 1)
  return found
end

describe("a change of mind names", function()
  it("the event that was taken, with its fields, also when it restarts an action", function()
    local options =
      { root = '<Event name="noise"><Field name="loud" type="float"/><Field name="by" type="string"/></Event>' }
    local found = causes('<On event="noise" restart="true"><Action behavior="Look"/></On>', options, function(unit)
      for _, fields in ipairs({ { loud = 0.5, by = "cat" }, { loud = 2, by = "Bob" } }) do
        unit.agent:send("noise", fields)
        unit:statuses(4)
      end
    end)
    assert.same({
      "Look: took the event noise: loud is 0.5, by is 'cat'",
      "Look: took the event noise: loud is 2, by is 'Bob'",
    }, found)
  end)

  it("the end of a commitment, or what broke it", function()
    local branches = [[<Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
      <Sequence><Commit unless="stunned"><Action behavior="Swing"/></Commit><Action behavior="Taunt"/></Sequence>]]
    local function wounded(play)
      local options = { variables = "float hp = 100, bool stunned" }
      return causes(branches, options, function(unit) play(unit:set("hp", 5):tick()):statuses(2) end)
    end
    assert.same(
      { "Taunt: Swing succeeded", "Flee: the commitment to Swing has ended" },
      wounded(function(unit) return unit:answer("Swing", "success") end)
    )
    assert.same(
      { "Flee: no longer committed to Swing, as stunned is true" },
      wounded(function(unit) return unit:set("stunned", true) end)
    )
  end)

  it("the Slot that another agent has left", function()
    local branch = '<Condition expression="near"><Slot name="melee"><Action behavior="Strike"/></Slot></Condition>'
    local found = causes(branch, { variables = "bool near" }, function(unit)
      local other = unit.tree:spawn({}, { blackboard = { near = true } })
      other:tick(1)
      unit:set("near", true):tick()
      other:destroy()
      unit:tick()
    end)
    assert.same({ "Strike: Slot melee has room" }, found)
  end)

  it("the call whose result turned a condition", function()
    local options = {
      variables = "float side",
      root = '<Function name="distance" takes="float" type="float"/>',
      load = { functions = { distance = function(owner) return owner.away or 90 end } },
    }
    local found = causes(
      '<Condition expression="distance(side) less 50"><Action behavior="Chase"/></Condition>',
      options,
      function(unit)
        unit.owner.away = 42
        unit:set("side", 1):tick()
      end
    )
    assert.same({ "Chase: distance(side) less 50 is true: distance(side) is 42 (was 90)" }, found)
  end)

  it("the subtree that is named now", function()
    local options = {
      variables = "string job = Mine",
      root = xml.template("Mine", '<Action behavior="Dig"/>') .. xml.template("Haul", '<Action behavior="Carry"/>'),
    }
    local branch = '<SubTree template="{job}" among="Mine Haul"/>'
    local found = causes(branch, options, function(unit) unit:set("job", "Haul"):tick() end)
    assert.same({ "Carry: another subtree is named: job is 'Haul' (was 'Mine')" }, found)
  end)

  it("the next item of a list", function()
    local branch =
      '<Condition expression="stops != nil"><ForEach in="stops" as="stop"><Action behavior="Walk"/></ForEach></Condition>'
    local options = { variables = "object stops, int stop", results = { Walk = { "running", "running", "success" } } }
    local found = causes(branch, options, function(unit) unit:set("stops", { 1, 2 }):statuses(4) end)
    assert.equal("Walk: on to the next item after Walk succeeded", found[2])
  end)

  it("what differs from the last decision, for an agent of a crowd, which decides no more often for it", function()
    local nodes = [[<Priority>
      <Sequence><Check expression="hp less 30"/><Action behavior="Flee"/></Sequence>
      <Action behavior="Patrol"/>
    </Priority>]]
    local function play()
      local decisions, crowd = 0, bt.Crowd.new()
      local load = { update = function() decisions = decisions + 1 end }
      local unit = scenario(nodes, { variables = "float hp = 100", load = load, spawn = { name = "Ann" } })
      crowd:add(unit.agent, { think = 1 })
      for frame = 1, 24 do
        unit:set("hp", frame < 11 and 100 or 5)
        crowd:tick(0.25)
      end
      return decisions
    end
    local decisions
    local text = recording.recorded(function() decisions = play() end)
    assert.same({ "Patrol: its first tick", "Flee: hp less 30 is true: hp is 5 (was 100)" }, recording.causes(text))
    assert.equal(play(), decisions)
    assert.is_true(decisions <= 7)
  end)

  it("the next round of an Every, and the wait before it", function()
    local branch = '<Every seconds="1"><Action behavior="Blink"/></Every>'
    local found = causes(branch, { results = { Blink = "success" } }, function(unit) unit:statuses(4) end)
    assert.same({ ": Every seconds=1: the next round is in 0.75 s", "Blink: Every seconds=1 began a round" }, found)
  end)
end)
