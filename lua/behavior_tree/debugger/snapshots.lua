-- Gives Rust what only Lua knows of an agent. It calls no sensor and no metamethod, so it changes nothing.
local core = require("behavior_tree.core")
local explain = require("behavior_tree.explain")
local layout = require("behavior_tree.layout")
local session = require("behavior_tree.debugger.session")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local HANDLE, LOCALS, PROGRAM = layout.HANDLE, layout.LOCALS, layout.PROGRAM

local snapshots = {}

local WEAK_KEYS, WEAK_VALUES, NIL = { __mode = "k" }, { __mode = "v" }, {}

---What Rust has been shown, by variable, and of which program. Only what differs crosses again.
local shown = setmetatable({}, WEAK_VALUES)

---By agent: the values behind the texts of its last snapshot, and the program that it had.
---@type table<bt.AgentState, table>
local sentTexts = setmetatable({}, WEAK_KEYS)

---@param agent bt.AgentState
function snapshots.showVariables(agent)
  local program = agent[PROGRAM]
  if shown.program ~= program then shown = setmetatable({ program = program }, WEAK_VALUES) end
  for index, variable in ipairs(program.variables) do
    -- A trigger has been cleared by now, so this is what the tick took.
    local value = agent[LOCALS][index]
    if variable.type ~= "trigger" then value = storage.read(agent, variable) end
    local known = type(value) == "nil" and NIL or value
    if not rawequal(shown[index], known) then
      shown[index] = known
      local isDescribed = known ~= NIL and (variable.type == "object" or not variables.fits(variable.type, value))
      if isDescribed then value = explain.describe(value) end
      core.showVariable(session, index, value)
    end
  end
end

---Adds the agent to its history, with the strings that it last read and the events that it took.
---@param agent bt.AgentState
---@param isAfterTick boolean
---@param hasDetails boolean whether to add its whole blackboard, and the events that wait
function snapshots.take(agent, isAfterTick, hasDetails)
  if hasDetails then snapshots.showVariables(agent) end
  local texts, waiting = explain.texts(agent), hasDetails and (explain.waiting(agent) or {}) or nil
  if not core.snapshot(session, agent[HANDLE], isAfterTick, texts, waiting) or not next(texts) then return end
  local sent = setmetatable({ program = agent[PROGRAM] }, WEAK_VALUES)
  for index in pairs(texts) do
    sent[index] = agent[LOCALS][index]
  end
  sentTexts[agent] = sent
end

---A linked list, as LuaJIT would not compile a loop into the game's own.
---@class bt.TextList
---@field index integer
---@field next bt.TextList?

---@param program bt.Program
---@return bt.TextList?
function snapshots.listTexts(program)
  local first
  for index in pairs(explain.textVariables(program)) do
    first = { index = index, next = first }
  end
  return first
end

---@param list bt.TextList?
---@param locals table
---@param sent table
---@return boolean
local function differ(list, locals, sent)
  if not list then return false end
  return not rawequal(locals[list.index], sent[list.index]) or differ(list.next, locals, sent)
end

---Whether the agent has read other strings, or taken an event with other fields, since its last snapshot.
---@param agent bt.AgentState
---@param list bt.TextList
---@return boolean
function snapshots.hasNewTexts(agent, list)
  local sent = sentTexts[agent]
  return not sent or sent.program ~= agent[PROGRAM] or differ(list, agent[LOCALS], sent)
end

---Adds to an agent's history that it is about to be interrupted from outside its tree.
---@param agent bt.AgentState
---@param deferred bt.Deferred
---@param problems table
function snapshots.takeStop(agent, deferred, problems)
  local handle, problem = agent[HANDLE], problems[1]
  if problems.n > 0 then
    local message = type(problem) == "string" and problem:match("[^\n]*") or tostring(explain.describe(problem))
    core.snapshotStop(handle, message, true)
  elseif deferred.destroy then
    core.snapshotStop(handle, nil, false)
  elseif deferred.tree or deferred.reset then
    core.snapshotStop(handle, deferred.tree and "the game called setTree" or "the game called reset", false)
  else
    core.snapshotStop(handle, "a callback yielded, and the tick was given up", true)
  end
end

function snapshots.clear() sentTexts = setmetatable({}, WEAK_KEYS) end

return snapshots
