local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

-- It decides on its first tick, and then only when it has to. Its `tick` is its crowd's.
local function thinker(nodes, options, think)
  options = options or {}
  options.variables = "bool hurt, trigger hit, float fear"
  options.load = { update = function(owner) owner.decisions = (owner.decisions or 0) + 1 end }
  local unit, crowd = scenario(nodes, options), bt.Crowd.new()
  crowd:add(unit.agent, { think = think or math.huge })
  function unit:tick()
    return self:during(function() crowd:tick(self.dt) end)
  end
  function unit:doing(count)
    local entries = {}
    for index = 1, count do
      entries[index] = table.concat(self:tick().agent:running(), " ")
    end
    return entries
  end
  return unit:tick()
end

local function guarded(nodes)
  return '<Priority><Condition expression="hurt or hit"><Action behavior="Flee"/></Condition>' .. nodes .. "</Priority>"
end
local WORK = guarded('<Action behavior="Work"/>')

describe("an agent that thinks", function()
  it("acts on every tick, and runs its script and decides once in its time", function()
    local unit = thinker(WORK, nil, 1):set("hurt", true)
    assert.same({ "Work", "Flee", "Flee", "Flee" }, unit:doing(4))
    unit:doing(36)
    assert.equal(11, unit.owner.decisions)
  end)

  it("leaves a trigger for its next decision", function()
    local unit = thinker(
      guarded('<Repeat><Sequence><Wait seconds="0.25"/><Invert><Check expression="hit"/></Invert></Sequence></Repeat>'),
      nil,
      1
    )
    assert.same({ "", "Flee", "Flee" }, unit:set("hit", true):doing(3))
  end)

  it("does not see the trigger of its last decision when an action ends", function()
    local unit =
      thinker('<Sequence><Action behavior="Walk"/><Check expression="hit"/><Action behavior="Dig"/></Sequence>', nil, 1)
    unit:set("hit", true)
    repeat
      unit:tick()
    until not unit.blackboard.hit
    unit:answer("Walk", "success"):tick()
    assert.same({ "Walk update", "Walk exit" }, unit.lastTick)
  end)

  it("goes on along a Sequence when an action ends, and then decides", function()
    local unit = thinker(guarded('<Sequence><Action behavior="Walk"/><Action behavior="Dig"/></Sequence>'))
    unit:set("hurt", true):tick():answer("Walk", "success"):tick()
    assert.same({ "Walk update", "Walk exit", "Dig execute", "Dig update" }, unit.lastTick)
    assert.same({ "Flee" }, unit:doing(1))
  end)

  it("has a Utility go on to the others when its action fails", function()
    local unit = thinker('<Utility><Action score="9" behavior="Work"/><Action score="fear" behavior="Flee"/></Utility>')
    unit:tick():answer("Work", "failure"):tick()
    assert.same({ "Work update", "Work exit", "Flee execute", "Flee update" }, unit.lastTick)
  end)

  it("takes, in the next call, an event that an Update sends it in a tick that decides", function()
    local function callOnce(run, owner)
      if owner.decisions ~= 3 or owner.hasCalled then return end
      owner.hasCalled = true
      run.agent:send("call")
    end
    local nodes = '<Priority><On event="call"><Action behavior="Come"/></On><Action behavior="Work"/></Priority>'
    local unit = thinker(nodes, { root = '<Event name="call"/>', hooks = { Work = { Update = callOnce } } }, 1)
    repeat
      assert.same({ "Work" }, unit:doing(1))
    until unit.owner.hasCalled
    assert.same({ "Come" }, unit:doing(1))
  end)

  it("keeps its timers to the tick", function()
    local nodes = '<Sequence><Wait seconds="0.5"/><Selector><Timeout seconds="0.75"><Action behavior="Work"/></Timeout>'
    local unit = thinker(nodes .. '<Action behavior="Rest"/></Selector></Sequence>')
    assert.same({ "", "Work", "Work", "Work", "Rest" }, unit:doing(5))
    assert.equal(1, unit.owner.decisions)
  end)

  it("is explained by its last decision, with the time as it is #native", function()
    local unit = thinker(guarded('<Timeout seconds="9"><Action behavior="Work"/></Timeout>')):set("hurt", true)
    unit:doing(4)
    expect.contains(unit.agent:explain(), "hurt is false", "8 s left")
    assert.same({ "Work" }, unit:doing(1))
  end)

  it("is not explained by an `unless` that no decision has come to #native", function()
    local commit = '<Commit unless="fear less 1"><Action behavior="Work"/></Commit>'
    local nodes = '<Parallel><Sequence><Wait seconds="0.25"/>%s</Sequence><WaitUntil expression="hurt"/></Parallel>'
    local unit = thinker(nodes:format(commit)):set("fear", 5)
    assert.same({ "Work", "Work", "Work" }, unit:doing(3))
    expect.contains(unit.agent:explain(), "committed to Work")
    assert.is_nil(unit.agent:explain():find("fear"))
  end)

  it("can be saved, restored, reloaded and ticked alone between its crowd's calls #native", function()
    local nodes =
      '<Selector><Timeout seconds="2"><Action behavior="Work"/></Timeout><Action behavior="Rest"/></Selector>'
    local unit = thinker(nodes)
    unit:doing(2)
    unit.agent:restore(unit.agent:save())
    unit:doing(2)
    unit:edit(guarded(nodes)):doing(1)
    assert.equal("running", unit.agent:tick(0.25))
    assert.same({ "Work", "Rest" }, unit:doing(2))
  end)

  it("names the action that raises an error among several", function()
    local unit =
      thinker('<Parallel><Action behavior="Aim"/>\n<Action behavior="Walk"/>\n<Action behavior="Hum"/></Parallel>')
    unit:tick():answer("Walk", 7)
    expect.raises(function() unit:tick() end, "unit.xml:2: in action `Walk`")
    unit:answer("Walk", nil):tick():tick()
    unit.actions.Aim.Update = function() error("jam") end
    expect.raises(function() unit:tick() end, "unit.xml:1: in action `Aim`", "jam")
  end)
end)
