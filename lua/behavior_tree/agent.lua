-- An agent's public methods. `lua/types/behavior_tree.lua` documents them.
local blackboard = require("behavior_tree.blackboard")
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local life = require("behavior_tree.life")
local misuse = require("behavior_tree.misuse")
local save = require("behavior_tree.save")
local tick = require("behavior_tree.tick")
local transfer = require("behavior_tree.transfer")
local variables = require("behavior_tree.variables")

local STATE, HANDLE, BLACKBOARD = fields.STATE, fields.HANDLE, fields.BLACKBOARD
local LOCALS, PROGRAM = fields.LOCALS, fields.PROGRAM

local agents = {}

local Agent = { tick = tick }
local meta = { __index = Agent }

---Every tree that has been loaded.
---@type table<any, true>
agents.trees = setmetatable({}, { __mode = "k" })

---@param agent any
---@param call string
local function check(agent, call)
  if not life.isAgent(agent) then error(misuse.notSelf("agent:" .. call .. "()", agent), 3) end
end

---@param agent bt.AgentState
---@param call string
local function checkIdle(agent, call)
  if agent[STATE] == life.DESTROYED then error(("agent:%s() was called on a destroyed agent"):format(call), 3) end
  if life.busyWith(agent) then
    error(("agent:%s() cannot be called from one of the agent's own callbacks; call it between ticks"):format(call), 3)
  end
end

---@param agent bt.AgentState
---@return string[]
function Agent.running(agent)
  check(agent, "running")
  local names = {}
  if agent[STATE] == life.DESTROYED then return names end
  local slots, nodes = core.running(agent[HANDLE])
  for index, slot in ipairs(slots) do
    names[#names + 1] = agent[slot] and agent[PROGRAM].actions[nodes[index]].behavior or nil
  end
  return names
end

---@param agent bt.AgentState
function Agent.reset(agent)
  check(agent, "reset")
  life.wish(agent, "reset", true)
end

---@param agent bt.AgentState
function Agent.destroy(agent)
  check(agent, "destroy")
  life.wish(agent, "destroy", true)
end

---@param agent bt.AgentState
---@param tree bt.TreeState
function Agent.setTree(agent, tree)
  check(agent, "setTree")
  if not agents.trees[tree] then
    error(misuse.expected("the tree", "one from bt.loadTree or a folder's `trees`", tree), 2)
  end
  local chosen = transfer.chosen(agent)
  local problem = chosen and transfer.checkShared(tree._program, chosen)
  if problem then error(problem, 2) end
  life.wish(agent, "tree", tree)
end

---The string that each of the agent's string variables last gave an expression.
---@param agent bt.AgentState
---@return table<integer, string>
function agents.texts(agent)
  local texts = {}
  for index in pairs(agent[PROGRAM].locals or {}) do
    texts[index] = type(agent[LOCALS][index]) == "string" and agent[LOCALS][index] or nil
  end
  return texts
end

---@param agent bt.AgentState
---@return string
function Agent.explain(agent)
  check(agent, "explain")
  if agent[STATE] == life.DESTROYED then return "Nothing runs: the agent has been destroyed." end
  return core.explain(agent[HANDLE], agents.texts(agent))
end

---@param agent bt.AgentState
---@return bt.NodeView[]
function Agent.inspect(agent)
  check(agent, "inspect")
  local program, views = agent[PROGRAM], {}
  local statuses = agent[STATE] ~= life.DESTROYED and core.statuses(agent[HANDLE]) or {}
  program.nodes = program.nodes or core.nodes(program.plan)
  for index, node in ipairs(program.nodes) do
    views[index] = { kind = node.kind, text = node.text, depth = node.depth, status = statuses[index] }
  end
  return views
end

---@param agent bt.AgentState
---@return bt.Save
function Agent.save(agent)
  check(agent, "save")
  checkIdle(agent, "save")
  local saved, problem = save.save(agent)
  return saved or error(problem, 2)
end

---@param agent bt.AgentState
---@param saved bt.Save
function Agent.restore(agent, saved)
  check(agent, "restore")
  checkIdle(agent, "restore")
  local problem = save.restore(agent, saved)
  if problem then error(problem, 2) end
end

local OPTIONS = { blackboard = "table", shared = "table", seed = "number", name = "string" }

---@param program bt.Program
---@param options bt.SpawnOptions
---@return string? problem
local function checkOptions(program, options)
  local problem = misuse.options(options, OPTIONS, "tree:spawn()") or blackboard.checkOption(options)
  if problem then return problem end
  if options.seed ~= options.seed then return misuse.expected("the option `seed`", "a number", options.seed) end
  local sharedTypes = blackboard.typesOf(options.shared or program.board) or {}
  for name, value in pairs(options.blackboard or {}) do
    local kind = program.types[name]
    if not kind and sharedTypes[name] then
      return ("`%s` is shared, so one agent cannot start with a value of its own; set it on the shared blackboard"):format(
        name
      )
    end
    if not kind then
      return ("there is no variable `%s`%s"):format(tostring(name), misuse.suggest(name, program.types))
    end
    if not variables.fits(kind, value) then return variables.mismatch(name, kind, value) end
  end
  return options.shared and transfer.checkShared(program, options.shared)
end

local NO_OPTIONS = {}

---@param tree bt.TreeState
---@param owner any
---@param options bt.SpawnOptions?
---@return bt.AgentState? agent
---@return string? problem
function agents.spawn(tree, owner, options)
  local program = tree._program
  local problem = options ~= nil and checkOptions(program, options)
  if problem then return nil, problem end
  options = options or NO_OPTIONS
  local handle = core.spawn(program.plan, options.seed or tree._spawned)
  tree._spawned = tree._spawned + 1
  -- As `fields.lua` lays out. With a literal `false` in it, LuaJIT would make this table twice as large.
  local step, unset, keep, board = program.step, false, core.raw.keep(handle, #program.own)
  local agent = { step, handle, owner, board, unset, program, keep, unset, unset, owner = owner, blackboard = board }
  if options.name then agent.name = options.name end
  transfer.seat(agent, program, options.shared)
  for name, value in pairs(options.blackboard or NO_OPTIONS) do
    rawset(agent[BLACKBOARD], name, value)
  end
  setmetatable(agent, meta)
  return agent
end

return agents
