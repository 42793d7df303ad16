-- The same games on the native core and on an export. Each ticker is the other's reference.
local export = require("spec.support.export")
local newGame = require("spec.support.random_game")
local property = require("spec.support.property")
local randomTree = require("spec.support.random_tree")
local serialize = require("spec.support.serialize")

local BATCH = 40

local function textFor(seed)
  local style = { gated = seed % 3 == 0, subtrees = seed % 3 == 1, wide = seed % 20 == 0 }
  return randomTree.file(randomTree.new(seed), style)
end

-- Starting the program takes longer than a game, so one export has the trees of many seeds.
local batch, exported
local function pair(seed)
  local first = seed - (seed - 1) % BATCH
  if batch ~= first then
    local contents = {}
    for other = first, first + BATCH - 1 do
      contents[other .. "/random.xml"] = textFor(other)
    end
    batch, exported = first, export.of(contents)
  end
  local games = { newGame(seed, textFor(seed)), newGame(seed, textFor(seed), exported, seed .. "/random.xml") }
  for _, game in ipairs(games) do
    game.calm, game.mischief = seed % 4 + 1, seed % 7 == 0
  end
  return games[1], games[2]
end

local function look(game)
  table.insert(game.log, table.concat(game.agent:running(), " "))
  if game.ticks % 4 == 0 then table.insert(game.log, serialize(game.agent:save())) end
end

local function withCrowd(game)
  -- With these the clock is exact, in whatever order its parts are added.
  game.dts, game.crowd = { 0.0625, 0.125, 0.25, 0.25, 0.5 }, game.bt.Crowd.new()
  game.crowd:add(game.agent, { think = 1.5 })
  return game
end

local function takeOver(game, from)
  game.ticks = from.ticks
  game.agent:restore(from.agent:saveText())
  return game
end

it("on random trees, an export makes the same calls and saves, takes the core's saves, and thinks alike", function()
  property.forSeeds(BATCH, function(seed)
    local native, plain = pair(seed)
    property.sameLog(native:play(30, look), plain:play(30, look))

    local newNative, newPlain = pair(seed)
    takeOver(newNative, plain)
    takeOver(newPlain, native)
    local future = native:play(15, look)
    property.sameLog(future, newNative:play(15, look))
    property.sameLog(future, newPlain:play(15, look))

    property.sameLog(withCrowd(newNative):play(30), withCrowd(newPlain):play(30))
  end)
end)
