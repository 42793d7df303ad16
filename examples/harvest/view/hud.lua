-- What is written over the field: the figures, the keys and any message.
local Paint = require("view.paint")
local World = require("game.world")

local graphics, colors = love.graphics, Paint.colors

local Hud = {}

local MARGIN = 16
local KEYS = {
  { "A", "+100 workers" },
  { "D", "-100" },
  { "Up/Down", "speed" },
  { "Space", "pause" },
  { "R", "raid" },
  { "Tab", "next unit" },
  { "F5", "save" },
  { "F9", "load" },
}

---@param figures { [1]: string, [2]: string }[] each a caption and its value
function Hud.drawFigures(figures)
  local column = 96
  Paint.card(MARGIN, MARGIN, 44 + column * #figures, 56)
  Paint.crystal(MARGIN + 21, MARGIN + 42, 30, -0.1)
  Paint.crystal(MARGIN + 27, MARGIN + 43, 19, 0.5)
  for index, figure in ipairs(figures) do
    local x = MARGIN + 48 + (index - 1) * column
    Paint.text(figure[1], x, MARGIN + 9, colors.soft, "small")
    Paint.text(figure[2], x, MARGIN + 22, index == 1 and colors.mineral or colors.text, "figure")
  end
end

function Hud.drawKeys()
  local x, y = MARGIN, World.HEIGHT - MARGIN - 20
  for _, key in ipairs(KEYS) do
    local width = Paint.fonts.small:getWidth(key[1]) + 14
    Paint.use(colors.rule)
    graphics.rectangle("fill", x, y, width, 20, 4)
    Paint.text(key[1], x + 7, y + 4, colors.text, "small")
    x = Paint.text(key[2], x + width + 6, y + 3, colors.soft) + 18
  end
end

---@param text string
---@param color harvest.Color
function Hud.drawBadge(text, color)
  local width = Paint.fonts.body:getWidth(text) + 44
  local x = World.WIDTH - MARGIN - width
  Paint.card(x, MARGIN, width, 32, color)
  graphics.circle("fill", x + 17, MARGIN + 16, 4)
  Paint.text(text, x + 29, MARGIN + 9, colors.text)
end

---@param text string
---@param columns integer
---@return string[][] rows of characters
local function toGrid(text, columns)
  local rows = {}
  for line in text:gmatch("[^\n]+") do
    rows[#rows + 1] = {}
    for character in line:gmatch("[^\128-\191][\128-\191]*") do
      if #rows[#rows] == columns then rows[#rows + 1] = {} end
      table.insert(rows[#rows], require("utf8").len(character) and character or "?")
    end
  end
  return rows
end

---Shows a problem on a grid, since its carets must stand under what they point at.
---@param title string
---@param message string
function Hud.drawProblem(title, message)
  local cell, line, width = 7.5, 16, World.WIDTH - 2 * MARGIN
  local rows = toGrid(message, math.floor((width - 32) / cell))
  local shown = math.min(#rows, 14)
  local top = World.HEIGHT - 98 - shown * line
  Paint.card(MARGIN, top, width, 48 + shown * line, colors.Raider)
  Paint.text(title, MARGIN + 16, top + 12, colors.Raider)
  Paint.use(colors.text)
  for row = 1, shown do
    for column, character in ipairs(rows[row]) do
      local x = MARGIN + 16 + (column - 0.5) * cell - Paint.fonts.body:getWidth(character) / 2
      graphics.print(character, Paint.fonts.body, x, top + 20 + row * line)
    end
  end
end

return Hud
