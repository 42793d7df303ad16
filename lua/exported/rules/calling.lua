-- The nodes that work on events and lists, through the same calls as the native core's.
local attributes = require("exported.attributes")
local calls = require("behavior_tree.tick.calls")
local codes = require("behavior_tree.core").codes
local layout = require("behavior_tree.layout")
local runs = require("exported.runs")
local slots = require("exported.slots")
local state = require("exported.state")
local values = require("exported.values")

local AT = slots.AT
local enter, finish = attributes.enter, state.finish

---@type table<string, bt.Rule>
local rules = {}

---@param agent bt.AgentState
---@param s bt.State
---@param node bt.Node
---@param code integer
---@param index number of an event or an item, from 1
---@param fields table?
---@return boolean hasSucceeded
local function call(agent, s, node, code, index, fields)
  s[AT] = node
  local hasSucceeded = calls[code](agent, agent[layout.PROGRAM], node.caller, math.floor(index), fields)
  s[AT] = false
  return hasSucceeded
end

rules.Send = {}
function rules.Send.build(node)
  return function(agent, s, b)
    local fields = {}
    values.store(agent, s, b, node, node.given, fields)
    call(agent, s, node, codes.SEND, 1, fields)
    return "success"
  end
end

---Takes the waiting event of the highest `best` for which `when` holds, or else the oldest.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@return boolean hasTaken
local function takeEvent(agent, s, b, node)
  local cell = node.cell
  if s[cell.event] == 0 then return false end
  s[cell.shown], s[cell.chosen] = 0.0, 0.0
  while call(agent, s, node, codes.SHOW_EVENT, s[cell.shown] + 1) do
    if attributes.request(agent, s, b, node, "when") ~= 0 then
      if not node.hasBest then return call(agent, s, node, codes.TAKE_EVENT, s[cell.shown] + 1) end
      local best = attributes.request(agent, s, b, node, "best")
      if s[cell.chosen] == 0 or best > s[cell.highest] then
        s[cell.chosen], s[cell.highest] = s[cell.shown] + 1, best
      end
    end
    s[cell.shown] = s[cell.shown] + 1
  end
  return s[cell.chosen] > 0 and call(agent, s, node, codes.TAKE_EVENT, s[cell.chosen])
end

---Interrupts a branch so that nothing of it carries on when it is entered again.
---@param s bt.State
---@param top bt.Node
local function interruptForGood(s, top)
  state.interrupt(s, top)
  runs.forbidHandOver(s)
  for id = top.id, top.last do
    local cell = s.tree.nodes[id].cell
    if cell and cell.child then s[cell.child] = false end
  end
end

rules.On = { memory = { "shown", "chosen", "highest" } }
function rules.On.build(node)
  local cell, child = node.cell, node.children[1]
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      enter(agent, s, b, node)
      if not takeEvent(agent, s, b, node) then return finish(s, node, "failure") end
      s[cell.child] = child.id
    elseif node.rule.reconsiders and not state.isHeld(s, node) then
      attributes.evaluate(agent, s, b, node.everyTick)
      if takeEvent(agent, s, b, node) then interruptForGood(s, child) end
    end
    return finish(s, node, child.tick(agent, s, b))
  end
end

local RESTARTING = { memory = rules.On.memory, reconsiders = true, build = rules.On.build }
function rules.On.variant(node) return node.values.restart == 1 and RESTARTING end

rules.ForEach = { memory = { "item" }, isLasting = true }
function rules.ForEach.build(node)
  local cell, child = node.cell, node.children[1]
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      if not (enter(agent, s, b, node) and s[cell.resume] ~= 0) then s[cell.item] = 0.0 end
      values.store(agent, s, b, node, node.given)
    end
    if not (state.isRunning(s, child) or call(agent, s, node, codes.PUT_ITEM, s[cell.item] + 1)) then
      return finish(s, node, "success")
    end
    s[cell.child] = child.id
    local status = child.tick(agent, s, b)
    if status ~= "success" then return finish(s, node, status) end
    s[cell.item] = s[cell.item] + 1
    return finish(s, node, call(agent, s, node, codes.HAS_ITEM, s[cell.item] + 1) and "running" or "success")
  end
end

return rules
