-- The side panel: one agent's tree, its blackboard, and its reasons.
local Paint = require("view.paint")
local Units = require("view.units")
local World = require("game.world")

local graphics, colors = love.graphics, Paint.colors

local Inspector = { WIDTH = 400 }

local LEFT, RIGHT, ROW, INDENT = 20, Inspector.WIDTH - 20, 16, 13
local STATUS_COLORS = {
  running = colors.Worker,
  success = colors.Guard,
  failure = colors.Raider,
  interrupted = colors.soft,
}

---@class harvest.Node
---@field kind string
---@field text string
---@field depth integer
---@field status string?

---@param title string
---@param y number
---@return number y below it
local function drawHeading(title, y)
  local right = Paint.text(title, LEFT, y + 10, colors.dim, "small")
  Paint.use(colors.rule)
  graphics.rectangle("fill", right + 8, y + 16, RIGHT - right - 8, 1)
  return y + 29
end

---@param unit harvest.Unit
---@param agent table
---@return number y below it
local function drawHeader(unit, agent)
  Paint.use(colors.card)
  graphics.rectangle("fill", LEFT, 16, 44, 44, 9)
  Units.drawPortrait(unit, LEFT + 21, 39)
  Paint.text(unit.name, LEFT + 56, 18, colors.text, "title")
  local running = table.concat(agent:running(), ", ")
  Paint.text(running == "" and "No action" or running, LEFT + 56, 42, colors.Worker)
  return 60
end

---@param nodes harvest.Node[]
---@param top number
---@param status string? draw only the lines to nodes with this status
local function drawBranches(nodes, top, status)
  local lastAtDepth = {}
  for index, node in ipairs(nodes) do
    local x, y = LEFT + 6 + (node.depth - nodes[1].depth) * INDENT, top + (index - 0.5) * ROW
    local parentY = lastAtDepth[node.depth - 1]
    lastAtDepth[node.depth] = y
    if parentY and (not status or node.status == status) then
      graphics.rectangle("fill", x - INDENT - 1, parentY, 2, y - parentY + 1)
      graphics.rectangle("fill", x - INDENT, y - 1, INDENT, 2)
    end
  end
end

---@param node harvest.Node
---@param x number
---@param y number
local function drawNode(node, x, y)
  local isRunning, isAction = node.status == "running", node.kind == "Action"
  local color = STATUS_COLORS[node.status] or colors.rule
  local textColor = isRunning and colors.text or node.status and colors.soft or colors.dim
  if isRunning then
    Paint.use(color, isAction and 0.26 or 0.08)
    graphics.rectangle("fill", x + 8, y + 0.5, RIGHT - x - 8, ROW - 1, 4)
    Paint.spot(x, y + ROW / 2, 13, color, 0.5)
  end
  Paint.use(color)
  Paint.regular("fill", x, y + ROW / 2, isAction and 5.5 or 4, isAction and 4 or 16)
  local right = Paint.text(node.kind, x + 13, y + 1, isRunning and color or colors.dim) + 7
  Paint.text(Paint.fit(node.text, RIGHT - right - 4), right, y + 1, textColor)
end

---@param nodes harvest.Node[]
---@param top number
---@return number y below it
local function drawTree(nodes, top)
  Paint.use(colors.rule, 0.7)
  drawBranches(nodes, top)
  Paint.use(STATUS_COLORS.running)
  drawBranches(nodes, top, "running")
  for index, node in ipairs(nodes) do
    drawNode(node, LEFT + 6 + (node.depth - nodes[1].depth) * INDENT, top + (index - 1) * ROW)
  end
  return top + #nodes * ROW
end

---@param value any
---@return string
---@return harvest.Color
local function describe(value)
  if type(value) == "number" then return ("%.1f"):format(value), colors.mineral end
  if type(value) == "table" then return value.name or ("%.0f, %.0f"):format(value.x, value.y), colors.text end
  return tostring(value), value and colors.Guard or colors.dim
end

---@param blackboard table
---@param top number
---@return number y below it
local function drawBlackboard(blackboard, top)
  local entries = {}
  for name, value in pairs(blackboard) do
    entries[#entries + 1] = { name = name, value = value }
  end
  table.sort(entries, function(a, b) return a.name < b.name end)
  local rows, width = math.ceil(#entries / 2), (RIGHT - LEFT - 24) / 2
  for index, entry in ipairs(entries) do
    local x, y = index <= rows and LEFT or RIGHT - width, top + (index - 1) % rows * ROW
    local text, color = describe(entry.value)
    local textWidth = Paint.fonts.body:getWidth(text)
    Paint.text(Paint.fit(entry.name, width - textWidth - 6), x, y, colors.soft)
    Paint.text(text, x + width - textWidth, y, color)
  end
  return top + rows * ROW
end

---@param explanation string
---@param y number
---@return number y below it
local function drawExplanation(explanation, y)
  for reason in explanation:gmatch("[^\n]+") do
    -- The tree above already shows where each node is.
    local text = reason:gsub(" %([^()]*:%d+%)$", ""):gsub("^ +", "")
    local isRunning = text:find("^Running") ~= nil
    if reason:find("^%S") then
      Paint.use(STATUS_COLORS[isRunning and "running" or "failure"])
      Paint.regular("fill", LEFT + 6, y + ROW / 2, 3, 16)
    end
    for _, line in ipairs(select(2, Paint.fonts.body:getWrap(text, RIGHT - LEFT - 19))) do
      Paint.text(line, LEFT + 19, y + 1, isRunning and colors.text or colors.soft)
      y = y + ROW
    end
  end
  return y
end

---Draws the panel with its corner at the origin.
---@param unit harvest.Unit?
---@param agent table?
---@param scroll number
---@return number overflow how far it can be scrolled
function Inspector.draw(unit, agent, scroll)
  Paint.use(colors.panel)
  graphics.rectangle("fill", 0, 0, Inspector.WIDTH, World.HEIGHT)
  Paint.use(colors.rule)
  graphics.rectangle("fill", 0, 0, 1, World.HEIGHT)
  if not unit or not agent then
    Paint.text("Click a unit to see what it is thinking.", LEFT, 24, colors.soft)
    return 0
  end
  graphics.push()
  graphics.translate(0, -scroll)
  local y = drawHeader(unit, agent)
  y = drawTree(agent:inspect(), drawHeading("TREE", y))
  y = drawBlackboard(agent.blackboard, drawHeading("BLACKBOARD", y))
  y = drawExplanation(agent:explain(), drawHeading("WHY", y))
  graphics.pop()
  local share = World.HEIGHT / (y + 8)
  if share < 1 then
    Paint.use(colors.rule)
    graphics.rectangle("fill", Inspector.WIDTH - 7, scroll * share, 4, World.HEIGHT * share, 2)
  end
  return math.max(0, y + 8 - World.HEIGHT)
end

return Inspector
