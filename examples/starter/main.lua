-- A guard who chases the mouse. trees/Guard.xml decides, and actions.lua does the work.
local actions = require("actions")
local bt = require("loader")
local development = require("development")

local options = { actions = actions }
development.start(options)

local folder = bt.loadFolder("trees", options)

---@type Unit
local guard = { x = 400, y = 300, post = { x = 400, y = 300 }, color = { 1, 1, 1 } }
local agent = folder.trees.Guard:spawn(guard, { name = "Wren" })

---@param dt number
function love.update(dt)
  development.update(folder, dt)

  local x, y = love.mouse.getPosition()
  agent.blackboard.distance = math.sqrt((x - guard.x) ^ 2 + (y - guard.y) ^ 2)
  bt.tick(agent, dt)
end

function love.draw()
  love.graphics.clear(0.1, 0.12, 0.15)
  love.graphics.setColor(0.4, 0.45, 0.5)
  love.graphics.circle("line", guard.post.x, guard.post.y, 22)
  love.graphics.setColor(guard.color)
  love.graphics.circle("fill", guard.x, guard.y, 14)

  love.graphics.setColor(1, 1, 1)
  love.graphics.print("Bring the mouse near the guard.\n\n" .. agent:explain(), 12, 12)
  love.graphics.printf(development.status(), 12, 480, 776)
end
