-- A squad is the agents that share one blackboard. They take turns at Slots, cool together, and send each other events.
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local next = require("behavior_tree.next")

local squad = {}

---By blackboard: its Slots and Cooldowns, which are `src/squad.rs`.
---@type table<table, userdata>
local natives = setmetatable({}, { __mode = "k" })

---By blackboard: the agents that have had an On in their tree while they shared it, each with a number that
---gives them an order.
---@type table<table, table<bt.AgentState, integer>>
local listeners = setmetatable({}, { __mode = "k" })

local joined = 0

local WEAK_KEYS, NOBODY = { __mode = "k" }, {}

---@param board table
---@return userdata
local function nativeOf(board)
  natives[board] = natives[board] or core.squad()
  return natives[board]
end

---An agent whose tree uses none of this joins nothing, and so takes no memory for it.
---@param agent bt.AgentState
---@param program bt.Program
---@param board table
function squad.join(agent, program, board)
  if program.usesSquad then core.join(agent[layout.HANDLE], nativeOf(board)) end
  if not next(program.waiting) then return end
  listeners[board] = listeners[board] or setmetatable({}, WEAK_KEYS)
  joined = joined + 1
  listeners[board][agent] = listeners[board][agent] or joined
end

---The set may also have agents that have left since, which the caller may take out of it.
---@param board table
---@return table<bt.AgentState, integer>
function squad.listeners(board) return listeners[board] or NOBODY end

---@param board table
---@return table<string, number> seconds how long each of its Cooldowns that is cooling has left
function squad.cooldowns(board) return natives[board] and core.cooldowns(natives[board]) or {} end

---@param board table
---@param seconds table<string, number> replaces all that were cooling
function squad.setCooldowns(board, seconds) core.setCooldowns(nativeOf(board), seconds) end

return squad
