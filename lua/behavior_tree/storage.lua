-- Where an agent keeps each variable, and setting that up: at spawn, and when it moves to another tree or a reloaded one.
local blackboard = require("behavior_tree.blackboard")
local compat = require("behavior_tree.compat")
local layout = require("behavior_tree.layout")
local squad = require("behavior_tree.squad")
local variables = require("behavior_tree.variables")

local BLACKBOARD, LOCALS, PROGRAM = layout.BLACKBOARD, layout.LOCALS, layout.PROGRAM

local storage = {}

---The metatable of the blackboards of the agents that have one program and one shared blackboard. It also serves as their
---locals, unless each needs its own.
---@class bt.BoardMeta
---@field [0] table the shared blackboard
---@field isChosen boolean whether the game named that blackboard at spawn, so that it stays with the agent

---The table that holds a variable, and its key there.
---@param agent bt.AgentState
---@param variable bt.Variable
---@return table
---@return any
function storage.locate(agent, variable)
  if variable.home == "own" then return agent[BLACKBOARD], variable.name end
  if variable.home == "shared" then return agent[LOCALS][0], variable.name end
  return agent[LOCALS], variable.index
end

---@param agent bt.AgentState
---@param variable bt.Variable which may be a constant too
---@return any
function storage.read(agent, variable)
  if variable.home == "constant" then return variable.initial end
  return rawget(storage.locate(agent, variable))
end

---Whether a program may give a shared blackboard a variable: the blackboard lacks it, or has it from an earlier version of
---the same files.
---@param program bt.Program
---@param board table
---@param variable bt.Variable
---@return boolean
local function mayDeclare(program, board, variable)
  if not variable.declared then return false end
  return not blackboard.typesOf(board)[variable.name] or blackboard.originOf(board, variable.name) == program.origin
end

---Why the agents of a program cannot share a blackboard, if there is a reason.
---@param program bt.Program
---@param board table
---@return string? problem
function storage.checkShared(program, board)
  local types = blackboard.typesOf(board) or {}
  for _, variable in ipairs(program.shared) do
    local has, needs = types[variable.name], variables.WANTED[variable.type]
    if variable.used and has ~= variable.type and not mayDeclare(program, board, variable) then
      local found = has and "has it as " .. variables.WANTED[has] or "does not have it"
      local message = "`%s` needs the shared variable `%s` as %s, but the agent's shared blackboard %s"
      return message:format(program.name, variable.name, needs, found)
    end
  end
end

---@param program bt.Program
---@param chosen table?
---@return bt.BoardMeta
local function metaFor(program, chosen)
  local meta = program.boardMetas[chosen or program]
  if meta then return meta end
  local board = chosen or program.board
  for _, variable in ipairs(program.shared) do
    if mayDeclare(program, board, variable) then blackboard.declare(board, variable, program.origin) end
  end
  meta = blackboard.metatable(program.schema, board)
  meta[0], meta.isChosen = board, chosen ~= nil
  program.boardMetas[chosen or program] = meta
  return meta
end

---@param agent bt.AgentState
---@return table? board the shared blackboard that the game named at spawn
function storage.chosenBoard(agent) return agent[LOCALS].isChosen and agent[LOCALS][0] or nil end

---Gives an agent a program and its variables. Those that `kept` has with the same type keep their values, if their
---`values` allow it.
---@param agent bt.AgentState
---@param program bt.Program
---@param chosen table?
---@param kept bt.Types?
function storage.attach(agent, program, chosen, kept)
  local meta, board = metaFor(program, chosen), agent[BLACKBOARD]
  local locals = program.locals and compat.copy(program.locals)
  if locals then
    locals[0], locals.isChosen = meta[0], meta.isChosen
  end
  for _, variable in ipairs(program.own) do
    local isKept = kept and kept[variable.name] == variable.type
    if not isKept or variable.values and not variables.accepts(variable, rawget(board, variable.name)) then
      rawset(board, variable.name, variable.initial)
    end
  end
  squad.join(agent, program, meta[0])
  setmetatable(board, meta)
  agent[PROGRAM], agent[layout.STEP], agent[LOCALS] = program, program.step, locals or meta
end

---Takes from the blackboard those of these variables that the agent's program does not declare.
---@param agent bt.AgentState
---@param names table<string, any>
function storage.drop(agent, names)
  for name in pairs(names) do
    if not agent[PROGRAM].types[name] then rawset(agent[BLACKBOARD], name, nil) end
  end
end

---Lets variables that the agent's program does not declare stay until `dropStale`, since the Exit of an action that was
---removed together with its variable may still use it.
---@param agent bt.AgentState
---@param names table<string, any>
function storage.keepAsStale(agent, names)
  local stale = compat.copy(names)
  for name in pairs(agent._stale or {}) do
    stale[name] = true
  end
  agent._stale = stale
  -- A name that is now shared or a constant has to reach that at once.
  for name in pairs(agent[PROGRAM].schema.constants) do
    rawset(agent[BLACKBOARD], name, nil)
  end
  for _, variable in ipairs(agent[PROGRAM].shared) do
    rawset(agent[BLACKBOARD], variable.name, nil)
  end
end

---@param agent bt.AgentState
function storage.dropStale(agent)
  if not agent._stale then return end
  storage.drop(agent, agent._stale)
  agent._stale = nil
end

return storage
