-- The same games with every shortcut and with none. Nothing that a game or a designer can see may differ.
local bt = require("behavior_tree")
local files = require("spec.support.files")
local newGame = require("spec.support.random_game")
local property = require("spec.support.property")
local randomTree = require("spec.support.random_tree")
local serialize = require("spec.support.serialize")

local function gameFor(seed, takesShortcuts)
  local tree = randomTree.new(seed)
  tree.root.marked = true
  local text = randomTree.file(tree, { gated = seed % 3 == 0, subtrees = seed % 3 == 1, wide = seed % 5 == 0 })
  bt._testing.takeShortcuts(takesShortcuts)
  local game = newGame(seed, text)
  bt._testing.takeShortcuts(true)
  game.calm, game.mischief = seed % 4 + 1, seed % 7 == 0
  return game
end

local function look(game)
  for _, seen in ipairs({ game.agent:explain(), serialize(game.agent:inspect()), serialize(game.agent:save()) }) do
    table.insert(game.log, seen)
  end
end

-- The frames of a recording of one game, without what names its agent and its tree.
local function recordedFrames(seed, takesShortcuts)
  local path, frames = os.tmpname(), {}
  assert(bt.record(path))
  local game = gameFor(seed, takesShortcuts)
  game:play(30)
  assert(bt.record(false))
  game.mischief = false
  game.agent:destroy()
  local text = files.read(path)
  os.remove(path)
  -- Agents of earlier games may not have been collected yet. This one is the newest.
  local id, last = 0, nil
  for agent in text:gmatch('"frame":{"agent":(%d+)') do
    id = math.max(id, tonumber(agent))
  end
  for number, rest in text:gmatch('"frame":{"agent":' .. id .. ',"number":(%d+),"tree":%d+,([^\n]*)') do
    -- A frame replaces an earlier one of its number. Whether both are written depends on when the writing thread ran.
    if number == last then frames[#frames] = nil end
    last = nil
    if rest:find('"change":true') then
      frames[#frames + 1], last = rest, number
    end
  end
  return frames
end

describe("in random trees, shortcuts change nothing", function()
  it("of the calls, the explanation, the nodes' states or the saves", function()
    property.forSeeds(
      120,
      function(seed) property.sameLog(gameFor(seed, false):play(40, look), gameFor(seed, true):play(40, look)) end
    )
  end)

  it("of an agent that thinks, whether or not it is looked at", function()
    local function thinker(seed, takesShortcuts)
      local game = gameFor(seed, takesShortcuts)
      -- With these the clock is exact, in whatever order its parts are added.
      game.dts, game.crowd = { 0.0625, 0.125, 0.25, 0.25, 0.5 }, bt.Crowd.new({ most = seed % 2 == 0 and 9 or nil })
      game.crowd:add(game.agent, { think = 1.5 })
      return game
    end
    local function lookSometimes(game) return game.ticks % 7 == 0 and look(game) end
    property.forSeeds(120, function(seed)
      property.sameLog(thinker(seed, false):play(60), thinker(seed, true):play(60))
      property.sameLog(thinker(seed, false):play(40, lookSometimes), thinker(seed, true):play(40, lookSometimes))
    end)
  end)

  it("of a recording and the values in it", function()
    local count = 0
    property.forSeeds(40, function(seed)
      local frames = recordedFrames(seed, false)
      property.sameLog(frames, recordedFrames(seed, true))
      count = count + #frames
    end)
    assert.is_true(count > 100)
  end)
end)
