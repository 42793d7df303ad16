-- Generated trees. On each tick one of a unit's variables changes, and now and then its mind with it.
local timing = require("timing")
local trees = require("trees")

---@class bench.Shape
---@field widths integer[] the guarded branches of each level
---@field floats integer
---@field bools integer?
---@field actions integer
---@field seed integer?
---@field unvisited integer? copies of the tree to add below a condition that is never true
---@field unread integer? variables to add that only those copies read

-- Each action is a function of its own, as in a game.
local ACTION = [[return {
  Execute = function(_, unit) unit.started = unit.started + 1 end,
  Update = function(_, unit, dt) unit.effort = unit.effort + dt * %d end,
  Exit = function(_, unit) unit.stopped = unit.stopped + 1 end,
}]]

---@param shape bench.Shape
---@param pick fun(count: integer): integer
---@param float fun(): string
---@param level integer
---@return table
local function grow(shape, pick, float, level)
  local node = {}
  for index = 1, shape.widths[level] or 0 do
    node[index] = grow(shape, pick, float, level + 1)
    local first = shape.bools and "flag" .. pick(shape.bools) or ("%s < %d"):format(float(), 25 + pick(50))
    node[index].when = ("%s and %s - %s > %d"):format(first, float(), float(), pick(60) - 30)
  end
  node[#node + 1] = "Action" .. pick(shape.actions)
  return node
end

---@param shape bench.Shape
---@return bench.Workload
return function(shape)
  local state = 1000 + (shape.seed or 0) * 7919
  local function pick(count)
    state = state * 16807 % 2147483647
    return state % count + 1
  end
  local work, names = { actions = {}, values = {}, outcome = "started" }, {}
  for index = 1, shape.actions do
    work.actions["Action" .. index] = timing.compile(ACTION:format(index))()
  end
  for index = 1, shape.floats + (shape.bools or 0) do
    names[index] = index <= shape.floats and "level" .. index or "flag" .. index - shape.floats
    work.values[names[index]] = index <= shape.floats and 50 or false
  end
  work.tree = grow(shape, pick, function() return "level" .. pick(shape.floats) end, 1)

  for index = 1, shape.unread or 0 do
    work.values["spare" .. index] = 0
  end
  if shape.unvisited then
    local function float() return shape.unread and "spare" .. pick(shape.unread) or "level" .. pick(shape.floats) end
    local dead = { when = "level1 < 0" }
    for index = 1, shape.unvisited do
      dead[index] = grow(shape, pick, float, 1)
    end
    table.insert(work.tree, #work.tree, dead)
  end
  work.xml = trees.xml(work.tree, work.values)

  local floats, count = shape.floats, #names
  function work.unit(index) return { chance = index, turn = index % count, started = 0, stopped = 0, effort = 0 } end
  function work.sense(unit, blackboard)
    local turn, chance = unit.turn % count + 1, unit.chance * 75 % 65537
    unit.turn, unit.chance = turn, chance
    if turn <= floats then
      blackboard[names[turn]] = chance % 100
    else
      blackboard[names[turn]] = chance % 2 == 0
    end
  end
  return work
end
