-- An agent as a table of plain values, and back. `docs/saves.md` has the format, which every release must read.
local actions = require("behavior_tree.actions")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local coroutines = require("behavior_tree.coroutine")
local fields = require("behavior_tree.fields")
local life = require("behavior_tree.life")
local misuse = require("behavior_tree.misuse")
local transfer = require("behavior_tree.transfer")
local variables = require("behavior_tree.variables")

local STATE, HANDLE, OWNER = fields.STATE, fields.HANDLE, fields.OWNER
local BLACKBOARD, LOCALS, PROGRAM = fields.BLACKBOARD, fields.LOCALS, fields.PROGRAM

local save = {}

local VERSION = 1
local DAMAGED = "the save is damaged: "

---@class bt.SavedRun
---@field action string
---@field params table
---@field fields table what the action has put on `self`
---@field data any what its Save returned

---Keeps the agent busy while its Save or Restore methods run.
---@param agent bt.AgentState
---@param body function
---@return boolean ok
---@return any problem
local function hold(agent, body)
  agent[STATE] = life.ACTING
  local ok, problem = xpcall(body, life.withTraceback)
  if agent[STATE] == life.ACTING then agent[STATE] = agent[PROGRAM].step end
  return ok, problem
end
life.holders[hold] = true

---Does what those methods wished for, and raises what one of them raised.
---@param agent bt.AgentState
---@param ok boolean
---@param problem any
---@param action string?
local function release(agent, ok, problem, action)
  if life.busyWith(agent) then life.stop(agent) end
  if ok then return end
  error(type(problem) == "string" and ("in action `%s`: %s"):format(tostring(action), problem) or problem, 0)
end

---@param run table|false
---@param action string
---@param owner any
---@return bt.SavedRun
local function saveRun(run, action, owner)
  if not run then return { action = action, params = {}, fields = {} } end
  -- A coroutine starts over, so it gets nothing of what it had done.
  local copy = run[coroutines.THREAD] == nil and compat.copy(run) or {}
  copy.agent, copy.blackboard, copy.params = nil, nil, nil
  local saved =
    { action = action, params = type(run.params) == "table" and compat.copy(run.params) or {}, fields = copy }
  if run.Save then saved.data = run:Save(owner) end
  return saved
end

---@param agent bt.AgentState
---@return bt.Save? saved
---@return string? problem
function save.save(agent)
  local program, own, private = agent[PROGRAM], {}, {}
  for _, variable in ipairs(program.variables) do
    if variable.home == "own" then
      local value = rawget(agent[BLACKBOARD], variable.name)
      if not variables.fits(variable.type, value) then
        return nil, variables.mismatch(variable.name, variable.type, value)
      end
      own[variable.name] = value
    elseif variable.home == "private" then
      private[variable.name .. "@" .. variable.index] = agent[LOCALS][variable.index]
    end
  end
  local progress, slots, names = core.save(agent[HANDLE])
  local runs = {}
  local ok, problem = hold(agent, function()
    for index, slot in ipairs(slots) do
      runs[index] = saveRun(agent[slot], names[index], agent[OWNER])
    end
  end)
  release(agent, ok, problem, names[#runs + 1])
  local shape = transfer.shape(program)
  return {
    version = VERSION,
    template = program.name,
    shape = shape,
    progress = progress,
    variables = own,
    private = private,
    runs = runs,
  }
end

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
    if not variables.fits(old.type, value) then return nil, DAMAGED .. variables.mismatch(old.name, old.type, value) end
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
---@return (table|false)[]? runs
local function readRuns(agent, program, saved, names)
  local runs, offered = {}, program.options.actions or {}
  if #saved ~= #names then return nil end
  for index, name in ipairs(names) do
    local run = saved[index]
    if type(run) ~= "table" or run.action ~= name or type(run.params) ~= "table" or type(run.fields) ~= "table" then
      return nil
    end
    -- An action that the game no longer has is in no tree either, and has no Exit to call.
    runs[index] = false
    if offered[name] ~= nil and not actions.check(name, offered[name]) then
      local copy = compat.copy(run.fields)
      copy.agent, copy.blackboard, copy.params = agent, agent[BLACKBOARD], compat.copy(run.params)
      runs[index] = setmetatable(copy, actions.behavior(name, offered[name]))
    end
  end
  return runs
end

---Notes the Lua side of an agent, and gives a function that puts it back.
---@param agent bt.AgentState
---@return function
local function remember(agent)
  local board, held = agent[BLACKBOARD], compat.copy(agent)
  local values, meta = compat.copy(board), getmetatable(board)
  return function()
    held[STATE] = life.busyWith(agent) and agent[STATE] or held[STATE]
    for holder, before in pairs({ [agent] = held, [board] = values }) do
      for key in next, holder do
        rawset(holder, key, nil)
      end
      for key, value in next, before do
        rawset(holder, key, value)
      end
    end
    setmetatable(board, meta)
  end
end

---@param agent bt.AgentState
---@param runs (table|false)[]
---@param saved bt.SavedRun[]
---@return boolean ok
---@return any problem
---@return string? action the one that raised it
local function callRestores(agent, runs, saved)
  local action
  local ok, problem = hold(agent, function()
    for index, run in ipairs(runs) do
      action = saved[index].action
      if run and run.Restore then run:Restore(agent[OWNER], saved[index].data) end
    end
  end)
  return ok, problem, action
end

---@param runs (table|false)[]
---@return boolean
local function anyRestores(runs)
  for _, run in ipairs(runs) do
    if run and run.Restore then return true end
  end
  return false
end

---@param agent bt.AgentState
---@param saved any
---@return string? problem
function save.restore(agent, saved)
  local before = agent[PROGRAM]
  local program = before.tree._program
  local problem = checkHeading(saved, program)
  if problem then return problem end
  local fit = transfer.from(program, saved.shape)
  local restored, slots, names
  if fit then
    restored, slots, names = core.restore(fit.moving, saved.progress)
  end
  if not (fit and restored) then return DAMAGED .. "its `shape` or `progress` has been changed" end
  local values, mismatch = readVariables(saved, fit)
  if not values then return mismatch end
  local runs = readRuns(agent, program, saved.runs, names)
  if not runs then return DAMAGED .. "its `runs` are not those of its `progress`" end

  local undo = anyRestores(runs) and remember(agent)
  core.swap(agent[HANDLE], restored)
  transfer.placeRuns(agent, slots, runs)
  transfer.seat(agent, program, transfer.chosen(agent))
  transfer.drop(agent, before.types)
  for index, kept in pairs(values) do
    local holder, key = variables.place(agent, program.variables[index])
    rawset(holder, key, kept.value)
  end
  agent[STATE] = program.step
  if undo then
    local ok, raised, action = callRestores(agent, runs, saved.runs)
    if not ok then
      core.swap(agent[HANDLE], restored)
      undo()
    end
    release(agent, ok, raised, action)
  end
  core.discard(restored)
end

return save
