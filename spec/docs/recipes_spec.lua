local docs = require("spec.support.docs")
local scenario = require("spec.support.scenario")

local function example(heading, nth) return docs.example("docs/recipes.md", heading, "xml", nth) end
local function recipe(heading, options) return scenario("<Root>" .. example(heading) .. "</Root>", options) end

describe("the recipe", function()
  it("for patrolling breaks off to chase, then goes on to the same post", function()
    local posts = {}
    local sentry = recipe("Patrol and chase", {
      results = { WalkTo = { "running", "success" } },
      hooks = { WalkTo = { Execute = function(run) table.insert(posts, run.params.post) end } },
      load = { sensors = { SeesEnemy = function(owner) return owner.seesEnemy == true end } },
      dt = 1,
    })
    assert.same({ "WalkTo", "", "WalkTo" }, sentry:timeline(3))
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

  it("for an event plays the whole reaction, once", function()
    local unit = recipe("React to an event", { results = { Stagger = { "running", "running", "success" } } }):tick()
    assert.same({ "Stagger", "Stagger", "success", "Advance" }, unit:set("wasHit", true):timeline(4))
  end)

  it("for utility changes its mind only for a clearly higher score", function()
    local unit = recipe("Choose by utility")
    assert.same({ "Work" }, unit:timeline(1))
    assert.same({ "Work" }, unit:set("hunger", 0.55):timeline(1))
    assert.same({ "Eat" }, unit:set("hunger", 0.7):timeline(1))
    assert.same({ "Sleep" }, unit:set("fatigue", 0.9):timeline(1))
  end)
end)

describe("the trap", function()
  -- Gives the tree that shows the trap, and the one that avoids it.
  local function trap(heading, options)
    return scenario(example(heading, 1), options), scenario(example(heading, 2), options)
  end

  it("of an action that fails at once restarts the patrol, and a condition does not", function()
    local trapped, mended = trap("An action that fails at once restarts the branch below", {
      variables = "bool hasCover",
      results = { TakeCover = "failure" },
    })
    local restart =
      { "Patrol exit", "TakeCover execute", "TakeCover update", "TakeCover exit", "Patrol execute", "Patrol update" }
    assert.same(restart, trapped:tick():tick().lastTick)
    assert.same({ "Patrol update" }, mended:tick():tick().lastTick)
  end)

  it("of a bare Timeout goes home for one tick, and a Cooldown for longer", function()
    local trapped, mended = trap("A Timeout under a Priority is entered again at once", { dt = 0.5 })
    assert.same({ "Chase", "Chase", "GoHome", "Chase", "Chase" }, trapped:timeline(5))
    assert.same({ "Chase", "Chase", "GoHome", "GoHome", "GoHome" }, mended:timeline(5))
  end)

  it("of a Set is undone by the Exit, and a parameter is not", function()
    local trapped, mended = trap("A displaced action's Exit comes after the new branch's Set", {
      variables = "bool inDanger, float speed",
      hooks = {
        Stroll = { Exit = function(run) run.blackboard.speed = 0 end },
        Flee = { Execute = function(run, owner) owner.speed = run.params.speed or run.blackboard.speed end },
      },
    })
    assert.equal(0, trapped:tick():set("inDanger", true):tick().owner.speed)
    assert.equal(9, mended:tick():set("inDanger", true):tick().owner.speed)
  end)

  it("of a parameter keeps the first target, and a Race takes up the new one", function()
    local trapped, mended = trap("A parameter keeps the value it had on entry", {
      variables = "string enemy = wolf",
      hooks = { Chase = { Update = function(run, owner) owner.target = run.params.target end } },
    })
    trapped:tick():set("enemy", "bear"):timeline(4)
    mended:tick():set("enemy", "bear"):timeline(4)
    assert.same({ "wolf", "bear" }, { trapped.owner.target, mended.owner.target })
  end)
end)
