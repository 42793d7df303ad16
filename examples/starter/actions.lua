-- What the trees can make a unit do. Each action may have Execute, Update and Exit.
local bt = require("loader")

---@class Unit
---@field x number
---@field y number
---@field post { x: number, y: number }
---@field color number[]

---@param unit Unit
---@param x number
---@param y number
---@param step number
---@return boolean hasArrived
local function moveTowards(unit, x, y, step)
  local distance = math.sqrt((x - unit.x) ^ 2 + (y - unit.y) ^ 2)
  local share = distance > step and step / distance or 1
  unit.x, unit.y = unit.x + (x - unit.x) * share, unit.y + (y - unit.y) * share
  return share == 1
end

---@type table<string, bt.ActionTable>
local actions = {}

actions.Chase = {
  description = "Runs after the mouse.",
  parameters = { speed = { type = "float", default = 100 } },
  Execute = function(_, unit) unit.color = { 0.95, 0.4, 0.3 } end,
  Update = function(self, unit, dt)
    local x, y = love.mouse.getPosition()
    moveTowards(unit, x, y, self.params.speed * dt)
  end,
}

actions.WalkToPost = {
  description = "Succeeds once the unit is back at its post.",
  parameters = { speed = { type = "float", default = 100 } },
  Execute = function(_, unit) unit.color = { 0.95, 0.8, 0.3 } end,
  Update = function(self, unit, dt)
    if moveTowards(unit, unit.post.x, unit.post.y, self.params.speed * dt) then return bt.SUCCESS end
  end,
}

actions.Rest = {
  description = "Stands still until something else matters more.",
  Execute = function(_, unit) unit.color = { 0.4, 0.8, 0.5 } end,
}

return actions
