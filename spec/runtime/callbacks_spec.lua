local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local interpreted = require("spec.support.interpreted")
local scenario = require("spec.support.scenario")

local PAIR = '<Parallel><Action behavior="Lead"/><Action behavior="Follow"/></Parallel>'

-- An agent whose Lead calls `deed(run)` in `method`, the first time only.
local function acting(method, deed, options)
  options = options or {}
  local done = false
  local function once(run)
    if done then return end
    done = true
    deed(run)
  end
  options.hooks = { Lead = { [method] = once } }
  return scenario(options.nodes or PAIR, options)
end

describe("a callback that acts on its own agent", function()
  for method, next in pairs({ reset = "running", destroy = "interrupted" }) do
    local function stop(run) run.agent[method](run.agent) end

    it("with " .. method .. " in Execute gets no Update, and its Exit only after it returns", function()
      local unit
      unit = acting("Execute", function(run)
        stop(run)
        assert.same({}, unit.exits)
      end)
      assert.same({ "Lead execute", "Lead exit" }, unit:tick().lastTick)
      assert.same({ "interrupted", next }, { unit.status, unit:tick().status })
    end)

    it("with " .. method .. " in Exit still gets only one Exit", function()
      local unit = acting("Exit", stop, { results = { Lead = { [2] = "success" } } }):tick():tick()
      assert.same({ "Lead update", "Lead exit", "Follow exit" }, unit.lastTick)
      assert.same({ "interrupted", next }, { unit.status, unit:tick().status })
    end)

    it("with " .. method .. " in the last Exit of a tick still makes that tick interrupted", function()
      local nodes = '<Condition expression="go"><Action behavior="Lead"/></Condition>'
      local unit = acting("Exit", stop, { nodes = nodes, variables = "bool go = true" }):tick()
      assert.same({ "interrupted" }, unit:set("go", false):statuses(1))
      assert.equal(next, unit:set("go", true):tick().status)
    end)

    it("with " .. method .. " in a displaced action's Exit keeps the new action from starting", function()
      local nodes =
        '<Priority><Condition expression="go"><Action behavior="Follow"/></Condition><Action behavior="Lead"/></Priority>'
      local unit = acting("Exit", stop, { nodes = nodes, variables = "bool go" }):tick():set("go", true):tick()
      assert.same({ { "Lead exit" }, "interrupted" }, { unit.lastTick, unit.status })
    end)

    it("with " .. method .. " in an Exit that reset caused exits everything once", function()
      local unit = acting("Exit", stop):tick()
      assert.same({ "Lead exit", "Follow exit" }, unit:during(unit.agent.reset).lastTick)
      assert.equal(next, unit:tick().status)
    end)

    it("with " .. method .. " in the update function or a sensor ends the tick there", function()
      local function stopOwner(owner)
        if owner.agent then stop(owner) end
        return true
      end
      for _, load in ipairs({
        { update = stopOwner, sensors = { Look = tostring } },
        { sensors = { Look = stopOwner } },
      }) do
        local unit = scenario('<Condition expression="sight != nil">' .. PAIR .. "</Condition>", {
          declarations = '<Variable name="sight" type="object" sensor="Look"/>',
          load = load,
        }):tick()
        unit.owner.agent = unit.agent
        assert.same({ { "Lead exit", "Follow exit" }, "interrupted" }, { unit:tick().lastTick, unit.status })
      end
    end)

    it("with " .. method .. " and then an error has both take effect", function()
      local unit = acting("Update", function(run)
        stop(run)
        error("and then this")
      end)
      expect.raises(function() unit:tick() end, "and then this")
      assert.same({ "Lead execute", "Lead update", "Lead exit" }, unit.lastTick)
      assert.equal(next, unit:tick().status)
    end)
  end

  it("with setTree keeps the old variables until it returns, and runs the new tree from the next tick", function()
    local other = scenario('<Action behavior="Sail"/>', { variables = "int gold" })
    local unit = acting("Update", function(run)
      run.agent:setTree(other.tree)
      run.blackboard.gold = run.blackboard.wage
    end, { variables = "int gold, int wage = 4" })
    assert.same({ "interrupted", "Sail" }, unit:timeline(2))
    assert.equal(4, unit.agent.blackboard.gold)
  end)

  it("cannot undo destroy with reset or setTree", function()
    local unit
    unit = acting("Update", function(run)
      run.agent:destroy()
      run.agent:reset()
      pcall(run.agent.setTree, run.agent, unit.tree)
    end)
    assert.same({ "interrupted", "interrupted" }, unit:statuses(2))
  end)

  for _, method in ipairs({ "tick", "save", "restore" }) do
    it("is told that it cannot " .. method .. ", and goes on", function()
      local saved = scenario(PAIR):tick().agent:save()
      local unit = acting("Update", function(run)
        local function misuse() run.agent[method](run.agent, method == "tick" and 0 or saved) end
        expect.raises(misuse, "callbacks_spec.lua:", method, "own")
      end)
      assert.same({ "Lead Follow", "Lead Follow" }, unit:timeline(2))
    end)
  end

  it("may ask what runs, and why", function()
    local seen
    acting("Update", function(run) seen = { run.agent:running(), type(run.agent:explain()), #run.agent:inspect() } end):tick()
    assert.same({ { "Lead" }, "string", 3 }, seen)
  end)

  it("may reload its tree, which takes effect on the next tick #native", function()
    local unit
    unit = acting("Update", function()
      unit:edit('<Parallel><Action behavior="Lead"/><Action behavior="Stray"/></Parallel>')
      collectgarbage()
    end)
    assert.same({ "Lead Follow", "Lead Stray" }, unit:timeline(2))
  end)
end)

describe("a callback that acts on others", function()
  it("may spawn and tick many agents of its own tree without losing its place", function()
    local unit
    unit = acting("Update", function()
      for number = 1, 200 do
        unit.tree:spawn({}, { blackboard = { rank = number } }):tick(3)
      end
    end, {
      nodes = '<Sequence><Action behavior="Lead"/><Check expression="rank == 0 and time() == 0.25"/></Sequence>',
      variables = "int rank",
      results = { Lead = "success" },
    })
    assert.equal("success", unit:tick().status)
  end)

  it("keeps its own dt and the next action's parameters across another agent's tick", function()
    local seen, unit = {}, nil
    local function note(run, owner, dt) seen[owner] = { run.params.rank, dt } end
    local function tickOther() unit.tree:spawn("other", { blackboard = { rank = 2 } }):tick(9) end
    unit = scenario(
      '<Priority><Condition expression="rank > 0"><Action behavior="New" rank="{rank}"/></Condition><Action behavior="Old"/></Priority>',
      {
        variables = "int rank",
        hooks = { New = { Update = note }, Old = { Exit = tickOther } },
      }
    )
    unit:tick():set("rank", 1):tick()
    assert.same({ { 1, 0.25 }, { 2, 9 } }, { seen[unit.owner], seen.other })
  end)

  it("destroys another agent at once", function()
    local victim = scenario(PAIR):tick()
    local unit = acting("Update", function()
      victim.agent:destroy()
      assert.same({ Lead = "interrupted", Follow = "interrupted" }, victim.exits)
    end)
    assert.same({ "Lead Follow" }, unit:timeline(1))
  end)

  it("destroys the agent that is ticking it once that one's callback returns", function()
    local master
    local servant = acting("Update", function()
      master.agent:destroy()
      assert.same({}, master.exits)
    end)
    master = acting("Update", function() servant:tick() end)
    assert.same({ "interrupted", "running" }, { master:tick().status, servant.status })
  end)

  it("may catch another agent's error, and is not harmed by it", function()
    local clumsy = acting("Update", function() error("dropped it") end)
    local unit = acting("Update", function()
      expect.raises(function() clumsy:tick() end, "dropped it")
    end)
    assert.same({ "Lead Follow" }, unit:timeline(1))
  end)

  it("gets an error, not a crash, from agents that tick new agents without end", function()
    local tree
    local function deeper() bt.tick(tree:spawn({}), 0) end
    tree = scenario('<Action behavior="Deeper"/>', { actions = { Deeper = deeper } }).tree
    interpreted(function() assert.has_error(deeper) end)
    assert.same({ "Lead Follow" }, scenario(PAIR):timeline(1))
  end)
end)
