-- An agent's public methods. `lua/types/behavior_tree.lua` documents them.
local activity = require("behavior_tree.tick.activity")
local blackboard = require("behavior_tree.blackboard")
local core = require("behavior_tree.core")
local explain = require("behavior_tree.explain")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")
local members = require("behavior_tree.crowd.member")
local misuse = require("behavior_tree.misuse")
local restore = require("behavior_tree.persist.restore")
local save = require("behavior_tree.persist.save")
local send = require("behavior_tree.events.send")
local storage = require("behavior_tree.storage")
local text = require("behavior_tree.persist.text.init")
local tick = require("behavior_tree.tick.init")
local variables = require("behavior_tree.variables")

local STATE, HANDLE, BLACKBOARD, PROGRAM = layout.STATE, layout.HANDLE, layout.BLACKBOARD, layout.PROGRAM
local DESTROYED = activity.DESTROYED

local agents = {}

local Agent = { tick = tick }
local meta = { __index = Agent }

---Every tree that has been loaded.
---@type table<any, true>
agents.trees = setmetatable({}, { __mode = "k" })

---@param agent any
---@param call string
local function check(agent, call)
  if not layout.isAgent(agent) then error(misuse.notSelf("agent:" .. call .. "()", agent), 3) end
end

---@param agent bt.AgentState
---@param call string
local function checkIdle(agent, call)
  lifecycle.finish(agent)
  if agent[STATE] == DESTROYED then error(("agent:%s() was called on a destroyed agent"):format(call), 3) end
  if agent[STATE] then
    error(("agent:%s() cannot be called from one of the agent's own callbacks; call it between ticks"):format(call), 3)
  end
end

---@param agent bt.AgentState
---@return string[]
function Agent.running(agent)
  check(agent, "running")
  local names = {}
  if agent[STATE] == DESTROYED then return names end
  local runs, nodes = core.running(agent[HANDLE])
  for index, run in ipairs(runs) do
    names[#names + 1] = agent[layout.runSlot(run)] and agent[PROGRAM].actions[nodes[index]].behavior or nil
  end
  return names
end

---Anything else is ignored, since games pass these methods as handlers, which are called with arguments of their own.
---@param options any
---@return boolean
local function isForced(options) return type(options) == "table" and rawget(options, "force") == true end

---@param agent bt.AgentState
---@param options bt.StopOptions?
function Agent.reset(agent, options)
  check(agent, "reset")
  lifecycle.defer(agent, "reset", true, isForced(options))
end

---@param agent bt.AgentState
---@param options bt.StopOptions?
function Agent.destroy(agent, options)
  check(agent, "destroy")
  lifecycle.defer(agent, "destroy", true, isForced(options))
end

---@param agent bt.AgentState
---@param name string
---@param fields table<string, any>?
function Agent.send(agent, name, fields)
  check(agent, "send")
  local problem = send.send(agent, name, fields)
  if problem then error(problem, 2) end
end

---@param agent bt.AgentState
---@param tree bt.TreeState
function Agent.setTree(agent, tree)
  check(agent, "setTree")
  if not agents.trees[tree] then
    error(misuse.expected("the tree", "one from bt.loadTree or a folder's `trees`", tree), 2)
  end
  local chosen = storage.chosenBoard(agent)
  local problem = chosen and storage.checkShared(tree._program, chosen)
  if problem then error(problem, 2) end
  lifecycle.defer(agent, "tree", tree)
end

---@param agent bt.AgentState
---@return string
function Agent.explain(agent)
  check(agent, "explain")
  if agent[STATE] == DESTROYED then return "Nothing runs: the agent has been destroyed." end
  members.catchUp(agent)
  return core.explain(agent[HANDLE], explain.texts(agent), explain.waiting(agent))
end

---@param agent bt.AgentState
---@return bt.NodeView[]
function Agent.inspect(agent)
  check(agent, "inspect")
  members.catchUp(agent)
  local program, views = agent[PROGRAM], {}
  local decisions = agent[STATE] ~= DESTROYED and core.decisions(agent[HANDLE], explain.texts(agent)) or {}
  program.nodes = program.nodes or core.nodes(program.compiled)
  for index, node in ipairs(program.nodes) do
    local view = { kind = node.kind, text = node.text, depth = node.depth, file = node.file, line = node.line }
    local decision = decisions[index]
    if decision then
      view.status, view.reason = decision.status, decision.reason
    end
    views[index] = view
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
---@param options { object: function? }?
---@return string
function Agent.saveText(agent, options)
  check(agent, "saveText")
  checkIdle(agent, "saveText")
  local problem = misuse.options(options, text.OPTIONS, "agent:saveText()")
  if problem then error(problem, 2) end
  local actions = agent[PROGRAM].options.actions or {}
  local saved, unsaved = save.save(agent)
  local encoded, unwritten = text.encodeAgent(saved or error(unsaved, 2), options, actions)
  return encoded or error(unwritten, 2)
end

---@param agent bt.AgentState
---@param saved bt.Save|string
---@param options { object: function? }?
function Agent.restore(agent, saved, options)
  check(agent, "restore")
  if type(saved) == "string" then
    local problem = misuse.options(options, text.OPTIONS, "agent:restore()")
    if problem then error(problem, 2) end
    local decoded, unread = text.decode("agent", saved, options)
    saved = decoded or error(unread, 2)
  end
  -- This comes after decoding, in which the game's `object` may have done anything to the agent.
  checkIdle(agent, "restore")
  local problem = restore(agent, saved)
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
    local variable = program.schema.declared[name]
    if program.schema.constants[name] ~= nil then
      return ("`%s` is a constant, so all agents of a tree have one value; use the load option `constants`"):format(
        name
      )
    end
    if not variable and sharedTypes[name] then
      return ("`%s` is shared, so one agent cannot start with a value of its own; set it on the shared blackboard"):format(
        name
      )
    end
    if not variable then
      return ("there is no variable `%s`%s"):format(tostring(name), misuse.suggest(name, program.types))
    end
    if not variables.accepts(variable, value) then return variables.mismatch(variable, value) end
  end
  return options.shared and storage.checkShared(program, options.shared)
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
  core.raw.reportMemory()
  local handle = core.spawn(program.compiled, options.seed or tree._spawned)
  tree._spawned = tree._spawned + 1
  local anchor, board = core.raw.anchor(handle, #program.own)
  local agent = layout.newAgent(handle, owner, board, anchor)
  core.raw.noteTables(handle, #program.own, agent, owner, board)
  if options.name then agent.name = options.name end
  storage.attach(agent, program, options.shared)
  for name, value in pairs(options.blackboard or NO_OPTIONS) do
    rawset(agent[BLACKBOARD], name, value)
  end
  setmetatable(agent, meta)
  return agent
end

return agents
