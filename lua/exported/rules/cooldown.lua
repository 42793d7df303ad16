-- Cooldown. Without a name it keeps its own time; with one, `readyAt` is what it last saw of the agent's or the squad's.
local attributes = require("exported.attributes")
local slots = require("exported.slots")
local state = require("exported.state")

local CLOCK = slots.CLOCK
local TOLERANCE = state.TOLERANCE

---@type bt.Rule
local cooldown = { memory = { "readyAt", "hasRun" }, isLasting = true }

-- The words of `after`, by their number.
local USE, START, FAILURE, ANY = -1, 0, 1, 2

---Also brings `readyAt` up to date.
---@param s bt.State
---@param node bt.Node
---@return boolean
local function isReady(s, node)
  local READY_AT, squad = node.cell.readyAt, s.squad
  if node.name and node.values.shared == 1 then
    local left = squad and squad.readyAt[node.name] and math.max(squad.readyAt[node.name] - squad.clock, 0.0) or 0.0
    s[READY_AT] = s[CLOCK] + left
    return 0 >= left - TOLERANCE
  end
  if node.name then s[READY_AT] = s[s.tree.timerCells[node.name]] end
  return s[CLOCK] >= s[READY_AT] - TOLERANCE
end

---It never shortens what another of its name has set.
---@param s bt.State
---@param node bt.Node
local function cool(s, node)
  local seconds, name, squad = s[node.cell.seconds], node.name, s.squad
  if not name then
    s[node.cell.readyAt] = s[CLOCK] + seconds
  elseif node.values.shared ~= 1 then
    local timer = s.tree.timerCells[name]
    s[timer] = math.max(s[timer], s[CLOCK] + seconds)
  elseif squad then
    squad.readyAt[name] = math.max(squad.readyAt[name] or 0.0, squad.clock + seconds)
  end
  isReady(s, node)
end

function cooldown.interrupted(s, node)
  local after = node.values.after
  local cools = after == USE or after == ANY or after == START and s[node.cell.hasRun] == 0
  if cools and s[node.cell.child] then cool(s, node) end
end

function cooldown.build(node)
  local cell, child, after = node.cell, node.children[1], node.values.after
  return function(agent, s, b)
    local hasRun = s[cell.phase] == "running"
    if not hasRun then attributes.enter(agent, s, b, node) end
    s[cell.hasRun] = hasRun and 1.0 or 0.0
    if not (hasRun or isReady(s, node)) then return state.finish(s, node, "failure") end
    s[cell.child] = child.id
    local status = child.tick(agent, s, b)
    local cools = after == USE and (status == "success" or status == "failure" and hasRun)
      or after == START and status ~= "failure" and not hasRun
      or after == FAILURE and status == "failure"
      or after == ANY and status ~= "running"
    if cools then
      cool(s, node)
      if after == START then s[cell.hasRun] = 1.0 end
    end
    return state.finish(s, node, status)
  end
end

return cooldown
