-- Makes an agent into the one that a save describes. All of the save is checked before anything changes.
local actions = require("behavior_tree.load.actions")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local methods = require("behavior_tree.persist.methods")
local misuse = require("behavior_tree.misuse")
local reload = require("behavior_tree.persist.reload")
local save = require("behavior_tree.persist.save")
local storage = require("behavior_tree.storage")
local transfer = require("behavior_tree.persist.transfer")
local variables = require("behavior_tree.variables")

local OWNER, BLACKBOARD, PROGRAM = layout.OWNER, layout.BLACKBOARD, layout.PROGRAM

local VERSION = save.VERSION
local DAMAGED = "the save is damaged: "

local FIELDS =
  { template = "string", shape = "string", progress = "string", variables = "table", private = "table", runs = "table" }

---@param saved any
---@param program bt.Program
---@return string? problem
local function checkHeading(saved, program)
  if type(saved) ~= "table" then return misuse.expected("a save", "a table from agent:save()", saved) end
  local version = saved.version
  if type(version) == "number" and version > VERSION then
    return ("the save has format version %s, and this behavior_tree reads up to %d; update it"):format(version, VERSION)
  end
  if version ~= VERSION then
    return "this is not a save from agent:save(), or it is damaged: it has no format version"
  end
  for field, kind in pairs(FIELDS) do
    if type(saved[field]) ~= kind then
      return DAMAGED .. misuse.expected("`" .. field .. "`", "a " .. kind, saved[field])
    end
  end
  if not inbox.isSave(saved.events) then return DAMAGED .. "its `events` are not a list of events" end
  if saved.template ~= program.name then
    return ("the save is of `%s`, but the agent runs `%s`; call agent:setTree() first"):format(
      saved.template,
      program.name
    )
  end
end

---@param saved bt.Save
---@param fit bt.Transfer
---@return table<integer, { value: any }>? values by the variable that gets each
---@return string? problem
local function readVariables(saved, fit)
  local values, known = {}, {}
  for _, old in ipairs(fit.variables) do
    local value = saved.variables[old.name]
    if old.private then value = saved.private[old.name .. "@" .. old.from] end
    if not variables.fits(old.type, value) then return nil, DAMAGED .. variables.mismatch(old, value) end
    if old.to then values[old.to] = { value = value } end
    known[old.name] = true
  end
  for name in pairs(saved.variables) do
    if not known[name] then return nil, DAMAGED .. ("its tree had no variable `%s`"):format(tostring(name)) end
  end
  return values
end

---@param agent bt.AgentState
---@param program bt.Program
---@param saved bt.SavedRun[]
---@param names string[] the actions that the progress says are running
---@return bt.PlacedRun[]? runs
local function readRuns(agent, program, saved, names)
  local runs, offered = {}, program.options.actions or {}
  if #saved ~= #names then return nil end
  for index, name in ipairs(names) do
    local run = saved[index]
    if type(run) ~= "table" or run.action ~= name or type(run.params) ~= "table" or type(run.fields) ~= "table" then
      return nil
    end
    -- An action that the game no longer has is in no tree either, and has no Exit to call.
    runs[index] = { run = false, methods = false }
    if offered[name] ~= nil and not actions.check(name, offered[name]) then
      local copy, meta = compat.copy(run.fields), actions.metatable(offered[name])
      copy.agent, copy.blackboard, copy.params = agent, agent[BLACKBOARD], compat.copy(run.params)
      runs[index] = { run = setmetatable(copy, meta), methods = meta.__index }
    end
  end
  return runs
end

---Gives the agent those of the save's own variables that its tree no longer has, for the Exits of its next tick.
---@param agent bt.AgentState
---@param saved bt.Save
local function keepRemovedVariables(agent, saved)
  local removed = {}
  for name, value in pairs(saved.variables) do
    if not agent[PROGRAM].types[name] then
      removed[name] = true
      rawset(agent[BLACKBOARD], name, value)
    end
  end
  if not next(removed) then return end
  storage.keepAsStale(agent, removed)
  reload.dropStaleAfterNextTick(agent)
end

---@param agent bt.AgentState
---@param saved any
---@return string? problem
return function(agent, saved)
  local before = agent[PROGRAM]
  local program = before.tree._program
  local problem = checkHeading(saved, program)
  if problem then return problem end
  local fit = transfer.from(program, saved.shape)
  local restored, ids, names, nodes
  if fit then
    restored, ids, names, nodes = core.restore(fit.native, saved.progress)
  end
  if not (fit and restored) then return DAMAGED .. "its `shape` or `progress` has been changed" end
  local values, mismatch = readVariables(saved, fit)
  if not values then return mismatch end
  local runs = readRuns(agent, program, saved.runs, names)
  if not runs then return DAMAGED .. "its `runs` are not those of its `progress`" end

  local function install()
    transfer.placeRuns(agent, program, ids, nodes, runs)
    storage.dropStale(agent)
    storage.attach(agent, program, storage.chosenBoard(agent))
    storage.drop(agent, before.types)
    for index, kept in pairs(values) do
      local holder, key = storage.locate(agent, program.variables[index])
      if variables.accepts(program.variables[index], kept.value) then rawset(holder, key, kept.value) end
    end
    inbox.restore(agent, saved.events)
    if #runs > 0 then keepRemovedVariables(agent, saved) end
  end
  local function callRestore(index)
    local run = runs[index].run
    if run and run.Restore then run:Restore(agent[OWNER], saved.runs[index].data) end
  end
  local function confirm() return methods.callEach(agent, names, callRestore) end
  methods.conclude(agent, transfer.replace(agent, restored, install, confirm))
end
