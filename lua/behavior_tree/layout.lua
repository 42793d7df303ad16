-- Where the tables that every tick reads keep what only this module may touch. They are array slots, not named fields,
-- as a thousand agents then fit the processor's cache, and nothing has to search for them.
-- `src/describe/slots.rs` writes the number wherever one of these names stands alone in brackets.
local compat = require("behavior_tree.compat")

local layout = {
  -- An agent.
  STATE = 1, -- false between ticks, or else what `tick/activity.lua` describes
  HANDLE = 2, -- its number on the Rust side
  OWNER = 3,
  BLACKBOARD = 4,
  LOCALS = 5, -- by variable: private values, taken triggers and strings last read; at 0, the shared blackboard
  PROGRAM = 6, -- bt.Program
  STEP = 7, -- its program's, which `src/binding/bridge/entry.rs` also finds here
  ANCHOR = 8, -- frees the Rust side when the agent is collected
  -- From here on each run has two slots: its `self`, or false when the run has ended, and then the table that has its
  -- Update. Runs lie all over the heap, so a tick that need not look inside one saves two cache misses.
  FIRST_RUN = 9,
  FIRST_METHODS = 10,

  -- A program, for what every step looks up.
  DETOUR = 1, -- bt.Detour, or false
  FIRST_SCRIPT = 2, -- what calls its first script, or false
  BEGIN = 3, -- bt.Begin: all that a tick does between that script and the first request
  FIRST_NAME = 4, -- from here on, the variables' names, by which `src/binding/bridge/tables.rs` looks them up

  -- An agent's part in a crowd, a bt.Member. Its times are the crowd's.
  AGENT = 1,
  CROWD = 2, -- false once it has left
  TICKED_AT = 3, -- out of date while it is in the crowd's columns
  THINK = 4, -- 0 if it decides on every tick
  DECIDE_AT = 5, -- when the next of its regular decisions is due
  IS_WOKEN = 6, -- whether its next tick has to decide
  TOLD_AT = 7, -- if it thinks: the tick up to which the core has had its time
  INDEX = 8, -- its place in `_thinkers` and in the columns, or false
}

---An exported file has no userdata, and changes this.
layout.anchorType = "userdata"

---@class bt.AgentState: bt.Agent
---@field [integer] any the slots above
---@field _stale table<string, any>? variables to take away once the actions that a reload interrupted have exited
---@field _member bt.Member|false|nil its part in a crowd
---@field _inbox table<string|integer, bt.Queue>|false|nil a list, and also by the events' name
---@field _takenFields table<string, any>? an On's fields, while it looks at those of other events

---The first slot of a run. `tick/requests.lua` and `crowd/turn.lua` write the sum out, to save an interpreter the call.
---@param run integer the number that the core has for it
---@return integer
function layout.runSlot(run) return layout.FIRST_RUN + 2 * run end

---@param handle number
---@param owner any
---@param blackboard table
---@param anchor userdata
---@return bt.AgentState agent with its locals, its program and its step still to be set
function layout.newAgent(handle, owner, blackboard, anchor)
  -- With a literal `false` in it, LuaJIT would make this table twice as large.
  local no = false
  -- It has room for two runs, since slots that it grew to have would lie apart from it.
  return { no, handle, owner, blackboard, no, no, no, anchor, no, no, no, no, owner = owner, blackboard = blackboard }
end

---Slots that were added to the description itself would lie among its fields, and take as long to find.
---@param description table
---@return bt.Program program with its fields, and no detour
function layout.newProgram(description) return compat.copy(description, { false, false, false }) end

---@param agent bt.AgentState
---@param crowd bt.CrowdState
---@param tickedAt number
---@return bt.Member member whose first tick decides
function layout.newMember(agent, crowd, tickedAt)
  -- As for an agent, it has no literals in it.
  local think, isWoken, index = 0, true, false
  return { agent, crowd, tickedAt, think, tickedAt, isWoken, tickedAt, index }
end

---@param value any
---@return boolean
function layout.isAgent(value)
  if type(value) ~= "table" then return false end
  local state = type(rawget(value, layout.STATE) or false)
  return type(rawget(value, layout.ANCHOR)) == layout.anchorType
    and type(rawget(value, layout.PROGRAM)) == "table"
    and (state == "boolean" or state == "number" or state == "table")
end

---Iterates over the first slot of every run that the agent has room for.
---@param agent bt.AgentState
---@return fun(): integer?
function layout.eachRunSlot(agent)
  local run = -1
  return function()
    run = run + 1
    return agent[layout.runSlot(run)] ~= nil and layout.runSlot(run) or nil
  end
end

return layout
