-- Draws the base and the mineral patches.
local Paint = require("view.paint")

local graphics, colors = love.graphics, Paint.colors

local Places = {}

-- x, y, height and lean, from back to front. A patch loses the last ones first.
local SHARDS = {
  { 1, 2, 50, 0.05 },
  { -11, 3, 38, -0.38 },
  { 12, 5, 35, 0.46 },
  { -17, 10, 24, -0.85 },
  { 18, 12, 20, 0.95 },
  { -4, 13, 25, -0.14 },
  { 7, 15, 17, 0.35 },
}

---@param patch harvest.Patch
---@param time number
function Places.drawPatch(patch, time)
  if patch.amount == 0 then return end
  local fullness = patch.amount / patch.capacity
  local size = (0.6 + 0.45 * fullness) * math.min(1, patch.age / 0.6)
  graphics.setBlendMode("add")
  Paint.spot(patch.x, patch.y - 6, 135 * size, colors.deepMineral, 0.4 + 0.06 * math.sin(time * 1.7 + patch.id))
  Paint.spot(patch.x, patch.y - 10, 58 * size, colors.mineral, 0.3)
  graphics.setBlendMode("alpha")
  local mirror = patch.id % 2 * 2 - 1
  for index = 1, math.min(#SHARDS, math.ceil(fullness * 10)) do
    local x, y, height, lean = unpack(SHARDS[index])
    local variety = 1 + 0.15 * math.sin(patch.id * 5 + index * 2)
    Paint.crystal(patch.x + x * mirror * size, patch.y + y * size, height * size * variety, lean * mirror)
  end
end

---@param radius number
local function drawApron(radius)
  Paint.use(colors.night, 0.35)
  Paint.regular("fill", 0, 0, radius + 36, 8)
  Paint.use(colors.steel, 0.25)
  graphics.setLineWidth(1.5)
  Paint.regular("line", 0, 0, radius + 36, 8)
  Paint.spot(8, 12, radius * 1.7, colors.night, 1)
end

---One of the eight sides: a sloping wall with a window, or on every other side a door.
---@param side integer
---@param radius number
---@param lamp harvest.Color
local function drawSide(side, radius, lamp)
  local angle, slope = side * math.pi / 4, math.tan(math.pi / 8)
  local inner, outer = radius * 0.62, radius * 0.94
  local light = math.cos(angle + 2.3)
  graphics.push()
  graphics.rotate(angle)
  Paint.use(Paint.mix(colors.rock, colors.steel, 0.45 + 0.45 * light))
  graphics.polygon("fill", inner, -inner * slope, outer, -outer * slope, outer, outer * slope, inner, inner * slope)
  if side % 2 == 0 then
    Paint.use(Paint.mix(colors.rock, colors.text, 0.45 + 0.25 * light))
    graphics.rectangle("fill", inner + 4, -11, radius - inner, 22, 3)
    Paint.use(colors.panel)
    graphics.rectangle("fill", radius - 5, -8, 9, 16, 1)
    Paint.use(lamp)
    graphics.rectangle("fill", radius - 1, -6, 3, 12, 1)
    Paint.spot(radius + 8, 0, 30, lamp, 0.35)
  else
    Paint.use(colors.panel, 0.75)
    for vent = -1, 1 do
      graphics.rectangle("fill", inner + 5, vent * 7 - 1.5, 9, 3, 1)
    end
  end
  Paint.use(lamp, 0.9)
  graphics.circle("fill", (radius + 36) * math.cos(math.pi / 8), (radius + 36) * math.sin(math.pi / 8), 2)
  graphics.pop()
end

---@param base harvest.Place
---@param time number
---@param isAlarmed boolean
function Places.drawBase(base, time, isAlarmed)
  local radius, lamp = base.radius, colors.Worker
  graphics.push()
  graphics.translate(base.x, base.y)
  Paint.spot(0, 0, radius * 3.6, lamp, 0.13)
  drawApron(radius)
  for side = 1, 8 do
    drawSide(side, radius, lamp)
  end
  Paint.use(Paint.mix(colors.steel, colors.text, 0.55))
  Paint.regular("fill", 0, 0, radius * 0.68, 8)
  Paint.use(colors.panel)
  graphics.circle("fill", 0, 0, radius * 0.5)
  graphics.setLineWidth(3)
  Paint.use(isAlarmed and colors.Raider or lamp)
  for arc = 1, 3 do
    local start = time * 0.8 + arc * 2 * math.pi / 3
    graphics.arc("line", "open", 0, 0, radius * 0.4, start, start + 1.5, 16)
  end
  Paint.spot(0, 0, radius * 0.5, colors.mineral, 0.6)
  Paint.crystal(0, 11, 25, 0)
  if isAlarmed then
    local spread = time % 1.2 / 1.2
    graphics.setLineWidth(2)
    Paint.use(colors.Raider, 0.5 * (1 - spread))
    graphics.circle("line", 0, 0, radius + 10 + 70 * spread, 64)
  end
  graphics.pop()
end

return Places
