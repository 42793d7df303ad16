local process = require("spec.support.process")

-- Each case has a process of its own, because its point is what happens as objects, or the whole Lua state, go away.
local PRELUDE = [[
  local function onCollect(finalizer)
    if not newproxy then return setmetatable({}, { __gc = finalizer }) end
    local proxy = newproxy(true)
    getmetatable(proxy).__gc = finalizer
    return proxy
  end

  local function newUnit()
    local nodes = '<Condition expression="word != \'stop\'"><Action behavior="Idle" say="{word}"/></Condition>'
    return require("spec.support.scenario")(nodes, { variables = "string word" }):tick()
  end

  local function useEverything(unit)
    local function try(action, ...)
      local ok, message = pcall(action, ...)
      if not ok and type(message) ~= "string" then print("an error is not a string") end
    end
    for _, name in ipairs({ "tick", "running", "explain", "inspect", "save", "reset", "tick", "destroy" }) do
      try(unit.agent[name], unit.agent, 0.25)
    end
    try(function() unit.tree:spawn({}):tick(0) end)
    try(unit.tree.reload, unit.tree)
    try(newUnit)
  end
]]

local function printedBy(source) return table.concat(process.lines(PRELUDE .. source), " ") end

describe("a finalizer", function()
  it(
    "may destroy its agent, which exits its action",
    function()
      assert.equal(
        "interrupted",
        printedBy([[
      local function abandon()
        local unit = newUnit()
        unit.owner.guard = onCollect(function()
          unit.agent:destroy()
          print(unit.exits.Idle)
        end)
      end
      abandon()
      for _ = 1, 4 do collectgarbage() end
    ]])
      )
    end
  )

  it(
    "may use an agent whose own parts were finalized before it",
    function()
      assert.equal(
        "used",
        printedBy([[
      local function abandon()
        local unit
        local guard = onCollect(function()
          useEverything(unit)
          print("used")
        end)
        unit = newUnit()
        unit.owner.guard = guard
      end
      abandon()
      for _ = 1, 4 do collectgarbage() end
    ]])
      )
    end
  )

  it(
    "may tick and spawn whenever the collector runs, in the middle of other calls",
    function()
      assert.equal(
        "steady",
        printedBy([[
      local busy, other, armed = newUnit(), newUnit(), true
      local function arm()
        onCollect(function()
          other:set("word", tostring({})):tick().tree:spawn({}):tick(0)
          pcall(busy.agent.explain, busy.agent)
          if armed then arm() end
        end)
      end
      for _ = 1, 20 do arm() end
      pcall(collectgarbage, "setpause", 100)
      for round = 1, 300 do
        local word = round % 2 == 0 and "stop" or "go" .. round
        assert(busy:set("word", word):tick().status == (word == "stop" and "failure" or "running"))
        busy.agent:restore(busy.agent:save())
        busy.agent:explain()
        if round % 30 == 0 then assert(busy.tree:reload()) end
      end
      armed = false
      print("steady")
    ]])
      )
    end
  )

  it(
    "may use everything while the Lua state closes",
    function()
      assert.equal(
        "late early",
        printedBy([[
      require("behavior_tree")
      local unit
      EARLY = onCollect(function() useEverything(unit) print("early") end)
      unit = newUnit()
      LATE = onCollect(function() useEverything(unit) print("late") end)
    ]])
      )
    end
  )

  it(
    "may do so even if it is older than the module, which Lua unloads first",
    function()
      assert.equal(
        "used",
        printedBy([[
      local unit
      OLDEST = onCollect(function() useEverything(unit) print("used") end)
      unit = newUnit()
    ]])
      )
    end
  )
end)

describe("another agent's tick, between any two instructions of a tick,", function()
  -- The two agents differ in every variable, whether it is preloaded or looked up, and in every request.
  local PAIR = [=[
    local bt, xml = require("behavior_tree"), require("spec.support.xml")
    local function note(name)
      return function(unit, _, run) if unit.wanted ~= name .. run.params.n then unit.wrong = unit.wrong + 1 end end
    end
    local tree = bt.loadTreeFromString(xml.file([[<Priority>
      <Condition expression="hp less 30 or word == 'hurt'"><Action behavior="Flee" n="{floor(hp)}"/></Condition>
      <Action behavior="Work" n="{floor(hp)}"/>
    </Priority>]], { variables = "float hp = 100, string word" }), { actions = { Flee = note("Flee"), Work = note("Work") } })
    local healthy = tree:spawn({ wanted = "Work100", wrong = 0 })
    local hurt = tree:spawn({ wanted = "Flee1", wrong = 0 }, { blackboard = { hp = 1, word = "hurt" } })
    local interruptions = 0
    local function interrupt()
      interruptions = interruptions + 1
      hurt:tick(0)
    end
  ]=]
  local VERDICT = "print(interruptions > 100 and healthy.owner.wrong + hurt.owner.wrong)"

  it("changes nothing when a debug hook makes it", function()
    local source = [[
      for count = 1, 40 do
        debug.sethook(interrupt, "", count)
        for _ = 1, 5 do assert(healthy:tick(0) == "success") end
        debug.sethook()
      end
    ]]
    assert.equal("0", printedBy(PAIR .. source .. VERDICT))
  end)

  it("changes nothing when a finalizer makes it", function()
    local source = [[
      for _ = 1, 5000 do
        onCollect(interrupt)
        assert(healthy:tick(0) == "success")
      end
    ]]
    assert.equal("0", printedBy(PAIR .. source .. VERDICT))
  end)
end)

describe("Lua's collector", function()
  -- Neither kind of object takes much of Lua's heap, so that alone would start no collection.
  local function collectsWhileMaking(make)
    return printedBy([[
      local bt, xml = require("behavior_tree"), require("spec.support.xml")
      local text = xml.file("<Sequence>" .. ('<Wait seconds="1"/>'):rep(1000) .. "</Sequence>")
      local tree, world, hasCollected = bt.loadTreeFromString(text), ("x"):rep(2 ^ 23), false
      collectgarbage()
      onCollect(function() hasCollected = true end)
    ]] .. make .. " print(hasCollected and #world > 0)")
  end

  it(
    "knows what agents take in Rust",
    function() assert.equal("true", collectsWhileMaking("for _ = 1, 2000 do tree:spawn() end")) end
  )

  it(
    "knows what trees take in Rust",
    function() assert.equal("true", collectsWhileMaking("for _ = 1, 60 do bt.loadTreeFromString(text) end")) end
  )

  it(
    "stays stopped if the game has stopped it",
    function() assert.equal("false", collectsWhileMaking('collectgarbage("stop") for _ = 1, 2000 do tree:spawn() end')) end
  )
end)

describe("the module", function()
  it(
    "may be opened again in the same state, and the first one's agents go on",
    function()
      assert.equal(
        "running running",
        printedBy([[
      local first = newUnit()
      package.loaded.behavior_tree, package.loaded["spec.support.scenario"] = nil, nil
      local second = newUnit()
      collectgarbage()
      pcall(require("behavior_tree").tick, first.agent, 0)
      print(first:tick().status .. " " .. second:tick().status)
    ]])
      )
    end
  )
end)
