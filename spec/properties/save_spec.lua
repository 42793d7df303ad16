local bt = require("behavior_tree")
local newDice = require("spec.support.dice")
local newGame = require("spec.support.random_game")
local process = require("spec.support.process")
local property = require("spec.support.property")
local serialize = require("spec.support.serialize")

local JUNK = { -1, 0, 1, 2, 0.5, 1e6, 2 ^ 32, 2 ^ 53, 1e300, 0 / 0, math.huge, "", "junk", true, false }

local function copy(saved) return (loadstring or load)("return " .. serialize(saved))() end

-- Every field of a save, at any depth, as { table, key }, in an order that is the same on every run.
local function fields(value, found)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  for _, key in ipairs(keys) do
    found[#found + 1] = { value, key }
    if type(value[key]) == "table" then fields(value[key], found) end
  end
  return found
end

local function damage(saved, dice)
  local all = fields(saved, {})
  local field, other = dice:pick(all), dice:pick(all)
  local holder, key, way = field[1], field[2], dice:roll(6)
  if way == 1 then
    holder[key] = nil
  elseif way == 2 then
    holder[key] = dice:oneIn(2) and {} or saved
  elseif way == 3 then
    holder[key] = other[1][other[2]]
  elseif way == 4 and type(holder[key]) == "number" then
    holder[key] = holder[key] + dice:pick({ -1, 1 })
  else
    holder[key] = dice:pick(JUNK)
  end
  return saved
end

describe("in random trees", function()
  it("a save at any tick gives another agent the same future", function()
    property.forSeeds(60, function(seed)
      local function moveToNewAgent(game)
        local saved = copy(game.agent:save())
        game.agent = game.tree:spawn(game, { seed = 999, shared = bt.Blackboard.new() })
        game.agent:restore(saved)
      end
      property.sameLog(newGame(seed):play(40), newGame(seed):play(40, moveToNewAgent))
    end)
  end)

  it("one save rolls its own agent back again and again", function()
    property.forSeeds(80, function(seed)
      local game = newGame(seed)
      game:play(seed % 23)
      local saved, ticks = game.agent:save(), game.ticks
      local future = game:play(20)
      for _ = 1, 2 do
        game.agent:restore(saved)
        game.ticks = ticks
        property.sameLog(future, game:play(20))
      end
    end)
  end)

  it("a save gives the same future in another process, on every Lua", function()
    local cases, future = {}, {}
    for seed = 1, 30 do
      local game = newGame(seed)
      game:play(seed % 17)
      cases[seed] = { ticks = game.ticks, saved = game.agent:save() }
      for _, line in ipairs(game:play(25)) do
        future[#future + 1] = line
      end
    end
    local source = "local cases = "
      .. serialize(cases)
      .. [[
      for seed, case in ipairs(cases) do
        local game = require("spec.support.random_game")(seed)
        game.agent:restore(case.saved)
        game.ticks = case.ticks
        print(table.concat(game:play(25), "\n"))
      end
    ]]
    for _, host in ipairs(process.hosts) do
      property.sameLog(future, process.lines(source, host))
    end
  end)

  it("any damage to a save is refused, leaving the agent as it was, or is harmless", function()
    local refusals = 0
    property.forSeeds(40, function(seed)
      local game, dice = newGame(seed), newDice(seed, 1)
      game:play(5 + seed % 7)
      local saved, ticks = game.agent:save(), game.ticks
      local future = game:play(6)
      for _ = 1, 15 do
        game.agent:restore(saved)
        game.ticks = ticks
        local ok, message = pcall(game.agent.restore, game.agent, damage(copy(saved), dice))
        if ok then
          -- A variable may now hold a value that a node rightly refuses, which is an error with the node's line.
          local played, problem = pcall(game.play, game, 6)
          assert(played or problem:find("^random%.xml:%d+"), problem)
          game.agent:explain()
        else
          refusals = refusals + 1
          assert.matches("save", message)
          assert.does_not.match("panic", message)
          property.sameLog(future, game:play(6))
        end
      end
    end)
    assert.is_true(refusals > 0)
  end)
end)
