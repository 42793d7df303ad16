-- Mining as a state machine: what the Harvest tree replaces, kept to check it against.
local actions = require("game.harvest")

---@class harvest.StateMachine
---@field worker harvest.Unit
---@field state string? the name of the action being carried out
local StateMachine = {}
StateMachine.__index = StateMachine

local GATHER_SECONDS = 3

---For each state, the one that it gives way to, if any.
---@type table<string, fun(worker: harvest.Unit): string?>
local transitions = {
  MoveToRes = function(worker)
    if worker.patch and worker.place == worker.patch and worker.patch.amount > 0 then return "GatherRes" end
  end,
  GatherRes = function(worker)
    if worker.patch.amount == 0 then return "MoveToRes" end
    if worker.gatherTime >= GATHER_SECONDS then return "RetriveRes" end
  end,
  RetriveRes = function() return "MoveToBase" end,
  MoveToBase = function(worker)
    if worker.place == worker.world.base then return "ReturnRes" end
  end,
  ReturnRes = function() return "MoveToRes" end,
}

---@param worker harvest.Unit
---@return harvest.StateMachine
function StateMachine.new(worker) return setmetatable({ worker = worker }, StateMachine) end

---@param method "Execute"|"Update"|"Exit"
---@param dt number?
function StateMachine:call(method, dt)
  local action = actions[self.state]
  if action and action[method] then action[method](action, self.worker, dt) end
end

---@param dt number
function StateMachine:tick(dt)
  local nextState = not self.state and "MoveToRes" or transitions[self.state](self.worker)
  if nextState then
    self:call("Exit")
    self.state = nextState
    self:call("Execute")
  end
  self:call("Update", dt)
end

return StateMachine
