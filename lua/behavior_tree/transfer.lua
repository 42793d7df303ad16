-- Gives an agent the variables of a program: at spawn, and when it moves to another tree or a reloaded one.
local blackboard = require("behavior_tree.blackboard")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local fields = require("behavior_tree.fields")
local variables = require("behavior_tree.variables")

local BLACKBOARD, LOCALS, PROGRAM = fields.BLACKBOARD, fields.LOCALS, fields.PROGRAM
local FIRST_RUN = fields.FIRST_RUN

local transfer = {}

---What the agents of one program and one shared blackboard have in common. It is their blackboards' metatable, and
---their locals unless each needs its own.
---@class bt.Seat
---@field [0] table the shared blackboard
---@field chosen boolean whether the game named that blackboard at spawn, so that it stays with the agent

---How the saves of one shape fit a program.
---@class bt.Transfer
---@field moving userdata
---@field variables { name: string, type: bt.Type, private: boolean, from: integer, to: integer? }[]

---Why the agents of a program cannot share a blackboard, if there is a reason.
---@param program bt.Program
---@param board table
---@return string? problem
function transfer.checkShared(program, board)
  local types = blackboard.typesOf(board) or {}
  for _, variable in ipairs(program.shared) do
    local has, needs = types[variable.name], variables.WANTED[variable.type]
    if variable.used and has ~= variable.type and (has or not variable.declared) then
      local found = has and "has it as " .. variables.WANTED[has] or "does not have it"
      return ("`%s` needs the shared variable `%s` as %s, but the agent's shared blackboard %s"):format(
        program.name,
        variable.name,
        needs,
        found
      )
    end
  end
end

---@param program bt.Program
---@param chosen table?
---@return bt.Seat
local function seatFor(program, chosen)
  local seat = program.seats[chosen or program]
  if seat then return seat end
  local board = chosen or program.board
  for _, variable in ipairs(program.shared) do
    if variable.declared and not blackboard.typesOf(board)[variable.name] then blackboard.declare(board, variable) end
  end
  seat = blackboard.metatable(program.types, board)
  seat[0], seat.chosen = board, chosen ~= nil
  program.seats[chosen or program] = seat
  return seat
end

---@param agent bt.AgentState
---@return table? board the shared blackboard that the game named at spawn
function transfer.chosen(agent) return agent[LOCALS].chosen and agent[LOCALS][0] or nil end

---Sets up the agent's variables for a program. Those that `kept` has with the same type keep their values.
---@param agent bt.AgentState
---@param program bt.Program
---@param chosen table?
---@param kept bt.Types?
function transfer.seat(agent, program, chosen, kept)
  local seat, board = seatFor(program, chosen), agent[BLACKBOARD]
  for _, variable in ipairs(program.own) do
    if not (kept and kept[variable.name] == variable.type) then rawset(board, variable.name, variable.initial) end
  end
  setmetatable(board, seat)
  local locals = program.locals and compat.copy(program.locals)
  if locals then
    locals[0], locals.chosen = seat[0], seat.chosen
  end
  agent[PROGRAM], agent[LOCALS] = program, locals or seat
end

---Takes from the blackboard what an earlier program declared and the agent's does not.
---@param agent bt.AgentState
---@param types bt.Types
function transfer.drop(agent, types)
  for name in pairs(types) do
    if not agent[PROGRAM].types[name] then rawset(agent[BLACKBOARD], name, nil) end
  end
end

---@param program bt.Program
---@return string
function transfer.shape(program)
  program.shape = program.shape or core.shape(program.plan)
  return program.shape
end

---@param program bt.Program
---@param shape string
---@return bt.Transfer? transfer nil if the shape is damaged
function transfer.from(program, shape)
  local found = program.transfers[shape]
  if found then return found end
  local moving, carried = core.transfer(program.plan, shape)
  found = moving and { moving = moving, variables = carried } or nil
  -- The table is weak, as a game may read saves of any number of shapes. The latest is worth keeping.
  program.transfers[shape], program.latestTransfer = found, found
  return found
end

---Replaces the agent's runs.
---@param agent bt.AgentState
---@param slots integer[]
---@param runs (table|false)[] one for each slot
function transfer.placeRuns(agent, slots, runs)
  local free = FIRST_RUN
  while agent[free] ~= nil do
    agent[free], free = false, free + 2
  end
  for index, slot in ipairs(slots) do
    agent[slot], agent[slot + 1] = runs[index], runs[index]
  end
end

return transfer
