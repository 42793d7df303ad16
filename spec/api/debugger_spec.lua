-- The debugger's functions in the game. What needs an editor is in spec/browser/debug-*.test.js.
local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local files = require("spec.support.files")
local newGame = require("spec.support.random_game")
local process = require("spec.support.process")
local property = require("spec.support.property")
local recording = require("spec.support.recording")
local scenario = require("spec.support.scenario")

local recorded, changes, doings, causes = recording.recorded, recording.changes, recording.doings, recording.causes

local GUARD = [[
<Priority>
  <Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
  <Action behavior="Patrol"/>
</Priority>]]

-- The game dials only ports that an editor has announced, and none can listen here.
local NO_EDITOR = { port = 1 }

-- Each has a tree of its own, since heat is summed with that of earlier specs' agents which have yet to be collected.
local guards = 0
local function newGuard()
  guards = guards + 1
  local nodes = GUARD:gsub("<Priority>", '<Priority label="' .. guards .. '">')
  local guard = scenario(nodes, { variables = "float hp = 100", spawn = { name = "Ann" } })
  guard.nodes = nodes
  return guard
end

-- How often Flee and Patrol were entered, in the tree that Ann has last.
local function entries(text)
  local tree, totals = text:match('.*"name":"Ann","tree":(%d+)'), {}
  for nodes, counts in text:gmatch('"heat":{"tree":' .. tree .. ',"nodes":(%b[]),"entries":(%b[])') do
    local count = counts:gmatch("%d+")
    for node in nodes:gmatch("%d+") do
      totals[node] = tonumber(count())
    end
  end
  return { Flee = totals["2"] or 0, Patrol = totals["3"] or 0 }
end

local function raises(text, call, ...)
  local ok, problem = pcall(call, ...)
  assert.is_false(ok)
  assert.matches(text, problem, 1, true)
end

