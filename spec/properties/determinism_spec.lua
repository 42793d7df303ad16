local newGame = require("spec.support.random_game")
local process = require("spec.support.process")
local property = require("spec.support.property")
local randomTree = require("spec.support.random_tree")

describe("in random trees, an agent's calls are the same", function()
  it("alone or in a crowd, even one that is ticked from inside its callbacks", function()
    property.forSeeds(60, function(seed)
      local game = newGame(seed)
      local before, inside = game:sibling(seed + 1000), game:sibling(seed + 2000)
      inside.mischief = true
      function game.observer() inside:tick() end
      property.sameLog(newGame(seed):play(40), game:play(40, function() before:tick() end))
    end)
  end)

  it("with subtrees or with their nodes written inline", function()
    property.forSeeds(100, function(seed)
      local apart = randomTree.file(randomTree.new(seed), { subtrees = true })
      property.sameLog(newGame(seed):play(50), newGame(seed, apart):play(50))
    end)
  end)

  it("with or without empty Conditions around nodes", function()
    property.forSeeds(100, function(seed)
      local wrapped = randomTree.file(randomTree.new(seed), { wrapped = true })
      property.sameLog(newGame(seed):play(50), newGame(seed, wrapped):play(50))
    end)
  end)

  it("whether or not it is explained, inspected and saved", function()
    local function look(game) return game.agent:explain(), game.agent:inspect(), game.agent:save() end
    property.forSeeds(40, function(seed) property.sameLog(newGame(seed):play(30), newGame(seed):play(30, look)) end)
  end)

  it("on every Lua", function()
    local source = [[
      for seed = 1, 30 do
        print(table.concat(require("spec.support.random_game")(seed):play(40), "\n"))
      end
    ]]
    local expected = {}
    for seed = 1, 30 do
      for _, line in ipairs(newGame(seed):play(40)) do
        expected[#expected + 1] = line
      end
    end
    for _, host in ipairs(process.hosts) do
      property.sameLog(expected, process.lines(source, host))
    end
  end)
end)
