-- What a reload and a restore share: fitting a saved agent to a program, and putting it in the place of a living one.
local activity = require("behavior_tree.tick.activity")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local lifecycle = require("behavior_tree.tick.lifecycle")

local STATE, HANDLE, BLACKBOARD = layout.STATE, layout.HANDLE, layout.BLACKBOARD

local unfinished = lifecycle.unfinished

local transfer = {}

---A variable of a save, and the one that takes its value.
---@class bt.Carried: bt.Typed
---@field ["private"] boolean
---@field from integer
---@field to integer?

---How the saves of one shape fit a program.
---@class bt.Transfer
---@field native userdata
---@field variables bt.Carried[]

---@param program bt.Program
---@return string
function transfer.shape(program)
  program.shape = program.shape or core.shape(program.compiled)
  return program.shape
end

---@param program bt.Program
---@param shape string
---@return bt.Transfer? transfer nil if the shape is damaged
function transfer.from(program, shape)
  local found = program.transfers[shape]
  if found then return found end
  local native, carried = core.transfer(program.compiled, shape)
  found = native and { native = native, variables = carried } or nil
  -- The table is weak, as a game may read saves of any number of shapes. The latest is worth keeping.
  program.transfers[shape], program.latestTransfer = found, found
  return found
end

---@class bt.PlacedRun
---@field run table|false false for an action that the game no longer has
---@field methods table|false the table that has its Update

---Replaces the agent's runs.
---@param agent bt.AgentState
---@param program bt.Program the one that it is about to have
---@param ids integer[] the core's number for each
---@param nodes integer[] the node of each, or 0 for one that only waits for its Exit
---@param runs bt.PlacedRun[]
function transfer.placeRuns(agent, program, ids, nodes, runs)
  for slot in layout.eachRunSlot(agent) do
    agent[slot] = false
  end
  for index, id in ipairs(ids) do
    local slot, run, action = layout.runSlot(id), runs[index].run, program.actions[nodes[index]]
    agent[slot], agent[slot + 1] = run, action and action.standIns or runs[index].methods
    -- The game may have given the action a default since the run began.
    if run and action and action.constants and type(run.params) == "table" then
      local params = getmetatable(run.params) and compat.copy(run.params) or run.params
      for name, value in next, action.constants do
        if params[name] == nil then params[name] = value end
      end
      run.params = params
    end
  end
end

---@param holder table
---@param before table
local function putBack(holder, before)
  for key in next, holder do
    if before[key] == nil then holder[key] = nil end
  end
  for key, value in next, before do
    rawset(holder, key, value)
  end
end

---Makes an agent into a restored one, wholly or not at all: if anything raises, even for lack of memory, the agent is
---left as it was.
---@param agent bt.AgentState
---@param restored userdata the Rust side
---@param install function changes the Lua side
---@param confirm (fun(): boolean, any)? is called once both have changed, and may yet give false and a problem
---@return boolean ok
---@return any problem
function transfer.replace(agent, restored, install, confirm)
  local board = agent[BLACKBOARD]
  local slots, values, meta = compat.copy(agent), compat.copy(board), getmetatable(board)
  ---@type bt.Activity
  local undoing = { deferred = false }
  function undoing.undo()
    slots[STATE] = undoing
    putBack(agent, slots)
    putBack(board, values)
    setmetatable(board, meta)
  end
  local ok, problem = pcall(install)
  if ok then
    ok, problem = pcall(core.swap, agent[HANDLE], restored)
  end
  if ok and confirm then
    local hasReturned
    hasReturned, ok, problem = pcall(confirm)
    if not hasReturned then
      ok, problem = false, ok
    end
    if not ok then core.swap(agent[HANDLE], restored) end
  end
  if not ok then
    -- Should there be no memory even for this, the agent's next use does it again.
    local doing = agent[STATE]
    undoing.deferred = activity.details(agent).deferred or false
    agent[STATE], unfinished[#unfinished + 1] = undoing, agent
    undoing.undo()
    lifecycle.takeUnfinished(agent)
    agent[STATE] = doing
  end
  pcall(core.discard, restored)
  return ok, problem
end

return transfer
