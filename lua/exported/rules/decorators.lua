-- The nodes that have one child and change its result, or when it runs.
local attributes = require("exported.attributes")
local next = require("behavior_tree.next")
local slots = require("exported.slots")
local squads = require("exported.squads")
local state = require("exported.state")

local CLOCK = slots.CLOCK
local enter, finish, TOLERANCE = attributes.enter, state.finish, state.TOLERANCE

---@type table<string, bt.Rule>
local rules = {}

---@param results table<string, string> by the child's
---@return bt.Rule
local function mapping(results)
  ---@type bt.Build
  local function build(node)
    local PHASE, child = node.cell.phase, node.children[1].tick
    return function(agent, s, b)
      if s[PHASE] ~= "running" then
        enter(agent, s, b, node)
        s[node.cell.child] = node.id + 1
      end
      local status = child(agent, s, b)
      if status == "running" then return status end
      return finish(s, node, results[status])
    end
  end
  return { build = build }
end

rules.Invert = mapping({ success = "failure", failure = "success" })
rules.AlwaysSucceed = mapping({ success = "success", failure = "success" })
rules.AlwaysFail = mapping({ success = "failure", failure = "failure" })

---What a Commit holds is decided before the traversal, in `load/tree.lua`.
rules.Commit = mapping({ success = "success", failure = "failure" })

---Repeat and Retry: another round on the next tick after one status, and an end with it after `count` rounds.
---@param again string
---@return bt.Rule
local function rounds(again)
  ---@type bt.Build
  local function build(node)
    local cell, child = node.cell, node.children[1]
    return function(agent, s, b)
      if s[cell.phase] ~= "running" then enter(agent, s, b, node) end
      if s[cell.count] == 0 then return finish(s, node, again) end
      s[cell.child] = child.id
      local status = child.tick(agent, s, b)
      if status ~= again then return finish(s, node, status) end
      s[cell.rounds] = s[cell.rounds] + 1
      return finish(s, node, s[cell.rounds] >= s[cell.count] and status or "running")
    end
  end
  return { memory = { "rounds" }, build = build }
end

rules.Repeat, rules.Retry = rounds("success"), rounds("failure")

rules.Timeout = { memory = { "started" } }
function rules.Timeout.build(node)
  local PHASE, STARTED, SECONDS, child = node.cell.phase, node.cell.started, node.cell.seconds, node.children[1].tick
  return function(agent, s, b)
    if s[PHASE] ~= "running" then
      enter(agent, s, b, node)
      s[STARTED], s[node.cell.child] = s[CLOCK], node.id + 1
    end
    local status = child(agent, s, b)
    if status ~= "running" then return finish(s, node, status) end
    if s[CLOCK] >= s[STARTED] + s[SECONDS] - TOLERANCE then return finish(s, node, "failure") end
    return status
  end
end

rules.Limit = { memory = { "successes" }, isLasting = true }
function rules.Limit.build(node)
  local cell, child = node.cell, node.children[1]
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      enter(agent, s, b, node)
      if s[cell.successes] >= s[cell.count] then return finish(s, node, "failure") end
      s[cell.child] = child.id
    end
    local status = child.tick(agent, s, b)
    if status == "success" then s[cell.successes] = s[cell.successes] + 1 end
    return finish(s, node, status)
  end
end

---The first multiple of `seconds` since entry that comes after the last start.
---@param s bt.State
---@param cell table<string, integer>
---@return number
local function nextRound(s, cell)
  local entered, last, seconds = s[cell.entered], s[cell.lastStart], s[cell.seconds]
  local multiple = entered + (math.floor((last - entered + TOLERANCE) / seconds) + 1) * seconds
  local latest = last + seconds + TOLERANCE
  -- With 0 seconds the first is no number.
  return multiple < latest and multiple or latest
end

rules.Every = { memory = { "entered", "lastStart" } }
function rules.Every.build(node)
  local cell, child = node.cell, node.children[1]
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      enter(agent, s, b, node)
      s[cell.entered], s[cell.lastStart] = s[CLOCK], s[CLOCK]
    elseif not state.isRunning(s, child) then
      if s[CLOCK] < nextRound(s, cell) - TOLERANCE then return "running" end
      s[cell.lastStart] = s[CLOCK]
    end
    s[cell.child] = child.id
    child.tick(agent, s, b)
    return "running"
  end
end

rules.Slot = { memory = { "others" } }

---It holds the place from the moment that it has a child.
function rules.Slot.interrupted(s, node)
  if s[node.cell.child] then squads.hold(s, node.name, -1) end
end

function rules.Slot.build(node)
  local cell, child = node.cell, node.children[1]
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      enter(agent, s, b, node)
      s[cell.others] = squads.otherHolders(s, node.name, next)
      if s[cell.others] >= s[cell.count] then return finish(s, node, "failure") end
      squads.hold(s, node.name, 1)
      s[cell.child] = child.id
    end
    local status = child.tick(agent, s, b)
    if status ~= "running" then squads.hold(s, node.name, -1) end
    return finish(s, node, status)
  end
end

return rules
