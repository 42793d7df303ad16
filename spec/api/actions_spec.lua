local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local function only(action) return scenario('<Action behavior="Work"/>', { actions = { Work = action } }) end

describe("a table action", function()
  it("gets the owner, dt and status", function()
    local seen = {}
    local unit = only({
      Execute = function(_, ...) seen.Execute = { ... } end,
      Update = function(_, ...)
        seen.Update = { ... }
        return bt.FAILURE
      end,
      Exit = function(_, ...) seen.Exit = { ... } end,
    })
    unit.tree:spawn("id-7"):tick(0.5)
    assert.same({ Execute = { "id-7" }, Update = { "id-7", 0.5 }, Exit = { "id-7", "failure" } }, seen)
  end)

  it("has a new `self` for each run, which inherits from the action and offers the agent", function()
    local runs, Work = {}, { tool = "pick" }
    function Work:Execute()
      runs[#runs + 1] = self
      self.swings = (self.swings or 0) + 1
      return bt.SUCCESS
    end
    local unit = only(Work):tick():tick()
    assert.is_not.equal(runs[1], runs[2])
    assert.same({ 1, 1, "pick" }, { runs[1].swings, runs[2].swings, runs[2].tool })
    assert.is_nil(Work.swings)
    assert.equal(unit.agent, runs[1].agent)
    assert.equal(unit.blackboard, runs[1].blackboard)
    assert.same({}, runs[1].params)
  end)

  it("that is a class has runs that are instances of it, also after a restore", function()
    local Work, seen = { __tostring = function() return "work" end }, {}
    Work.__index = Work
    function Work:Update() table.insert(seen, getmetatable(self) == Work and tostring(self)) end
    local unit = only(Work):tick()
    unit.agent:restore(unit.agent:save())
    unit:tick()
    assert.same({ "work", "work" }, seen)
  end)

  it("may inherit its methods through several classes", function()
    local Base = { Update = function(self) return self:verdict() end }
    local Middle = setmetatable({ verdict = function() return bt.FAILURE end }, { __index = Base })
    local Leaf = setmetatable({}, { __index = function(_, name) return Middle[name] end })
    assert.equal("failure", only(Leaf):tick().status)
  end)

  it("runs on without an Update", function() assert.same({ "Work", "Work" }, only({ Exit = print }):timeline(2)) end)

  it("ends without an Update when Execute gives a result", function()
    local unit =
      scenario('<Action behavior="Work"/>', { hooks = { Work = { Execute = function() return bt.SUCCESS end } } })
    assert.same({ "Work execute", "Work exit" }, unit:tick().lastTick)
    assert.same({ "success", "success" }, { unit.status, unit.exits.Work })
  end)

  it("may return anything else from Execute, but not false", function()
    for _, value in ipairs({ true, 1, {}, "done", bt.RUNNING, bt.INTERRUPTED }) do
      assert.equal("running", only({ Execute = function() return value end }):tick().status)
    end
    local unit = only({ Execute = function() return false end })
    expect.raises(function() unit:tick() end, "unit.xml:1", "Work", "Execute", "false", "FAILURE")
  end)

  it("is told what to return when Update returns something else", function()
    for _, value in ipairs({ true, false, 0, {}, "done", "Success", bt.INTERRUPTED }) do
      local unit =
        scenario('<Action behavior="Work"/>', { hooks = { Work = { Update = function() return value end } } })
      expect.raises(function() unit:tick() end, "unit.xml:1", "Work", "Update", "SUCCESS", "FAILURE", "RUNNING")
      assert.equal("interrupted", unit.exits.Work)
    end
  end)

  it("is refused on load when its methods are in lower case, or it is no action at all", function()
    expect.raises(function() only({ execute = print }) end, "unit.xml:1:", "Work", "Execute")
    expect.raises(function() only(42) end, "Work", "a table or a function")
    expect.raises(function() only({ Update = "soon" }) end, "Work", "Update")
  end)
end)

describe("a function action", function()
  it("is called on each tick with the same run until it ends", function()
    local unit = only(function(owner, dt, run)
      run.worked = (run.worked or 0) + dt
      owner.worked = run.worked
      if run.worked < 0.75 then return bt.RUNNING end
    end)
    assert.same({ "Work", "Work", "success", "Work" }, unit:timeline(4))
    assert.equal(0.25, unit.owner.worked)
  end)

  it("may fail, but not with a boolean", function()
    assert.equal("failure", only(function() return bt.FAILURE end):tick().status)
    expect.raises(function()
      only(function() return false end):tick()
    end, "Work", "FAILURE")
  end)
end)

describe("the same action in another branch", function()
  local function switch(high, low, options)
    options = options or {}
    options.variables = "bool near"
    local nodes = '<Priority><Condition expression="near">%s</Condition>%s</Priority>'
    return scenario(nodes:format(high, low), options):tick():set("near", true):tick()
  end
  local DIG = '<Action behavior="Dig"/>'

  it("carries on with the same run, in both directions", function()
    local unit = switch(DIG, DIG, { results = { Dig = { [3] = "success" } } })
    assert.same({ "Dig update" }, unit.lastTick)
    assert.same({ "Dig update", "Dig exit" }, unit:set("near", false):tick().lastTick)
  end)

  it("carries on while the rest of the old branch exits first", function()
    local unit = switch(DIG, "<Parallel>" .. DIG .. '<Action behavior="Hum"/></Parallel>')
    assert.same({ "Hum exit", "Dig update" }, unit.lastTick)
  end)

  it("takes the first of two such runs", function()
    local started, updated = 0, nil
    local hooks = {
      Execute = function(run)
        started = started + 1
        run.number = started
      end,
      Update = function(run) updated = run.number end,
    }
    local unit = switch(DIG, "<Parallel>" .. DIG .. DIG .. "</Parallel>", { hooks = { Dig = hooks } })
    assert.same({ "Dig exit", "Dig update" }, unit.lastTick)
    assert.equal(1, updated)
  end)

  it("starts anew once another action has forced the Exit", function()
    local unit = switch('<Parallel><Action behavior="Hum"/>' .. DIG .. "</Parallel>", DIG)
    assert.same({ "Dig exit", "Hum execute", "Hum update", "Dig execute", "Dig update" }, unit.lastTick)
  end)

  it("starts anew when either has parameters", function()
    local deep = '<Action behavior="Dig" depth="2"/>'
    for _, pair in ipairs({ { deep, DIG }, { DIG, deep }, { deep, deep } }) do
      assert.same({ "Dig exit", "Dig execute", "Dig update" }, switch(pair[1], pair[2]).lastTick)
    end
  end)

  it(
    "does not count labels, ids and notes as parameters",
    function()
      assert.same({ "Dig update" }, switch('<Action behavior="Dig" label="close by" id="a" _x="3"/>', DIG).lastTick)
    end
  )

  it("starts anew when the run was already updated in this tick", function()
    local unit = scenario("<Sequence><Race>" .. DIG .. '<Wait seconds="0.25"/></Race>' .. DIG .. "</Sequence>")
    assert.same({ "Dig update", "Dig exit", "Dig execute", "Dig update" }, unit:tick():tick().lastTick)
  end)
end)
