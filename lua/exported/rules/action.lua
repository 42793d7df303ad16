-- The life of an action: Execute, Update and Exit, and the run that is handed over.
local activity = require("behavior_tree.tick.activity")
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local results = require("behavior_tree.tick.results")
local runs = require("exported.runs")
local slots = require("exported.slots")
local state = require("exported.state")
local values = require("exported.values")

local DT, TICK, AT, FIRST_WAITING = slots.DT, slots.TICK, slots.AT, slots.FIRST_WAITING
local STATE, OWNER, PROGRAM = layout.STATE, layout.OWNER, layout.PROGRAM
local ACTING, HALTED = activity.ACTING, activity.HALTED

local action = { isAction = true }

---Gives every interrupted run its Exit.
---@param agent bt.AgentState
---@param s bt.State
local function exitWaiting(agent, s)
  local waiting = runs.nextExit(s)
  if not waiting then return end
  local run = agent[waiting.slot]
  agent[waiting.slot], s[AT] = false, waiting.node or { behavior = waiting.behavior }
  if run and run.Exit then run:Exit(agent[OWNER], "interrupted") end
  if agent[STATE] ~= ACTING then error(HALTED) end
  s[AT] = false
  return exitWaiting(agent, s)
end
action.exitWaiting = exitWaiting

---Goes on from a callback that has returned something, or has asked for its agent to be stopped.
---@param agent bt.AgentState
---@param s bt.State
---@param node bt.Node
---@param run table
---@param result any
---@return string status
local function conclude(agent, s, node, run, result)
  local slot, hasEnded = s[node.cell.phase], result == "success" or result == "failure"
  if not hasEnded and result ~= nil and result ~= "running" then errors.fail(results.ofUpdate(result)) end
  if hasEnded and slot and agent[slot] == run then
    agent[slot] = false
    if run.Exit then run:Exit(agent[OWNER], result) end
  end
  if agent[STATE] ~= ACTING then error(HALTED) end
  s[AT] = false
  if not hasEnded then return "running" end
  runs.free(s, s.runs[slot])
  s[node.cell.phase], s.endedAt = false, s[TICK]
  return result
end

---Gives a node a run: one that it takes over, or else a new one.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@return string? status if Execute has ended it
local function start(agent, s, b, node)
  local joined = agent[PROGRAM].actions[node.id]
  local params = (node.given[1] or joined.constants) and {}
  if node.given[1] then values.store(agent, s, b, node, node.given, params) end
  if s.preempted then
    state.interrupt(s, s.preempted)
    s.preempted = false
  end
  local taken = node.isPlain and runs.takeOver(s, node.behavior, s[FIRST_WAITING], false)
  if taken then
    s[node.cell.phase], taken.node = taken.slot, node
    return exitWaiting(agent, s)
  end

  exitWaiting(agent, s)
  if joined.constants then
    for _, name in ipairs(joined.constantNames) do
      params[name] = joined.constants[name]
    end
  end
  local run = setmetatable({ agent = agent, blackboard = b, params = params or results.NO_PARAMS }, joined.meta)
  local slot = runs.start(s, node, node.behavior, node.isPlain).slot
  s[node.cell.phase], agent[slot], agent[slot + 1] = slot, run, joined.standIns or joined.meta.__index
  local execute = (joined.standIns or run).Execute
  if not execute then return nil end
  s[AT] = node
  local result = execute(run, agent[OWNER])
  if result == "success" or result == "failure" then return conclude(agent, s, node, run, result) end
  if result == false then errors.fail(results.EXECUTE_FALSE) end
  if agent[STATE] ~= ACTING then error(HALTED) end
end

---@type bt.Build
function action.build(node)
  local SLOT, VISITED, live = node.cell.phase, node.cell.visited, node.live[1] and node.live
  return function(agent, s, b)
    s[VISITED] = s[TICK]
    local slot = s[SLOT]
    if not slot then
      local status = start(agent, s, b, node)
      if status then return status end
      slot = s[SLOT]
    else
      if s[FIRST_WAITING] then exitWaiting(agent, s) end
      if live then values.store(agent, s, b, node, live) end
    end
    local update, run, result = agent[slot + 1].Update, agent[slot], nil
    s[AT] = node
    if update then result = update(run, agent[OWNER], s[DT]) end
    if result ~= nil or agent[STATE] ~= ACTING then return conclude(agent, s, node, run, result) end
    s[AT] = false
    return "running"
  end
end

return action
