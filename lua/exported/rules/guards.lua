-- A connected group of Priorities and Conditions. It is ticked as one node, whose children are the other nodes below it.
local slots = require("exported.slots")
local state = require("exported.state")

local TICK, HOLDS_AT, interrupt = slots.TICK, slots.HOLDS_AT, state.interrupt

local guards = { reconsiders = true }

---The first child that the group reaches from one of its nodes on: in that node, or else after it.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@param isDone boolean whether that node has failed already
---@return integer? id
local function reach(agent, s, b, node, isDone)
  while not isDone or node.parent and node.parent.rule == guards do
    if isDone then
      node, isDone = node.next or node.parent, not node.next
    elseif node.rule ~= guards then
      return node.id
    elseif node.test and not node.test(agent, s, b) then
      isDone = true
    else
      node = node.children[1]
    end
  end
end

---`choose` is `reach` from the top of the group, compiled to nested `if`s by `src/export/guards.rs`.
---@type bt.Build
function guards.build(node, nodes, ticks)
  local CHILD, choose = node.cell.child, node.choose --[[@as bt.Evaluate]]

  local function tick(agent, s, b, id)
    local at = s[CHILD]
    -- An earlier child has been passed by, so one of its Conditions has failed.
    if at and (not id or at < id) then interrupt(s, nodes[at]) end
    if not id then return "failure" end
    local status = state.try(agent, s, b, nodes[id])
    if status ~= "failure" then return status end
    return tick(agent, s, b, reach(agent, s, b, nodes[id], true))
  end

  return function(agent, s, b)
    local at = s[CHILD]
    if s[HOLDS_AT] ~= s[TICK] or not state.isHeld(s, node) then
      local id = choose(agent, s, b)
      if id ~= at then return tick(agent, s, b, id) end
    end
    local status = ticks[at](agent, s, b)
    if status ~= "failure" then return status end
    return tick(agent, s, b, reach(agent, s, b, nodes[at], true))
  end
end

return guards
