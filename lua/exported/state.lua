-- An agent's progress, and how a node stops. Ticks call it `s`, and the agent's blackboard `b`.
local chance = require("exported.numbers.chance")
local runs = require("exported.runs")
local slots = require("exported.slots")
local squads = require("exported.squads")

local CLOCK, TICK, AT = slots.CLOCK, slots.TICK, slots.AT
local state = {}

---Its array has the `slots`, and then the cells that `load/tree.lua` lays out.
---@class bt.State
---@field [integer] any
---@field tree bt.ExportedTree
---@field random bt.Word
---@field preempted bt.Node|false a running branch whose parent is trying another
---@field actsAt integer stamps a tick in which all nodes are held at their running child
---@field endedAt integer stamps one in which an action has ended
---@field runs table<integer, bt.RunRecord> by slot
---@field runCount integer
---@field freeRun bt.RunRecord|false
---@field lastWaiting bt.RunRecord|false|nil
---@field squad bt.Squad?
---@field squadTime number? the squad's clock at its last tick

local unpack, MOST_UNPACKED = rawget(table, "unpack") or unpack, 1000

---Sums of `dt` drift, and the drift should not cost a frame.
state.TOLERANCE = 1e-9

---@param tree bt.ExportedTree
---@param clock number
---@param random bt.Word
---@return bt.State
function state.new(tree, clock, random)
  -- A table that is made at its size lies in one piece, and is quicker to tick.
  local s = { unpack(tree.cells, 1, math.min(#tree.cells, MOST_UNPACKED)) }
  for cell = MOST_UNPACKED + 1, #tree.cells do
    s[cell] = tree.cells[cell]
  end
  s.tree, s.random, s.preempted, s.actsAt, s.endedAt = tree, random, false, -1, -1
  s.runs, s.runCount, s.freeRun = {}, 0, false
  s[CLOCK] = clock
  for _, sensor in ipairs(tree.sensors) do
    if sensor.stagger then s[sensor.due] = -chance.stagger(random) end
  end
  return s
end

---Guards keep no phase: they run while their child does. An action's phase is its run's slot.
---@param s bt.State
---@param node bt.Node?
---@return boolean
local function isRunning(s, node)
  if not node then return false end
  if node.choose then return isRunning(s, s.tree.nodes[s[node.cell.child]]) end
  local phase = s[node.cell.phase]
  return phase and phase ~= "interrupted"
end
state.isRunning = isRunning

---Whether a node is to go straight to its running child: above a Commit, or in a tick that only acts.
---@param s bt.State
---@param node bt.Node
---@return boolean
function state.isHeld(s, node)
  return (s.actsAt == s[TICK] or s[node.cell.held] == s[TICK]) and isRunning(s, s.tree.nodes[s[node.cell.child]])
end

local interrupt

---@param s bt.State
---@param child bt.Node|false
local function interruptFrom(s, child)
  if not child then return end
  interrupt(s, child)
  return interruptFrom(s, child.next)
end

---@param s bt.State
---@param node bt.Node
local function interruptBelow(s, node)
  if node.rule.isConcurrent then return interruptFrom(s, node.children[1]) end
  return interrupt(s, s.tree.nodes[s[node.cell.child]])
end

---Stops a node, if it runs, and all below it. Its actions then wait for their Exit, in file order.
---@param s bt.State
---@param node bt.Node?
function interrupt(s, node)
  if not node then return end
  if node.choose then return interruptBelow(s, node) end
  if not isRunning(s, node) then return end
  local cell = node.cell
  if node.behavior then
    local run = s.runs[s[cell.phase]]
    run.isPlain = run.isPlain and s[cell.visited] ~= s[TICK]
    s[cell.phase] = false
    return runs.enqueue(s, run)
  end
  if node.rule.interrupted then node.rule.interrupted(s, node) end
  interruptBelow(s, node)
  s[cell.phase] = "interrupted"
end
state.interrupt = interrupt

---Gives a node its result for this tick. One that ends interrupts whatever still runs below it.
---@param s bt.State
---@param node bt.Node
---@param status string
---@return string status
function state.finish(s, node, status)
  if status == "running" then return status end
  interruptBelow(s, node)
  s[node.cell.phase] = false
  return status
end

---Ticks a child of a node that may be running another. That one is interrupted, unless this one fails without starting
---an action.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param child bt.Node
---@return string status
function state.try(agent, s, b, child)
  local at = child.above.cell.child
  local before = s.tree.nodes[s[at]]
  s[at] = child.id
  if before == child or not isRunning(s, before) then return child.tick(agent, s, b) end
  s.preempted = before
  local status = child.tick(agent, s, b)
  if s.preempted ~= before then return status end
  s.preempted = false
  if status == "failure" then
    s[at] = before.id
  else
    interrupt(s, before)
  end
  return status
end

---Gives up the tick, if there is one, and interrupts all that runs.
---@param s bt.State
function state.stop(s)
  local nodes, preempted = s.tree.nodes, s.preempted
  if preempted then
    -- It takes its place again, so that its actions exit in file order with all the others.
    local at = preempted.above.cell.child
    interrupt(s, nodes[s[at]])
    s[at], s.preempted = preempted.id, false
  end
  interrupt(s, nodes[1])
  s[AT] = false
end

---Forgets progress, cooldowns and limits. The clock, chance and sensor timers go on.
---@param s bt.State
function state.reset(s)
  state.stop(s)
  local cells = s.tree.cells
  for cell = s.tree.lastingCells + 1, #cells do
    s[cell] = cells[cell]
  end
end

---Has it hold the Slots that run in it, and no others.
---@param s bt.State
---@param squad bt.Squad?
function state.join(s, squad)
  squads.releaseAll(s)
  if s.squad ~= squad then
    s.squad, s.squadTime = squad, nil
  end
  for _, node in ipairs(s.tree.nodes) do
    if node.kind == "Slot" and isRunning(s, node) then squads.hold(s, node.name, 1) end
  end
end

---Exchanges two agents' progress. The first keeps its squad.
---@param s bt.State
---@param other bt.State
function state.swap(s, other)
  local keys = {}
  for _, side in ipairs({ s, other }) do
    for key in pairs(side) do
      keys[key] = key ~= "squad" and key ~= "squadTime" or nil
    end
  end
  for key in pairs(keys) do
    s[key], other[key] = other[key], s[key]
  end
  state.join(s, s.squad)
end

return state
