local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local json = require("spec.support.json")
local scenario = require("spec.support.scenario")

local function file(heading) return "<Root>" .. docs.example("docs/recipes.md", heading, "xml") .. "</Root>" end
local function code(heading) return docs.run(docs.example("docs/recipes.md", heading, "lua"), { bt = bt, json = json }) end

local function recipe(heading, options)
  local scene = scenario(file(heading), options)
  assert.same({}, scene.tree.warnings)
  return scene
end

-- Hooks that list on the owner what an action's parameter was on each entry.
local function noting(parameter)
  return { Execute = function(run, owner) owner[#owner + 1] = run.params[parameter] end }
end

-- Ticks each agent, and gives what they then run, with "-" for nothing.
local function round(agents, dt)
  local names = {}
  for index, agent in ipairs(agents) do
    agent:tick(dt)
    names[index] = agent:running()[1] or "-"
  end
  return table.concat(names, " ")
end

local TWO_TICKS, THREE_TICKS = { "running", "success" }, { "running", "running", "success" }

describe("the recipe", function()
  it("for patrolling breaks off to chase, then goes on to the same post", function()
    local posts = {}
    local sentry = recipe("Patrol and chase", {
      results = { WalkTo = { "running", "success" } },
      hooks = { WalkTo = { Execute = function(run) table.insert(posts, run.params.post) end } },
      load = { sensors = { SeesEnemy = function(owner) return owner.seesEnemy == true end } },
      spawn = { blackboard = { route = { "gate", "tower" } } },
      dt = 1,
    })
    assert.same({ "WalkTo", "", "", "WalkTo" }, sentry:timeline(4))
    sentry.owner.seesEnemy = true
    assert.same({ "WalkTo exit", "Chase execute", "Chase update" }, sentry:tick().lastTick)
    sentry.owner.seesEnemy = false
    assert.same({ "WalkTo" }, sentry:timeline(1))
    assert.same({ "gate", "tower", "tower" }, posts)
  end)

  it("for fleeing keeps out of the fight until health is well restored", function()
    local unit = recipe("Flee at low health", { results = { Flee = { "running", "success" } } })
    assert.same({ "Fight" }, unit:timeline(1))
    assert.same({ "Flee", "Heal" }, unit:set("hp", 20):timeline(2))
    assert.same({ "Heal" }, unit:set("hp", 50):timeline(1))
    assert.same({ "success", "Fight" }, unit:set("hp", 80):timeline(2))
  end)

  it("for a cooldown strikes once a second and circles in between", function()
    local damage
    local unit = recipe("Attack with a cooldown", {
      results = { Strike = "success" },
      hooks = { Strike = { Execute = function(run) damage = run.params.damage end } },
    })
    assert.same({ "success", "Circle", "Circle", "Circle", "success" }, unit:timeline(5))
    assert.equal(8, damage)
  end)

  it("for utility changes its mind only for a clearly higher score", function()
    local unit = recipe("Choose by utility")
    assert.same({ "Work" }, unit:timeline(1))
    assert.same({ "Work" }, unit:set("hunger", 0.55):timeline(1))
    assert.same({ "Eat" }, unit:set("hunger", 0.7):timeline(1))
    assert.same({ "Sleep" }, unit:set("fatigue", 0.9):timeline(1))
  end)

  it("for noises goes to the loudest, turns only for a louder one, and then listens afresh", function()
    local guard = recipe("Hear the loudest noise", { hooks = { Investigate = noting("at") } })
    local function hear(noises)
      for at, loudness in pairs(noises) do
        guard.agent:send("noise", { at = at, loudness = loudness })
      end
      return guard:timeline(1)[1]
    end
    assert.equal("Patrol", hear({ mouse = 0.1 }))
    assert.equal("Investigate", hear({ step = 0.3, door = 0.6, cough = 0.4 }))
    hear({ step = 0.3 })
    hear({ shot = 1 })
    assert.same({ "success", "Patrol" }, guard:answer("Investigate", "success"):timeline(2))
    hear({ step = 0.3 })
    assert.same({ "door", "shot", "step" }, guard.owner)
  end)

  it("for alert levels forgets a glimpse, and calms down after a vain search", function()
    local sees = false
    local load = { sensors = { SeesEnemy = function() return sees end } }
    local guard = recipe("Alert levels", { load = load, dt = 1 })
    local function watch(isSeen, ticks)
      sees = isSeen
      return table.concat(guard:timeline(ticks), " ") .. ": " .. guard.blackboard.level
    end
    assert.equal("success Stare: suspicious", watch(true, 2))
    assert.equal("success Patrol: calm", watch(false, 2))
    assert.equal("success Stare success Chase: alert", watch(true, 4))
    assert.equal(("Search "):rep(5) .. "success Patrol: calm", watch(false, 7))
    local misspelt = file("Alert levels"):gsub("== 'alert'", "== 'allert'")
    expect.raises(function() scenario(misspelt, { load = load }) end, "allert", "did you mean")
  end)

  it("for allies brings those that are near, also one that comes near later", function()
    local deer = { x = 0 }
    local wolf = recipe("Call allies", {
      hooks = { RunTo = noting("target") },
      load = {
        sensors = { EnemyInSight = function(owner) return owner.sees end },
        functions = { distance = function(owner, other) return owner.x - other.x end },
      },
    })
    local near, far = { x = 200 }, { x = 900 }
    local pack = { wolf.agent, wolf.tree:spawn(near), wolf.tree:spawn(far) }
    assert.equal("Roam Roam Roam", round(pack, 0.5))
    wolf.owner.sees = deer
    assert.equal("Fight RunTo Roam", round(pack, 0.5))
    far.x = 250
    assert.equal("Fight RunTo Roam", round(pack, 0.5))
    assert.equal("Fight RunTo RunTo", round(pack, 0.5))
    assert.same({ { x = 200, deer }, { x = 250, deer } }, { near, far })
  end)

  it("for turns lets two attack, and gives a place that is left to one that waits", function()
    local thug = recipe("Take turns", { results = { Attack = THREE_TICKS } })
    local gang = { thug.agent, thug.tree:spawn({}), thug.tree:spawn({}), thug.tree:spawn({}) }
    assert.equal("Attack Attack Circle Circle", round(gang, 0.25))
    gang[2]:destroy()
    assert.equal("Attack - Attack Circle", round(gang, 0.25))
    assert.equal("- - Attack Attack", round(gang, 0.25))
    assert.equal("Circle - - Attack", round(gang, 0.25))
  end)

  it("for a swing finishes it whatever happens, except for a stun", function()
    local function swinging()
      return recipe("Finish a swing unless stunned", { results = { Swing = THREE_TICKS } })
        :set("isInReach", true)
        :tick()
    end
    assert.same({ "Swing", "success", "Flee" }, swinging():set("isInReach", false):set("hp", 5):timeline(3))
    assert.same({ "Swing exit", "Reel execute", "Reel update" }, swinging():set("isStunned", true):tick().lastTick)
  end)

  it("for finding hands what was found to the next actions, and fails without it", function()
    local unit = recipe("Find, then use", {
      actions = { Find = code("Find, then use") },
      results = { WalkTo = TWO_TICKS, Eat = "success" },
      hooks = { WalkTo = noting("target"), Eat = noting("target") },
    })
    local bush = {}
    local places = { berries = bush }
    unit.owner.nearest = function(_, kind) return places[kind] end
    assert.same({ "WalkTo", "success" }, unit:timeline(2))
    assert.is_true(unit.owner[1] == bush and unit.owner[2] == bush)
    places.berries = nil
    assert.same({ "failure" }, unit:timeline(1))
  end)

  it("for backing off searches once in five seconds, and at once after a success", function()
    local unit = recipe("Back off after a failure", {
      results = { FindLoad = "failure", Haul = TWO_TICKS },
      hooks = { FindLoad = { Execute = function(_, owner) owner.searches = (owner.searches or 0) + 1 end } },
    })
    unit:timeline(80)
    assert.same({ 4, { "Sweep update" } }, { unit.owner.searches, unit.lastTick })
    assert.same({ "Haul", "success", "Haul" }, unit:answer("FindLoad", "success"):timeline(3))
  end)

  it("for jobs takes the most urgent, comes back to it after a meal, and drops one that fails", function()
    local unit = recipe("Jobs", { results = { Dig = TWO_TICKS, Cook = "failure" }, hooks = { Dig = noting("at") } })
    unit.agent:send("order", { job = "JobCook" })
    unit.agent:send("order", { job = "JobMine", site = "rock", urgency = 2 })
    assert.same({ "success", "Dig" }, unit:timeline(2))
    assert.same({ "Eat" }, unit:set("isHungry", true):timeline(1))
    assert.same({ "Dig", "success", "success", "success", "Idle" }, unit:set("isHungry", false):timeline(5))
    assert.same({ { "rock", "rock" }, "failure" }, { unit.owner, unit.exits.Cook })
  end)

  it("for a boss varies its moves, finishes one before it roars, and then summons on time", function()
    local moves, hooks, results = {}, {}, {}
    for name in ("Slam Sweep Charge Breathe Roar Summon"):gmatch("%S+") do
      hooks[name], results[name] = { Execute = function() moves[#moves + 1] = name end }, TWO_TICKS
    end
    local boss = recipe("A boss with phases", { hooks = hooks, results = results, dt = 0.5 })
    local function fight(ticks)
      moves = {}
      boss:timeline(ticks)
      local text, summons = (" " .. table.concat(moves, " ") .. " "):gsub(" Summon", "")
      assert.is_nil(text:find(" (%a+) %1 "), text)
      return text, summons
    end
    local calm = fight(21)
    expect.contains(calm, "Slam Sweep Slam")
    assert.same({ "success", "Roar", "success" }, boss:set("hp", 50):timeline(3))
    local enraged, summons = fight(80)
    expect.contains(enraged, "Slam", "Charge", "Breathe")
    assert.same({ 10 }, { summons, enraged:match("Roar"), enraged:match("Sweep") })

    local harder = recipe("A boss with phases", { load = { constants = { enrageAt = 80 } } })
    assert.same({ "Roar" }, harder:set("hp", 80):timeline(1))
  end)

  it("for a save game gives the same future wherever it is saved, with each entity in its place", function()
    local save, load = code("A save game with entities, through JSON")
    local function newTree()
      local options = { functions = { distance = function(unit, other) return math.abs(unit.x - other.x) end } }
      options.sensors = { EnemyInSight = function(unit) return unit.x == 0 and unit.agent.blackboard.enemy or nil end }
      local function step(unit, _, run)
        unit.x = unit.x + (run.params.target.x > unit.x and 1 or -1)
        return unit.x % 4 ~= 0 and bt.RUNNING or nil
      end
      options.actions = { Roam = {}, Fight = {}, RunTo = step }
      return bt.loadTreeFromString(file("Call allies"), options)
    end
    local function play(units, ticks)
      local places = {}
      for _ = 1, ticks do
        for _, unit in ipairs(units) do
          unit.agent:tick(1 / 7)
          places[#places + 1] = unit.x
        end
      end
      return places
    end
    for ticks = 1, 15 do
      local tree, units = newTree(), { { x = 100 }, { x = 0 }, { x = 40 } }
      for _, unit in ipairs(units) do
        unit.agent = tree:spawn(unit, { blackboard = { enemy = units[3] } })
      end
      play(units, ticks)
      local copies = load(newTree(), save(tree, units))
      assert.equal(copies[3], copies[2].agent.blackboard.enemy)
      assert.same(play(units, 30), play(copies, 30))
      assert.is_true(copies[1].x < 90)
    end
  end)
end)
