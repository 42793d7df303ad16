local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local scenario = require("spec.support.scenario")

local function example(page, heading, globals, nth)
  globals = globals or {}
  globals.bt = bt
  return docs.run(docs.example("docs/" .. page, heading, "lua", nth), globals)
end

local function file(node)
  return '<Root><BehaviorTemplate name="T"><BehaviorTree>' .. node .. "</BehaviorTree></BehaviorTemplate></Root>"
end

local function treeOf(action, attributes)
  return bt.loadTreeFromString(
    file('<Action behavior="It" ' .. (attributes or "") .. "/>"),
    { actions = { It = action } }
  )
end

describe("the README's program", function()
  it("prints what its comments say", function()
    local printed = {}
    docs.run(docs.examples("README.md", "lua")[1].code, { print = function(line) printed[#printed + 1] = line end })
    assert.truthy(printed[1]:find("^Running Work.*Not Flee: hp less 30 is false: hp is 100"))
    assert.equal("Worker 7 runs for it", printed[2])
  end)
end)

describe("the API page's", function()
  it("action walks to its goal", function()
    local agent = treeOf(example("api.md", "Actions"), 'speed="2"'):spawn({ x = 0, goal = 3 })
    assert.same({ "running", "walk" }, { agent:tick(1), agent.owner.animation })
    assert.same({ "success", "idle, after success" }, { agent:tick(1), agent.owner.animation })
  end)

  it("coroutine winds up and strikes", function()
    local agent, seen = treeOf(example("api.md", "Coroutines")):spawn({ x = 0 }), {}
    for tick = 1, 4 do
      agent:tick(0.25)
      seen[tick] = agent.owner.animation
    end
    assert.same({ "wind up", "wind up", "strike", "idle, after success" }, seen)
  end)

  it("blackboard holds its values", function()
    local squad = example("api.md", "Blackboards")
    assert.same({ true, 1 }, { squad.alarm, squad.kills, squad.target })
  end)

  it("events reach one agent and all", function()
    local unit = scenario('<On event="noise"><Action behavior="Look" at="{noise.at}" how="{noise.loudness}"/></On>', {
      root = '<Event name="noise" keep="1"><Field name="at" type="object"/><Field name="loudness" type="float" value="1"/></Event>',
      actions = { Look = function(owner, _, run) owner[run.params.at] = run.params.how end },
    })
    local other = unit.tree:spawn({})
    example("api.md", "Events", { agent = unit.agent, tree = unit.tree, door = "door", gate = "gate" })
    unit:timeline(3)
    other:tick(0)
    assert.same({ { door = 0.8, gate = 1 }, { gate = 1 } }, { unit.owner, other.owner })
  end)

  it("crowd ticks and decides as often as its comments say", function()
    local tree = bt.loadTreeFromString(file('<Action behavior="Walk"/>'), {
      actions = { Walk = { Update = function(_, unit) unit.ticks = unit.ticks + 1 end } },
      update = function(unit) unit.decisions = unit.decisions + 1 end,
    })
    local function spawn() return tree:spawn({ ticks = 0, decisions = 0 }) end
    local game = { bt = bt, love = {}, guard = spawn(), soldier = spawn(), farDeer = spawn() }
    -- With no end to the budget, so that a busy machine gives the same counts.
    docs.run((docs.example("docs/api.md", "Crowds", "lua"):gsub("budget = [%d.]+", "budget = math.huge")), game)
    for _ = 1, 600 do
      game.love.update(1 / 60)
    end
    assert.same({ ticks = 600, decisions = 600 }, game.guard.owner)
    assert.same({ ticks = 600, decisions = 101 }, game.soldier.owner)
    assert.same({ ticks = 20, decisions = 20 }, game.farDeer.owner)
  end)

  it("explanation is the one that an agent gives", function()
    local agent = bt.loadTree("guard.xml", {
      actions = { Flee = {}, Patrol = {}, Shoot = function() end },
      read = function(path) return path == "guard.xml" and docs.example("docs/api.md", "Explanations", "xml") or nil end,
    }):spawn({})
    for _ = 1, 4 do
      agent:tick(0.4)
    end
    assert.equal(docs.example("docs/api.md", "Explanations", "text"), agent:explain() .. "\n")
  end)

  it("empty params cannot be written, and say what to do", function()
    local agent = treeOf({ Execute = function(self) self.params.speed = 1 end }):spawn({})
    assert.truthy(select(2, pcall(agent.tick, agent, 0)):find("read-only; write to `self`", 1, true))
  end)

  it("Update may be replaced while the action runs", function()
    local action = { Update = function() end }
    local agent = treeOf(action):spawn({})
    assert.equal("running", agent:tick(0))
    action.Update = function() return bt.FAILURE end
    assert.equal("failure", agent:tick(0))
  end)
end)

describe("the page on reloading and saving", function()
  it("reloads only a changed file, and prints its problems", function()
    local text, printed = file('<Wait seconds="1"/>'), nil
    local tree = bt.loadTree("t.xml", { read = function(path) return path == "t.xml" and text or nil end })
    local globals = { tree = tree, print = function(problems) printed = problems end }
    assert.equal(false, example("saves.md", "Reloading", globals))
    text = file('<Wait seconds="2"/>')
    assert.equal(true, example("saves.md", "Reloading", globals))
    text = file('<Wiat seconds="2"/>')
    assert.equal(nil, example("saves.md", "Reloading", globals))
    assert.truthy(printed:find("did you mean `Wait`", 1, true))
  end)

  it("gives a twin a path of its own", function()
    local tree = treeOf(example("saves.md", "Saving", {}, 2))
    local agent = tree:spawn({ findPath = function() return { "gate", "well", "mine" } end })
    agent:tick(0)
    local twin = example("saves.md", "Saving", { tree = tree, agent = agent, owner = {} })
    agent:tick(0)
    twin:tick(0)
    assert.same({ "well", "well" }, { agent.owner.at, twin.owner.at })
  end)
end)
