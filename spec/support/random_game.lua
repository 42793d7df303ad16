-- Plays a random tree. All that the game does follows from the seed, the tick's number and the run's own fields, so
-- any process can take a game up at any tick.
local bt = require("behavior_tree")
local files = require("spec.support.files")
local newDice = require("spec.support.dice")
local randomTree = require("spec.support.random_tree")

local Game = { calm = 1, dts = { 0, 0.1, 0.25, 0.25, 0.5 } }
Game.__index = Game

local WRITES = {
  { "a", { true, false } },
  { "b", { true, false } },
  { "n", { 0, 1, 2, 3 } },
  { "x", { 0, 0.25, 0.75, 1 } },
  { "word", { "idle", "busy", "lost" } },
  { "thing", { "rock", "nil" } },
  { "hit", { true } },
  { "m", { 0, 1, 3 } },
  { "y", { 0, 0.25, 1 } },
  { "other", { "idle", "lost", "gone" } },
  { "item", { "rock", "tree", "nil" } },
  { "route", { { "idle", "busy" }, { "lost" }, "nil" } },
  { "job", { "Work", "Rest" } },
}

local function scribble(blackboard, dice)
  local write = dice:pick(WRITES)
  local value = dice:pick(write[2])
  if value == "nil" then value = nil end
  blackboard[write[1]] = value
  if rawget(blackboard, "w1") then blackboard["w" .. dice:roll(randomTree.WIDTH)] = dice:pick({ 0, 0.5, 1 }) end
end

local function show(value) return type(value) == "number" and ("%.17g"):format(value) or tostring(value) end

-- Logs a callback, and makes the mischief that one may. Gives dice for its result.
function Game:called(call, name, run, detail)
  self.calls = self.calls + 1
  table.insert(self.log, ("%d %s %s %s"):format(self.ticks, name, call, show(detail)))
  if self.observer then self.observer(call, name, run) end

  local dice = newDice(self.seed, self.ticks, self.calls)
  if dice:oneIn(10 * self.calm) then scribble(self.agent.blackboard, dice) end
  if dice:oneIn(20 * self.calm) then self.agent:send("ping") end
  if self.mischief and dice:oneIn(40) then self.agent:reset() end
  if self.mischief and dice:oneIn(40) then error("mischief") end
  return dice
end

local RESULTS = { bt.SUCCESS, bt.SUCCESS, bt.FAILURE }

local PARAMETERS = { p = "object", live = { type = "object", live = true }, out = { type = "int", output = true } }

local function newAction(name)
  local action = { parameters = PARAMETERS }
  function action:Execute(game)
    self.started = game.ticks
    local dice = game:called("execute", name, self, self.params.p)
    if dice:oneIn(10 * game.calm) then return dice:pick(RESULTS) end
  end
  function action:Update(game)
    local params = self.params
    local seen = table.concat({ show(self.started), show(params.p), show(params.live), show(params.out) }, "/")
    local dice = game:called("update", name, self, seen)
    if dice:oneIn(3) then params.out = dice:roll(3) end
    if dice:oneIn(5 * game.calm) then return dice:pick(RESULTS) end
  end
  function action:Exit(game, status) game:called("exit", name, self, status) end
  return action
end

local ACTIONS = setmetatable({}, {
  __index = function(actions, name)
    actions[name] = newAction(name)
    return actions[name]
  end,
})

local SENSORS = { Seen = function(game) return game:called("sense", "Seen"):oneIn(2) end }

local FUNCTIONS = {
  near = function(game, thing, range) return game:called("sense", "near", nil, show(thing) .. show(range)):oneIn(2) end,
  named = function(game, word) return game:called("sense", "named", nil, word):pick({ "idle", "lost", "gone", word }) end,
}

-- Gives the tick's status, or "error" after mischief.
function Game:tick()
  self.ticks, self.calls = self.ticks + 1, 0
  local dice = newDice(self.seed, self.ticks)
  if dice:oneIn(2 * self.calm) then scribble(self.agent.blackboard, dice) end
  while dice:oneIn(3 * self.calm) do
    self.agent:send("ping", { size = dice:roll(3) })
  end
  local ok, status = pcall((self.crowd or self.agent).tick, self.crowd or self.agent, dice:pick(self.dts))
  if not ok and not (self.mischief and status:find("mischief")) then error(status, 0) end
  status = ok and status or "error"
  table.insert(self.log, ("%d %s x=%s"):format(self.ticks, status, show(self.agent.blackboard.x)))
  return status
end

-- Plays `count` ticks, calling `before(game)` ahead of each. Gives their log.
function Game:play(count, before)
  self.log = {}
  for _ = 1, count do
    if before then before(self) end
    self:tick()
  end
  return self.log
end

-- Gives the tree another text.
function Game:reload(text)
  self.files["random.xml"] = text
  assert(self.tree:reload())
end

-- Another game with an agent of the same tree, in a squad of its own.
function Game:sibling(seed)
  local game = setmetatable(
    { seed = seed, tree = self.tree, files = self.files, bt = self.bt, ticks = 0, calls = 0, log = {} },
    Game
  )
  game.agent = self.tree:spawn(game, { seed = seed, shared = self.bt.Blackboard.new() })
  return game
end

-- A game on the tree in `text` (default: the seed's own). Set its `mischief` to have callbacks raise errors and reset
-- the agent, its `observer(call, name, run)` to follow them, and its `calm` to make all changes so many times rarer.
-- With a `crowd`, that is what is ticked. With `exported`, the `bt` of an export, the tree is the one at `path` there.
return function(seed, text, exported, path)
  local contents = { ["random.xml"] = text or randomTree.file(randomTree.new(seed)) }
  local tree = (exported or bt).loadTree(
    path or "random.xml",
    { actions = ACTIONS, sensors = SENSORS, functions = FUNCTIONS, read = files.reader(contents) }
  )
  return Game.sibling({ tree = tree, files = contents, bt = exported or bt }, seed)
end
