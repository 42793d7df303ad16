-- A small game for the debugger's tests. It runs each line of its input, and prints the result on one line.
local bt = require("behavior_tree")

local game = setmetatable({ bt = bt, agents = {}, frames = 0, worldFrames = 0, calls = {} }, { __index = _G })

local function counted(name, description)
  return {
    description = description,
    Update = function(_, unit)
      unit.updates, game.calls[name] = unit.updates + 1, (game.calls[name] or 0) + 1
    end,
  }
end

game.actions = {
  Patrol = counted("Patrol"),
  Flee = counted("Flee"),
  Dance = counted("Dance", "Celebrates."),
  Stumble = function() return bt.FAILURE end,
  Trip = function() error("no path") end,
  Think = {
    Update = function()
      local enough = os.clock() + 0.001
      repeat
      until os.clock() >= enough
    end,
  },
}

function game.start(path, count)
  game.tree = bt.loadTree(path, { actions = game.actions })
  for index = 1, count do
    game.agents[index] = game.tree:spawn({ updates = 0 }, { name = "Guard " .. index })
  end
end

-- A game that does not ask whether it is held.
function game.tickAll()
  game.frames = game.frames + 1
  for _, agent in ipairs(game.agents) do
    agent:tick(0.25)
  end
end

function game.frame()
  if not bt.isHeld() then game.worldFrames = game.worldFrames + 1 end
  game.tickAll()
end

function game.updates()
  local counts = {}
  for index, agent in ipairs(game.agents) do
    counts[index] = agent.owner.updates
  end
  return table.concat(counts, " ")
end

for line in io.lines() do
  local chunk = load("return " .. line, "=line", "t", game) or assert(load(line, "=line", "t", game))
  print(tostring((chunk())))
  io.stdout:flush()
end
