local docs = require("spec.support.docs")
local scenario = require("spec.support.scenario")

local function example(heading, nth) return docs.example("docs/recipes.md", heading, "xml", nth) end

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

  it("of a sensed variable keeps the first enemy, and a live parameter follows the sensor", function()
    local nearest = "wolf"
    local trapped, mended = trap("Reading a sensed variable from Lua does not call its sensor", {
      declarations = '<Variable name="enemy" type="object" sensor="Nearest"/>',
      load = { sensors = { Nearest = function() return nearest end } },
      hooks = {
        Chase = {
          parameters = { target = { type = "object", live = true } },
          Update = function(run, owner) owner.target = run.params.target or run.blackboard.enemy end,
        },
      },
    })
    trapped:tick()
    mended:tick()
    nearest = "bear"
    assert.same({ "wolf", "bear" }, { trapped:tick().owner.target, mended:tick().owner.target })
  end)
end)
