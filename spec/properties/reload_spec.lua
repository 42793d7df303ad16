local newGame = require("spec.support.random_game")
local property = require("spec.support.property")
local randomTree = require("spec.support.random_tree")

describe("in random trees", function()
  it("a reload of unchanged files changes nothing", function()
    property.forSeeds(60, function(seed)
      local text = randomTree.file(randomTree.new(seed), { subtrees = seed % 2 == 0 })
      local function reload(game)
        if (game.ticks + seed) % 4 == 0 then game:reload(text) end
      end
      property.sameLog(newGame(seed):play(40), newGame(seed, text):play(40, reload))
    end)
  end)

  for name, ids in pairs({ ["nodes with ids"] = true, ["nodes without ids"] = false }) do
    it("wrapping and unwrapping " .. name .. " in empty Conditions changes nothing", function()
      property.forSeeds(60, function(seed)
        local tree = randomTree.new(seed, not ids)
        local plain = randomTree.file(tree, { ids = ids })
        local function edit(game)
          if game.ticks % 5 == 0 then
            game:reload(randomTree.file(tree, { ids = ids, wrapped = game.ticks % 2 == 1 }))
          end
        end
        property.sameLog(newGame(seed, plain):play(40), newGame(seed, plain):play(40, edit))
      end)
    end)
  end

  it("every Execute still gets one Exit when the file is replaced by another tree", function()
    property.forSeeds(80, function(seed)
      local game = newGame(seed)
      local open, verify = property.watchRuns(game)
      game.mischief = seed % 2 == 0
      for tick = 1, 30 do
        if tick % 4 == 0 then
          game:reload(randomTree.file(randomTree.new(seed * 100 + tick), { ids = seed % 3 == 0 }))
        end
        game:tick()
        verify()
        for _, run in pairs(open) do
          assert.equal(tick, run.updated, run.name .. " is open but was not updated")
        end
      end
      game.mischief = false
      game.agent:destroy()
      assert.is_nil(next(open))
    end)
  end)
end)
