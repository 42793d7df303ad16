-- The debugger's functions in the game. What needs an editor is in spec/browser/debug-*.test.js.
local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local files = require("spec.support.files")
local newGame = require("spec.support.random_game")
local process = require("spec.support.process")
local property = require("spec.support.property")
local scenario = require("spec.support.scenario")

local GUARD = [[
<Priority>
  <Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
  <Action behavior="Patrol"/>
</Priority>]]

-- The game dials only ports that an editor has announced, and none can listen here.
local NO_EDITOR = { port = 1 }

local function newGuard() return scenario(GUARD, { variables = "float hp = 100", spawn = { name = "Ann" } }) end

-- The text of a recording of `play`.
local function recorded(play)
  local path = os.tmpname()
  assert.equal(path, bt.record(path))
  play()
  assert.equal(path, bt.record(false))
  local text = files.read(path)
  os.remove(path)
  return text
end

-- What Ann did, in the order of her frames.
local function doings(text)
  local id, found = assert(text:match('{"id":(%d+),"name":"Ann"')), {}
  for number, doing in text:gmatch('"frame":{"agent":' .. id .. ',"number":(%d+),[^\n]-"doing":"(.-)"') do
    found[number + 1] = doing
  end
  return found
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
    assert.matches('{"format":"behavior_tree recording","version":1}\n', text, 1, true)
    assert.same({ "Patrol", "Flee" }, doings(text))
    assert.matches("hp less 30 is true: hp is 12.5", text, 1, true)
  end)

  it("records each version of a tree that is reloaded", function()
    local text = recorded(function() newGuard():tick():edit(GUARD:gsub("Patrol", "Dance"), nil):tick() end)
    assert.same("Dance", table.remove(doings(text)))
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
