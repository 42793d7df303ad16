local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local PAIR = '<Parallel><Action behavior="Walk"/><Action behavior="Talk"/></Parallel>'

describe("an agent", function()
  it(
    "reports plain strings",
    function()
      assert.same(
        { "running", "success", "failure", "interrupted" },
        { bt.RUNNING, bt.SUCCESS, bt.FAILURE, bt.INTERRUPTED }
      )
    end
  )

  it("takes any value as its owner", function()
    local seen
    local tree = scenario('<Action behavior="Note"/>', { actions = { Note = function(owner) seen = owner end } }).tree
    for _, owner in ipairs({ 7, "unit", false, io.stdout, print }) do
      local agent = tree:spawn(owner)
      bt.tick(agent, 0)
      assert.equal(owner, seen)
      assert.equal(owner, agent.owner)
    end
    local nobody = tree:spawn()
    nobody:tick(0)
    assert.is_nil(seen)
    assert.is_nil(nobody.owner)
  end)

  it("runs nothing until its first tick", function() assert.same({}, scenario(PAIR).agent:running()) end)

  it("exits its actions on reset, keeps its blackboard, and starts over", function()
    local unit = scenario(PAIR, { variables = "int gold" }):set("gold", 9):tick()
    assert.same({ "Walk exit", "Talk exit" }, unit:during(unit.agent.reset).lastTick)
    assert.same({}, unit.agent:running())
    assert.equal(9, unit.blackboard.gold)
    assert.equal("Walk execute", unit:tick().lastTick[1])
  end)

  it("does nothing more once destroyed, whatever it is asked", function()
    local updates = 0
    local unit = scenario(PAIR, { load = { update = function() updates = updates + 1 end } }):tick()
    assert.same({ "Walk exit", "Talk exit" }, unit:during(unit.agent.destroy).lastTick)
    assert.same({}, unit:during(unit.agent.reset).lastTick)
    assert.same({}, unit:during(unit.agent.destroy).lastTick)
    assert.same({ {}, "interrupted", 1 }, { unit:tick().lastTick, unit.status, updates })
    assert.same({}, unit.agent:running())
  end)

  it("is collected, with no Exit, when the game drops it", function()
    local unit, alive = scenario(PAIR), setmetatable({}, { __mode = "k" })
    for _ = 1, 100 do
      local owner = {}
      owner.agent = unit.tree:spawn(owner)
      owner.agent:tick(0)
      alive[owner] = true
    end
    for _ = 1, 4 do
      collectgarbage()
    end
    local left = 0
    for _ in pairs(alive) do
      left = left + 1
    end
    assert.is_true(left <= 2, left .. " owners are left")
    assert.same({}, unit.exits)
  end)

  it("keeps working after the game drops its tree", function()
    local unit = scenario(PAIR):tick()
    unit.tree = nil
    collectgarbage()
    collectgarbage()
    assert.same({ "Walk Talk" }, unit:timeline(1))
  end)

  it("refuses a dt that is not a finite time, at the caller's line, and is none the worse", function()
    local unit = scenario(PAIR):tick()
    for _, dt in ipairs({ -0.001, 0 / 0, math.huge, "0.1", true, {} }) do
      expect.raises(function() unit.agent:tick(dt) end, "agents_spec.lua:", "dt")
      expect.raises(function() bt.tick(unit.agent, dt) end, "agents_spec.lua:", "dt")
    end
    assert.same({ "Walk update", "Talk update" }, unit:tick().lastTick)
  end)
end)

describe("setTree", function()
  local function switched()
    local unit = scenario(PAIR, { variables = "int gold, int rank, bool old" }):set("gold", 9):set("rank", 2):tick()
    local other = scenario('<Condition expression="gold == 9"><Action behavior="Shop"/></Condition>', {
      variables = "string rank = novice, int gold, bool new = true",
    })
    return unit:during(function(agent) agent:setTree(other.tree) end)
  end

  it("exits the old tree's actions at once, and runs the new tree", function()
    local unit = switched()
    assert.same({ "Walk exit", "Talk exit" }, unit.lastTick)
    assert.same({ "Shop" }, unit:timeline(1))
  end)

  it("keeps the variables of the same name and type, and only those", function()
    local board = switched().agent.blackboard
    assert.same({ 9, "novice", true }, { board.gold, board.rank, board.new })
    expect.raises(function() return board.old end, "old")
  end)

  it("refuses what is not a tree before it interrupts anything", function()
    local unit = scenario(PAIR):tick()
    expect.raises(function() unit.agent:setTree("unit.xml") end, "agents_spec.lua:", "tree")
    assert.same({}, unit.exits)
  end)
end)
