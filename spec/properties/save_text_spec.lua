local bt = require("behavior_tree")
local newDice = require("spec.support.dice")
local newGame = require("spec.support.random_game")
local process = require("spec.support.process")
local property = require("spec.support.property")
local randomValue = require("spec.support.random_value")
local serialize = require("spec.support.serialize")

local function textOf(value) return bt.Blackboard.saveText(bt.Blackboard.new({ it = value }, { it = "object" })) end

local function valueOf(text)
  local board = bt.Blackboard.new({}, { it = "object" })
  bt.Blackboard.restore(board, text)
  return board.it
end

describe("as text", function()
  it("any value comes back exactly, from printable ASCII, and gives the same text again", function()
    property.forSeeds(300, function(seed)
      local value = randomValue.new(seed)
      local text = textOf(value)
      assert.is_nil(text:find("[^ -~]"))
      randomValue.check(value, valueOf(text), true)
      assert.equal(text, textOf(valueOf(text)))
    end)
  end)

  it("any value passes to every other Lua, and back", function()
    local texts = {}
    for seed = 1, 60 do
      texts[seed] = textOf(randomValue.new(seed))
    end
    local source = "local texts = "
      .. serialize(texts)
      .. [[
      local bt, randomValue = require("behavior_tree"), require("spec.support.random_value")
      for seed, text in ipairs(texts) do
        local board = bt.Blackboard.new({}, { it = "object" })
        bt.Blackboard.restore(board, text)
        randomValue.check(randomValue.new(seed), board.it)
        print(bt.Blackboard.saveText(board))
      end
    ]]
    for _, host in ipairs(process.hosts) do
      local returned = process.lines(source, host)
      for seed = 1, #texts do
        randomValue.check(randomValue.new(seed), valueOf(returned[seed]))
      end
    end
  end)

  it("a save of a random tree, at any tick, gives another agent the same future", function()
    property.forSeeds(25, function(seed)
      local function moveToNewAgent(game)
        local text = game.agent:saveText()
        game.agent = game.tree:spawn(game, { seed = 999, shared = bt.Blackboard.new() })
        game.agent:restore(text)
        assert.equal(text, game.agent:saveText())
      end
      property.sameLog(newGame(seed):play(30), newGame(seed):play(30, moveToNewAgent))
    end)
  end)

  it("a save with any byte changed, lost or added is refused, and the agent is unchanged", function()
    property.forSeeds(20, function(seed)
      local game, dice = newGame(seed), newDice(seed, 2)
      game:play(5)
      local text = game.agent:saveText()
      game:play(3)
      local before = game.agent:saveText()
      for _ = 1, 20 do
        local at = dice:roll(dice:pick({ 40, #text }))
        local other = string.char((text:byte(at) + dice:roll(255)) % 256)
        local rest = dice:pick({ "", text:sub(at + 1), other .. text:sub(at + 1), other .. text:sub(at) })
        local ok, message = pcall(game.agent.restore, game.agent, text:sub(1, at - 1) .. rest)
        assert.is_false(ok)
        assert.matches("save", message)
      end
      assert.equal(before, game.agent:saveText())
    end)
  end)
end)
