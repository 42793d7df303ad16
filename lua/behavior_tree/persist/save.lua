-- An agent as a table of plain values. `docs/saves.md` has the format, which every later release must read.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local coroutines = require("behavior_tree.coroutine")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local methods = require("behavior_tree.persist.methods")
local transfer = require("behavior_tree.persist.transfer")
local variables = require("behavior_tree.variables")

local HANDLE, OWNER = layout.HANDLE, layout.OWNER
local BLACKBOARD, LOCALS, PROGRAM = layout.BLACKBOARD, layout.LOCALS, layout.PROGRAM

local save = { VERSION = 1 }

---@class bt.SavedRun
---@field action string
---@field params table
---@field fields table what the action has put on `self`
---@field data any what its Save returned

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
  local progress, ids, names, isIdle = core.save(agent[HANDLE], program.compiled)
  for index, variable in ipairs(program.variables) do
    if variable.home == "own" then
      local value = rawget(agent[BLACKBOARD], variable.name)
      if not variables.accepts(variable, value) then return nil, variables.mismatch(variable, value) end
      own[variable.name] = value
    elseif variable.home == "private" and not isIdle[index] then
      private[variable.name .. "@" .. index] = agent[LOCALS][index]
    end
  end
  local events = inbox.save(agent)
  local runs = {}
  local function add(index) runs[index] = saveRun(agent[layout.runSlot(ids[index])], names[index], agent[OWNER]) end
  methods.conclude(agent, methods.callEach(agent, names, add))
  local shape = transfer.shape(program)
  return {
    version = save.VERSION,
    template = program.name,
    shape = shape,
    progress = progress,
    variables = own,
    private = private,
    runs = runs,
    events = events,
  }
end

return save
