local newGame = require("spec.support.random_game")
local property = require("spec.support.property")
local randomTree = require("spec.support.random_tree")

local function sortedNames(open)
  local names = {}
  for _, run in pairs(open) do
    names[#names + 1] = run.name
  end
  table.sort(names)
  return names
end

local function checkOpenRuns(game, open, status)
  for _, run in pairs(open) do
    assert.equal(game.ticks, run.updated, run.name .. " is open but was not updated")
  end
  local running = game.agent:running()
  table.sort(running)
  assert.same(sortedNames(open), running)
  if status ~= "running" then assert.same({}, running) end
end

local function commonAncestor(one, other)
  local above = {}
  while one do
    above[one], one = true, one.parent
  end
  while not above[other] do
    other = other.parent
  end
  return other
end

describe("in random trees", function()
  for name, mischief in pairs({ ["in peace"] = false, ["with errors and resets from callbacks"] = true }) do
    it("every Execute gets one Exit, and every open action an Update on each tick, " .. name, function()
      property.forSeeds(150, function(seed)
        local game = newGame(seed)
        local open, verify = property.watchRuns(game)
        game.mischief = mischief
        for _ = 1, 50 do
          local status = game:tick()
          verify()
          checkOpenRuns(game, open, status)
        end
        game.mischief = false
        game.agent:destroy()
        verify()
        assert.same({}, sortedNames(open))
      end)
    end)
  end

  it("a displaced action has exited before another starts or goes on", function()
    property.forSeeds(150, function(seed)
      local tree = randomTree.new(seed, true)
      local game = newGame(seed, randomTree.file(tree))
      local _, verify = property.watchRuns(game, function(name, open)
        for _, run in pairs(open) do
          local together = run.name == name or commonAncestor(tree.actions[name], tree.actions[run.name]).concurrent
          if not together then return ("%s was called while %s was open"):format(name, run.name) end
        end
      end)
      game:play(50, verify)
      verify()
    end)
  end)

  it("a node that is not running has nothing running below it", function()
    property.forSeeds(80, function(seed)
      local game = newGame(seed)
      for _ = 1, 25 do
        local status, nodes = game:tick(), game.agent:inspect()
        local runningAt, actions = { [nodes[1].depth - 1] = true }, 0
        assert.equal(status, nodes[1].status)
        for _, node in ipairs(nodes) do
          runningAt[node.depth] = node.status == "running"
          assert(runningAt[node.depth - 1] or node.status ~= "running", "a running node has a parent that is not")
          if node.kind == "Action" and node.status == "running" then actions = actions + 1 end
        end
        assert.equal(#game.agent:running(), actions)
      end
    end)
  end)

  it("the cases reach every way for a run to go", function()
    local text = ""
    for seed = 1, 60 do
      text = text .. table.concat(newGame(seed):play(30), "\n")
    end
    for _, event in ipairs({ "exit success", "exit failure", "exit interrupted", "sense", "running", "execute idle" }) do
      assert.is_true(select(2, text:gsub(event, "")) >= 3, event)
    end
  end)
end)
