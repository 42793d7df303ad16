-- Gives Rust what only Lua knows of an agent. It calls no sensor and no metamethod, so it changes nothing.
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local session = require("behavior_tree.debugger.session")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local HANDLE, LOCALS, PROGRAM = layout.HANDLE, layout.LOCALS, layout.PROGRAM

local snapshots = {}

local WEAK_KEYS, WEAK_VALUES, NIL = { __mode = "k" }, { __mode = "v" }, {}

---What Rust has been shown, by variable, and of which program. Only what differs crosses again.
local shown = setmetatable({}, WEAK_VALUES)

---By agent: the strings that its last snapshot had, by variable, and the program that it had.
---@type table<bt.AgentState, table>
local sentTexts = setmetatable({}, WEAK_KEYS)

---@param value any
---@return string?
local function describe(value)
  local kind = type(value)
  if kind == "nil" then return nil end
  if kind == "string" then return "'" .. value .. "'" end
  if kind == "number" or kind == "boolean" then return tostring(value) end
  local name = kind == "table" and rawget(value, "name")
  return type(name) == "string" and name or "a " .. kind
end

---@param agent bt.AgentState
function snapshots.showVariables(agent)
  local program = agent[PROGRAM]
  if shown.program ~= program then shown = setmetatable({ program = program }, WEAK_VALUES) end
  for index, variable in ipairs(program.variables) do
    -- A trigger has been cleared by now, so this is what the tick took.
    local value = agent[LOCALS][index]
    if variable.type ~= "trigger" then value = rawget(storage.locate(agent, variable)) end
    local known = type(value) == "nil" and NIL or value
    if not rawequal(shown[index], known) then
      shown[index] = known
      if variable.type == "object" or not variables.fits(variable.type, value) then value = describe(value) end
      core.showVariable(session, index, value)
    end
  end
end

---Adds the agent to its history, with the strings that it last read.
---@param agent bt.AgentState
---@param isAfterTick boolean
---@param hasValues boolean whether to add its whole blackboard
function snapshots.take(agent, isAfterTick, hasValues)
  if hasValues then snapshots.showVariables(agent) end
  local texts = agent[PROGRAM].locals and storage.lastTexts(agent)
  if core.snapshot(session, agent[HANDLE], isAfterTick, hasValues, texts) and texts then
    texts.program, sentTexts[agent] = agent[PROGRAM], texts
  end
end

---A linked list, as LuaJIT would not compile a loop into the game's own.
---@class bt.TextList
---@field index integer
---@field next bt.TextList?

---The variables of a program in which an agent keeps a string that it has read.
---@param program bt.Program
---@return bt.TextList?
function snapshots.listTexts(program)
  local first
  for index, initial in pairs(program.locals or {}) do
    if type(initial) == "string" then first = { index = index, next = first } end
  end
  return first
end

---@param list bt.TextList?
---@param locals table
---@param sent table
---@return boolean
local function differ(list, locals, sent)
  if not list then return false end
  return locals[list.index] ~= sent[list.index] or differ(list.next, locals, sent)
end

---Whether the agent has read other strings since its last snapshot. Rust has only those that the tree spells.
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
    local message = type(problem) == "string" and problem:match("[^\n]*") or describe(problem) or "nil"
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
