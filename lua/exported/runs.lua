-- An agent's runs, from Execute to Exit. The agent's table has each one's `self` in a slot; here is the rest.
local layout = require("behavior_tree.layout")
local slots = require("exported.slots")

local CLOCK, FIRST_WAITING = slots.CLOCK, slots.FIRST_WAITING
local runs = {}

---@class bt.RunRecord
---@field id integer
---@field slot integer
---@field node bt.Node|false false if it comes from a save of another tree
---@field behavior string
---@field isPlain boolean whether it can be handed over
---@field since number
---@field next bt.RunRecord|false the next that waits for its Exit, or the next that is free

---@param s bt.State
---@param node bt.Node|false
---@param behavior string
---@param isPlain boolean
---@return bt.RunRecord
function runs.start(s, node, behavior, isPlain)
  local run = s.freeRun
  if run then
    s.freeRun = run.next
    run.node, run.behavior, run.isPlain, run.since, run.next = node, behavior, isPlain, s[CLOCK], false
    return run
  end
  local id = s.runCount
  local slot = layout.runSlot(id)
  run = { id = id, slot = slot, node = node, behavior = behavior, isPlain = isPlain, since = s[CLOCK], next = false }
  s.runs[slot], s.runCount = run, id + 1
  return run
end

---@param s bt.State
---@param run bt.RunRecord
function runs.free(s, run)
  run.next, s.freeRun = s.freeRun, run
end

---Has an interrupted run wait for its Exit.
---@param s bt.State
---@param run bt.RunRecord
function runs.enqueue(s, run)
  if s[FIRST_WAITING] then
    s.lastWaiting.next = run
  else
    s[FIRST_WAITING] = run
  end
  s.lastWaiting = run
end

---Takes the run whose Exit is next.
---@param s bt.State
---@return bt.RunRecord|false
function runs.nextExit(s)
  local run = s[FIRST_WAITING]
  if run then
    s[FIRST_WAITING] = run.next
    runs.free(s, run)
  end
  return run
end

---Takes the first waiting run of a behavior that can be handed over.
---@param s bt.State
---@param behavior string
---@param run bt.RunRecord|false where to begin
---@param before bt.RunRecord|false the one before that
---@return bt.RunRecord|false
function runs.takeOver(s, behavior, run, before)
  if not run then return false end
  if not (run.isPlain and run.behavior == behavior) then return runs.takeOver(s, behavior, run.next, run) end
  if before then
    before.next = run.next
  else
    s[FIRST_WAITING] = run.next
  end
  if s.lastWaiting == run then s.lastWaiting = before end
  run.next = false
  return run
end

---Makes sure that every run that waits now gets its Exit.
---@param s bt.State
function runs.forbidHandOver(s)
  local run = s[FIRST_WAITING]
  while run do
    run.isPlain, run = false, run.next
  end
end

return runs
