-- The nodes that have many children, but for Priority. They go through them by tail calls, as LuaJIT would not compile a
-- loop here into the game's own.
local attributes = require("exported.attributes")
local chance = require("exported.numbers.chance")
local state = require("exported.state")

local enter, finish = attributes.enter, state.finish

---@type table<string, bt.Rule>
local rules = {}

---Sequence and Selector: on to the next child with one status, and an end with the other.
---@param onward string
---@return bt.Rule
local function inOrder(onward)
  ---@type bt.Build
  local function build(node, nodes)
    local PHASE, CHILD, RESUME = node.cell.phase, node.cell.child, node.cell.resume
    local function tick(agent, s, b)
      if s[PHASE] ~= "running" then
        local interruptedAt = enter(agent, s, b, node)
        s[CHILD] = RESUME and s[RESUME] ~= 0 and interruptedAt or node.id + 1
      end
      local child = nodes[s[CHILD]]
      local status = child.tick(agent, s, b)
      if status == "running" then return status end
      if status ~= onward or not child.next then return finish(s, node, status) end
      s[CHILD] = child.next.id
      return tick(agent, s, b)
    end
    return tick
  end
  return { build = build }
end

rules.Sequence, rules.Selector = inOrder("success"), inOrder("failure")

---@param s bt.State
---@param node bt.Node
---@return string status a Parallel's, as its counts stand
local function tally(s, node)
  local cell, count = node.cell, #node.children
  local needed = s[cell.success] < 0 and count or s[cell.success]
  return s[cell.succeeded] >= needed and "success" or count - s[cell.failed] < needed and "failure" or "running"
end

---A child's column has 1 once it has succeeded, and 2 once it has failed.
rules.Parallel = { memory = { "succeeded", "failed" }, columns = 1, clearsColumns = true, isConcurrent = true }
function rules.Parallel.build(node)
  local PHASE, COLUMNS, first = node.cell.phase, node.cell.columns, node.children[1]
  local function from(agent, s, b, child, ended)
    local status = s[ended] == 0 and child.tick(agent, s, b) or "running"
    if status ~= "running" then
      local count = status == "success" and node.cell.succeeded or node.cell.failed
      s[count], s[ended] = s[count] + 1, status == "success" and 1.0 or 2.0
      status = tally(s, node)
      if status ~= "running" then return finish(s, node, status) end
    end
    if not child.next then return status end
    return from(agent, s, b, child.next, ended + 1)
  end
  return function(agent, s, b)
    if s[PHASE] ~= "running" then
      enter(agent, s, b, node)
      if tally(s, node) ~= "running" then return finish(s, node, tally(s, node)) end
    end
    return from(agent, s, b, first, COLUMNS)
  end
end

rules.Race = { isConcurrent = true }
function rules.Race.build(node)
  local function from(agent, s, b, child)
    local status = child.tick(agent, s, b)
    if status ~= "running" or not child.next then return finish(s, node, status) end
    return from(agent, s, b, child.next)
  end
  return function(agent, s, b)
    if s[node.cell.phase] ~= "running" then enter(agent, s, b, node) end
    return from(agent, s, b, node.children[1])
  end
end

---Fills a column with the children's positions, from 0: the highest key first, and ties in file order.
---@param s bt.State
---@param order integer that column's first cell
---@param keys number[] by child
local function rank(s, order, keys)
  local positions = {}
  for position = 1, #keys do
    positions[position] = position
  end
  table.sort(positions, function(a, b) return keys[a] > keys[b] or keys[a] == keys[b] and a < b end)
  for place, position in ipairs(positions) do
    s[order + place - 1] = position - 1.0
  end
end

local SMALLEST, LARGEST = 2.2250738585072014e-308, 1.7976931348623157e308

---Sorting by weight over an exponential draw is the same as picking by weight again and again.
---@param s bt.State
---@param node bt.Node
local function shuffle(s, node)
  local cell, count, draws = node.cell, #node.children, {}
  for position = 1, count do
    local weight, share = s[cell.columns + position - 1], 1 - chance.unit(s)
    local draw = weight > 0 and math.max(SMALLEST, math.min(LARGEST, weight / math.abs(chance.log(share)))) or 0.0
    draws[position] = draw > 0 and cell.last and s[cell.last] == position and SMALLEST or draw
    s[cell.columns + count + position - 1] = draws[position]
  end
  rank(s, cell.columns + 2 * count, draws)
  s[cell.tried] = 0.0
end

---The columns are the weights, the draws, and the children in the order of their draws.
rules.Random = { memory = { "tried" }, columns = 3 }
function rules.Random.build(node)
  local cell, count = node.cell, #node.children
  local function tick(agent, s, b)
    if s[cell.phase] ~= "running" then
      enter(agent, s, b, node)
      shuffle(s, node)
    end
    local position = s[cell.tried] < count and s[cell.columns + 2 * count + s[cell.tried]]
    if not position or s[cell.columns + count + position] == 0 then return finish(s, node, "failure") end
    local child = node.children[position + 1]
    s[cell.child] = child.id
    local status = child.tick(agent, s, b)
    if status == "failure" then
      s[cell.tried] = s[cell.tried] + 1
      return tick(agent, s, b)
    end
    if cell.last then s[cell.last] = position + 1 end
    return finish(s, node, status)
  end
  return tick
end

local WITHOUT_REPEATS = { memory = { "tried", "last" }, columns = 3, isLasting = true, build = rules.Random.build }
function rules.Random.variant(node) return node.values.repeats == 0 and WITHOUT_REPEATS end

---@param s bt.State
---@param node bt.Node
---@param hasFailed boolean whether the child that it was held at has, which then goes in front to be passed over
local function rankByScore(s, node, hasFailed)
  local cell, order, keys = node.cell, node.cell.columns + #node.children, {}
  for position, child in ipairs(node.children) do
    local key = s[cell.columns + position - 1] + (child.id == s[cell.child] and s[cell.inertia] or 0)
    keys[position] = key == key and key or -math.huge
  end
  rank(s, order, keys)
  s[cell.tried] = hasFailed and 1.0 or 0.0
  local place = order
  while hasFailed and node.children[s[order] + 1].id ~= s[cell.child] do
    place = place + 1
    s[order], s[place] = s[place], s[order]
  end
end

---The columns are the scores, and this tick's order.
rules.Utility = { memory = { "tried" }, columns = 2, reconsiders = true }
function rules.Utility.build(node, nodes)
  local cell, count = node.cell, #node.children
  local function onward(agent, s, b)
    if s[cell.tried] == count then return finish(s, node, "failure") end
    local status = state.try(agent, s, b, node.children[s[cell.columns + count + s[cell.tried]] + 1])
    if status ~= "failure" then return finish(s, node, status) end
    s[cell.tried] = s[cell.tried] + 1
    return onward(agent, s, b)
  end
  return function(agent, s, b)
    local isHeld = state.isHeld(s, node)
    local status = isHeld and nodes[s[cell.child]].tick(agent, s, b) or "failure"
    if status ~= "failure" then return finish(s, node, status) end
    if s[cell.phase] ~= "running" then
      enter(agent, s, b, node)
    else
      attributes.evaluate(agent, s, b, node.everyTick)
    end
    rankByScore(s, node, isHeld)
    return onward(agent, s, b)
  end
end

return rules
