-- Draws workers, guards and raiders. Each look is baked once, as there may be thousands.
local Paint = require("view.paint")

local graphics, colors = love.graphics, Paint.colors

local Units = {}

local SIZE, ZOOM = 48, 2 -- baked larger than shown, for smooth edges
local CROWD = 80

---Fills a shape that faces right, from its upper half; the lower half is in shade.
---@param color harvest.Color
---@param half number[]
local function hull(color, half)
  Paint.use(color)
  graphics.polygon("fill", half)
  graphics.scale(1, -1)
  Paint.use(Paint.mix(color, colors.heather, 0.28))
  graphics.polygon("fill", half)
  graphics.scale(1, -1)
end

local function worker()
  hull(colors.night, { -9, 0, -9, -8.5, 6, -8.5, 6, 0 })
  hull(colors.dust, { -8, 0, -8, -7.5, 5, -7.5, 5, 0 })
  hull(colors.text, { 7, 0, 7, -2.8, 14, 0 })
  hull(colors.Worker, { -9.5, 0, -9.5, -4, -7.5, -6, 5, -6, 9, -3, 9, 0 })
  Paint.use(colors.panel)
  graphics.rectangle("fill", 2, -3.5, 3.5, 7, 1.5)
  Paint.use(colors.panel, 0.45)
  graphics.rectangle("fill", -7.5, -3.5, 7, 7, 1)
end

---@type table<string, fun()>
local looks = {
  Worker = worker,
  Laden = function()
    Paint.spot(-10, 0, 14, colors.mineral, 0.6)
    worker()
    Paint.crystal(-5, 0, 14, -math.pi / 2 - 0.35)
    Paint.crystal(-5, 0, 12, -math.pi / 2 + 0.45)
  end,
  Guard = function()
    hull(colors.night, { -13, 0, -13, -12, 9, -12, 9, 0 })
    hull(colors.steel, { -12, 0, -12, -11, 8, -11, 8, 0 })
    hull(colors.Guard, { -13, 0, -13, -5, -9, -9, 6, -9, 12, -4, 12, 0 })
    Paint.use(colors.panel)
    graphics.circle("fill", -1, 0, 6.5)
    hull(colors.text, { 0, 0, 0, -1.8, 20, -1.8, 20, 0 })
    Paint.use(colors.text)
    graphics.circle("fill", -1, 0, 4)
  end,
  Raider = function()
    hull(colors.Worker, { -19, 0, -8, -3.5, -8, 0 })
    hull(Paint.mix(colors.Raider, colors.night, 0.35), { -4, 0, -15, -14, 5, -10, 8, 0 })
    hull(colors.Raider, { -10, 0, -6, -7, 18, 0 })
    hull(colors.text, { 0, 0, 2, -2.2, 8, 0 })
  end,
}

local sprites = {}
for name, look in pairs(looks) do
  sprites[name] = Paint.bake(SIZE * ZOOM, SIZE * ZOOM, function()
    graphics.scale(ZOOM)
    graphics.translate(SIZE / 2, SIZE / 2)
    look()
  end)
end

---@param unit harvest.Unit
---@return string
local function lookOf(unit) return unit.kind == "Worker" and unit.cargo > 0 and "Laden" or unit.kind end

---@param look string
---@param x number
---@param y number
---@param heading number
---@param scale number
local function stamp(look, x, y, heading, scale)
  graphics.draw(sprites[look], x, y, heading, scale / ZOOM, scale / ZOOM, SIZE * ZOOM / 2, SIZE * ZOOM / 2)
end

---@param unit harvest.Unit
---@param time number
local function drawSparks(unit, time)
  local x, y = unit.x + math.cos(unit.heading) * 16, unit.y + math.sin(unit.heading) * 16
  Paint.spot(x, y, 13 + 4 * math.sin(time * 31 + unit.id), colors.text, 0.75)
  for spark = 1, 3 do
    local life = time * 2.5 + spark / 3 + unit.id * 0.37
    local angle, reach = math.floor(life) * 2.4 + spark * 2, life % 1 * 15
    Paint.spot(x + math.cos(angle) * reach, y + math.sin(angle) * reach, 3, colors.Worker, 1.5 - life % 1)
  end
end

---@param unit harvest.Unit
local function drawMarks(unit)
  if unit.health < unit.maxHealth then
    Paint.use(colors.night, 0.8)
    graphics.rectangle("fill", unit.x - 13, unit.y + 17, 26, 5, 2)
    Paint.use(colors[unit.kind])
    graphics.rectangle("fill", unit.x - 12, unit.y + 18, 24 * math.max(0, unit.health) / unit.maxHealth, 3)
  end
  if unit.isFleeing then
    Paint.use(colors.text)
    graphics.circle("fill", unit.x + 8, unit.y - 17, 6.5)
    Paint.use(colors.Raider)
    graphics.rectangle("fill", unit.x + 7, unit.y - 21.5, 2, 5.5)
    graphics.rectangle("fill", unit.x + 7, unit.y - 14.5, 2, 2)
  end
end

---Goes through the units once for each texture, which lets LÖVE batch the drawing.
---@param units harvest.Unit[] of one kind
---@param time number
function Units.draw(units, time)
  -- In a crowd only some have shadows and sparks, which would otherwise hide the units.
  local sparseness = math.ceil(#units / CROWD)
  for _, unit in ipairs(units) do
    if unit.id % sparseness == 0 then Paint.spot(unit.x + 2, unit.y + 4, 21, colors.night, 0.75) end
    if unit.kind ~= "Worker" then Paint.spot(unit.x, unit.y, 46, colors[unit.kind], 0.2) end
  end
  graphics.setBlendMode("alpha", "premultiplied")
  for look in pairs(looks) do
    for _, unit in ipairs(units) do
      if lookOf(unit) == look then
        local opacity = unit.isHidden and 0.55 or 1
        graphics.setColor(opacity, opacity, opacity, opacity)
        stamp(look, unit.x, unit.y, unit.heading, 1)
      end
    end
  end
  graphics.setBlendMode("alpha")
  for _, unit in ipairs(units) do
    if unit.isGathering and unit.id % sparseness == 0 then drawSparks(unit, time) end
  end
  for _, unit in ipairs(units) do
    drawMarks(unit)
  end
end

---@param unit harvest.Unit
---@param x number
---@param y number
function Units.drawPortrait(unit, x, y)
  graphics.setBlendMode("alpha", "premultiplied")
  graphics.setColor(1, 1, 1)
  stamp(lookOf(unit), x, y, -math.pi / 4, 1.15)
  graphics.setBlendMode("alpha")
end

return Units
