-- What is written over the field: the figures, the keys and any message.
local Paint = require("view.paint")
local World = require("game.world")
local utf8 = require("utf8")

local graphics, colors = love.graphics, Paint.colors

local Hud = {}

local MARGIN, CELL, ROW, MOST_ROWS = 16, 8, 16, 15
local CHARACTER = "[^\128-\191][\128-\191]*"
local KEYS = {
  { "A", "+100 workers" },
  { "D", "-100" },
  { "Up/Down", "speed" },
  { "Space", "pause" },
  { "R", "raid" },
  { "T", "think" },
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

---Goes under the figures.
---@param now string
---@param before string
function Hud.drawComparison(now, before)
  local left, top, font = MARGIN + 68, MARGIN + 62, Paint.fonts.body
  Paint.card(MARGIN, top, math.max(428, 80 + font:getWidth(now), 80 + font:getWidth(before)), 50)
  Paint.text("NOW", MARGIN + 14, top + 10, colors.soft, "small")
  Paint.text(now, left, top + 8, colors.text)
  Paint.text("BEFORE", MARGIN + 14, top + 29, colors.soft, "small")
  Paint.text(before, left, top + 27, colors.soft)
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

---Quoted source goes on a grid, so that carets stand under what they point at.
---@param line string
---@param x number
---@param y number
local function printOnGrid(line, x, y)
  local font = Paint.fonts.body
  for character in line:gmatch(CHARACTER) do
    if x > World.WIDTH - 2 * MARGIN - CELL then return end
    Paint.text(character, x + (CELL - font:getWidth(character)) / 2, y, colors.soft)
    x = x + CELL
  end
end

---@param title string
---@param message string
function Hud.drawProblem(title, message)
  local left, width, rows = 2 * MARGIN, World.WIDTH - 2 * MARGIN, {}
  -- LÖVE refuses text that is not UTF-8, and a script's error may hold any bytes.
  message = message:gsub(CHARACTER, function(character) return not utf8.len(character) and "?" end)
  for line in message:gmatch("[^\n]+") do
    local isQuote = line:find("^[ %d]+|") ~= nil
    for _, text in ipairs(isQuote and { line } or select(2, Paint.fonts.body:getWrap(line, width - left))) do
      if #rows < MOST_ROWS then rows[#rows + 1] = { text = text, isQuote = isQuote } end
    end
  end
  local top = World.HEIGHT - 98 - #rows * ROW
  Paint.card(MARGIN, top, width, 48 + #rows * ROW, colors.Raider)
  Paint.text(title, left, top + 12, colors.Raider)
  for index, row in ipairs(rows) do
    if row.isQuote then
      printOnGrid(row.text, left, top + 20 + index * ROW)
    else
      Paint.text(row.text, left, top + 20 + index * ROW, colors.text)
    end
  end
end

return Hud