describe("the debugger", function()
  before_each(function()
    collectgarbage()
    collectgarbage()
  end)

  after_each(function()
    bt.record(false)
    bt.disconnect()
  end)

  it("refuses wrong arguments, and says what is wanted", function()
    raises("has no option `prot`; did you mean `port`?", bt.connect, { prot = 1 })
    raises("the options of bt.connect() must be a table", bt.connect, 7420)
    for _, port in ipairs({ 0, 65536, 1.5, 0 / 0 }) do
      raises("from 1 to 65535", bt.connect, { port = port })
    end
    raises("must be a file's path, or false to stop, not nil", bt.record)
  end)

  it("lets a game with no editor run as usual", function()
    local guard = newGuard():tick()
    assert.is_false(bt.isHeld())
    bt.connect(NO_EDITOR)
    bt.connect(NO_EDITOR)
    assert.same({ "Patrol exit", "Flee execute", "Flee update" }, guard:set("hp", 5):tick().lastTick)
    assert.is_false(bt.isHeld())
    bt.disconnect()
    bt.disconnect()
    assert.same({ "Flee update" }, guard:tick().lastTick)
  end)

  it("never changes what an agent does, through errors, reloads and being switched on and off", function()
    local function reloading(game) assert(game.tree:reload()) end
    local ticks = 0
    local function switching(game)
      ticks = ticks + 1
      reloading(game)
      if ticks % 7 == 0 then bt.disconnect() end
      if ticks % 7 == 3 then bt.connect(NO_EDITOR) end
    end
    property.forSeeds(20, function(seed)
      local alone, observed = newGame(seed):play(40), nil
      recorded(function() observed = newGame(seed):play(40) end)
      property.sameLog(alone, observed)
      property.sameLog(newGame(seed):play(20, reloading), newGame(seed):play(20, switching))
      bt.disconnect()
    end)
  end)

  it("leaves the game's random numbers alone", function()
    local guard = newGuard()
    math.randomseed(1)
    local expected = math.random()
    math.randomseed(1)
    recorded(function() guard:statuses(50) end)
    assert.equal(expected, math.random())
  end)

  it("may be ended from inside an action", function()
    local hooks = { Patrol = { Update = function() bt.disconnect() end } }
    local guard = scenario(GUARD, { variables = "float hp = 100", hooks = hooks })
    bt.connect(NO_EDITOR)
    assert.same({ "running", "running" }, guard:statuses(2))
  end)

  it("records changes of mind with their reasons, and not the ticks between", function()
    local guard = newGuard():tick()
    local text = recorded(function()
      guard:statuses(20)
      guard:set("hp", 12.5):statuses(20)
    end)
    assert.matches('{"format":"behavior_tree recording","version":2}\n', text, 1, true)
    local expected =
      { "Patrol: it was doing this when the debugger started", "Flee: hp less 30 is true: hp is 12.5 (was 100)" }
    assert.same(expected, causes(text))
  end)

  it("ends a recording with each agent as it is then", function()
    local guard = newGuard()
    local text = recorded(function() guard:tick(1):set("hp", 77):tick(28) end)
    assert.matches('"time":29.0,"change":false,"doing":"Patrol"[^\n]*"values":%["77"%]', text)
    assert.matches('\n{"end":true}\n$', text)
  end)

  it("tells an error and a reset from a restart", function()
    local isBroken = false
    local hooks = { Patrol = { Update = function() return isBroken and error("no path") or nil end } }
    local text = recorded(function()
      local guard = scenario(GUARD, { variables = "float hp = 100", spawn = { name = "Ann" }, hooks = hooks })
      isBroken = guard:tick() and true
      assert.is_false(pcall(guard.tick, guard))
      isBroken = false
      guard:tick().agent:reset()
      guard:tick()
    end)
    local found = causes(text)
    assert.matches("^: .*in action `Patrol`.*no path", table.remove(found, 2))
    assert.matches('"error":true', changes(text)[2], 1, true)
    assert.same({
      "Patrol: its first tick",
      "Patrol: starting over after the error",
      ": the game called reset",
      "Patrol: starting over after the game stopped it",
    }, found)
  end)

  it("has the strings that an unwatched agent read, also those that the tree does not spell", function()
    local nodes = GUARD:gsub("hp less 30", "mood == 'grim'")
    local text = recorded(function()
      local guard = scenario(nodes, { variables = "string mood", spawn = { name = "Ann" } })
      guard:set("mood", "calm"):tick():set("mood", "tense"):tick():set("mood", "grim"):tick():set("mood", "glad"):tick()
    end)
    assert.same({
      "Patrol: its first tick",
      "Flee: mood == 'grim' is true: mood is 'grim' (was 'tense')",
      "Patrol: mood == 'grim' is false: mood is 'glad' (was 'grim')",
    }, causes(text))
    assert.matches([["values":["'glad'"]}]], changes(text)[3], 1, true)
  end)

  it("keeps the name of an agent that lives for one tick", function()
    local older = newGuard()
    older.agent.name = "Bob"
    local text = recorded(function()
      newGuard():tick().agent:destroy()
      older.agent:destroy()
    end)
    assert.same({ "Patrol" }, doings(text))
    assert.matches('"name":"Bob"', text, 1, true)
  end)

  it("counts each recording's heat from its own start", function()
    local guard = newGuard()
    local function flee() guard:set("hp", 100):tick():set("hp", 5):tick():set("hp", 100):tick() end
    assert.same({ Flee = 1, Patrol = 2 }, entries(recorded(flee)))
    assert.same({ Flee = 1, Patrol = 2 }, entries(recorded(flee)))
    bt.connect(NO_EDITOR)
    flee()
    assert.same({ Flee = 1, Patrol = 2 }, entries(recorded(flee)))
  end)

  it("adds neither a change nor heat when an unchanged tree is reloaded", function()
    local text = recorded(function()
      local guard = newGuard():tick()
      for _ = 1, 3 do
        guard:edit(guard.nodes):tick()
      end
    end)
    assert.same({ { "Patrol" }, { Flee = 0, Patrol = 1 } }, { doings(text), entries(text) })
  end)

  it("records each version of a tree that is reloaded", function()
    local text = recorded(function() newGuard():tick():edit(GUARD:gsub("Patrol", "Dance"), nil):tick() end)
    assert.same({ "Patrol: its first tick", "Dance: the tree was reloaded" }, causes(text))
    assert.matches('"text":"Patrol"', text, 1, true)
    assert.matches('"text":"Dance"', text, 1, true)
  end)

  it("begins a recording with the history that a connected game has", function()
    bt.connect(NO_EDITOR)
    local guard = newGuard():tick():set("hp", 5):tick()
    assert.same({ "Patrol", "Flee", "Patrol" }, doings(recorded(function() guard:set("hp", 50):tick() end)))
  end)

  it("returns why a recording cannot be written", function()
    local path, problem = bt.record("no/such/folder/bug.btrec")
    assert.is_nil(path)
    assert.matches("no/such/folder/bug.btrec: cannot be written: ", problem, 1, true)
    assert.same({ nil, "nothing is being recorded" }, { bt.record(false) })
  end)

  it("finishes the recording and ends its threads when the Lua state closes", function()
    local path = os.tmpname()
    local source = [[
      local bt = require("behavior_tree")
      bt.connect({ port = 1 })
      bt.record(%q)
      guard = require("spec.support.scenario")(%q, { variables = "float hp = 100", spawn = { name = "Ann" } })
      guard:tick():set("hp", 5):tick()
    ]]
    process.lines(source:format(path, GUARD))
    assert.same({ "Patrol", "Flee" }, doings(files.read(path)))
    os.remove(path)
  end)

  it("has written the names and the heat with the last change, should the game crash", function()
    local path, guard = os.tmpname(), newGuard()
    bt.record(path)
    guard:tick():set("hp", 5):tick()
    local text
    local deadline = os.time() + 20
    -- An earlier spec's agent may be fleeing too, but only this one has a cause for it.
    repeat
      text = files.read(path)
    until text:find('"cause":"hp less 30 is true[^\n]*\n') or os.time() > deadline
    os.remove(path)
    assert.same({ Flee = 1, Patrol = 1 }, entries(text))
  end)

  -- Only the FFI gives a spec `fork`.
  if pcall(require, "ffi") then
    it("lets a forked child tick and close, and leaves the recording to its parent", function()
      local path = os.tmpname()
      local source = [[
        local bt, ffi = require("behavior_tree"), require("ffi")
        ffi.cdef("int fork(void); int wait(int *status);")
        bt.connect({ port = 1 })
        bt.record(%q)
        local guard = require("spec.support.scenario")(%q, { variables = "float hp = 100", spawn = { name = "Ann" } })
        guard:tick()
        for _, ticks in ipairs({ 0, 3000 }) do
          if ffi.C.fork() == 0 then
            for tick = 1, ticks do guard:set("hp", tick %% 2 * 50):tick() end
            if ticks > 0 then print(bt.record(false)) end
            return
          end
          local status = ffi.new("int[1]")
          ffi.C.wait(status)
          print(status[0])
          io.stdout:flush()
        end
        guard:set("hp", 5):tick()
      ]]
      assert.same({ "0", "nil\tnothing is being recorded", "0" }, process.lines(source:format(path, GUARD)))
      assert.same({ "Patrol", "Flee" }, doings(files.read(path)))
      os.remove(path)
    end)
  end

  it("runs the manual's examples", function()
    local moved, guard, path = 0, newGuard(), os.tmpname()
    local standIn = setmetatable({
      connect = function() bt.connect(NO_EDITOR) end,
      record = function(name) return bt.record(name and path) end,
    }, { __index = bt })
    local game =
      { bt = standIn, love = {}, agents = { guard.agent }, world = { update = function() moved = moved + 1 end } }
    for _, example in ipairs(docs.examples("docs/debugger.md", "lua")) do
      docs.run(example.code, game)
    end
    game.love.update(0.25)
    assert.same({ 1, { "Patrol" } }, { moved, guard.agent:running() })
    assert.matches("behavior_tree recording", files.read(path), 1, true)
    os.remove(path)
  end)
end)
