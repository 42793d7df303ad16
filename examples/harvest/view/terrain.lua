-- The ground, which never changes and so is drawn once.
local Motion = require("game.motion")
local Paint = require("view.paint")
local World = require("game.world")

local graphics, colors = love.graphics, Paint.colors
local generator = love.math.newRandomGenerator(11)

---@param low number
---@param high number
---@return number
local function random(low, high) return low + (high - low) * generator:random() end

---@return number x
---@return number y
local function anywhere() return random(0, World.WIDTH), random(0, World.HEIGHT) end

---Calls `visit` at points all along the way from the base to each patch.
---@param world harvest.World
---@param visit fun(x: number, y: number)
local function alongTracks(world, visit)
  local base = world.base
  for _, patch in ipairs(world.patches) do
    for share = 0, 1, 0.04 do
      visit(base.x + (patch.x - base.x) * share, base.y + (patch.y - base.y) * share)
    end
  end
end

---@param world harvest.World
---@param margin number
---@return number x
---@return number y somewhere that workers do not walk
local function offTheTracks(world, margin)
  local point, isClear = {}, false
  while not isClear do
    point.x, point.y = anywhere()
    isClear = Motion.distance(point, world.base) > 110 + margin
    alongTracks(world, function(x, y) isClear = isClear and Motion.distance(point, { x = x, y = y }) > 36 + margin end)
  end
  return point.x, point.y
end

---Large facets, tinted by noise, give the plain its relief.
local function drawPlain()
  local size, corners = 44, {}
  for row = -1, World.HEIGHT / size + 2 do
    corners[row] = {}
    for column = -1, World.WIDTH / size + 2 do
      corners[row][column] = { (column + random(-0.36, 0.36)) * size, (row + random(-0.36, 0.36)) * size }
    end
  end
  local function facet(a, b, c)
    local x, y = (a[1] + b[1] + c[1]) / 3, (a[2] + b[2] + c[2]) / 3
    local tint = love.math.noise(x / 520 + 3.1, y / 520 + 7.4) * 2 - 1
    local color = Paint.mix(colors.ground, tint > 0 and colors.moss or colors.heather, math.abs(tint) * 0.6)
    Paint.use(Paint.mix(color, colors.night, random(0, 0.12)))
    graphics.polygon("fill", a[1], a[2], b[1], b[2], c[1], c[2])
  end
  for row = 0, #corners do
    for column = 0, #corners[row] do
      local above, here = corners[row - 1], corners[row]
      facet(above[column - 1], above[column], here[column])
      facet(above[column - 1], here[column - 1], here[column])
    end
  end
end

---@param x number
---@param y number
---@param size number
local function drawRock(x, y, size)
  Paint.spot(x + size * 0.4, y + size * 0.5, size * 2, colors.night, 0.7)
  local sides, turn, rim = 6, random(0, 1), {}
  for corner = 1, sides do
    rim[corner] = Motion.around({ x = x, y = y }, turn + corner / sides * 2 * math.pi, size * random(0.75, 1.15))
  end
  for corner, from in ipairs(rim) do
    local to = rim[corner % sides + 1]
    local light = math.cos(turn + (corner + 0.5) / sides * 2 * math.pi + 2.3)
    Paint.use(Paint.mix(colors.rock, light > 0 and colors.steel or colors.night, math.abs(light) * 0.4))
    graphics.polygon("fill", x - size * 0.15, y - size * 0.25, from.x, from.y, to.x, to.y)
  end
end

---@param x number
---@param y number
local function drawTuft(x, y)
  local color = Paint.mix(colors.moss, colors.Guard, random(0.1, 0.35))
  for blade = -2, 2 do
    Paint.use(color, random(0.5, 0.9))
    local root = x + blade * 1.3
    graphics.polygon("fill", root - 1, y, root + 1, y, x + blade * 3.2, y - random(7, 12) + math.abs(blade) * 2)
  end
end

---@param world harvest.World
local function drawScenery(world)
  alongTracks(world, function(x, y) Paint.spot(x + random(-5, 5), y + random(-5, 5), 42, colors.dust, 0.045) end)
  for _ = 1, 500 do
    local x, y = anywhere()
    Paint.use(colors.dust, random(0.08, 0.3))
    graphics.circle("fill", x, y, random(0.5, 1.3))
  end
  for _ = 1, 20 do
    local x, y = offTheTracks(world, 20)
    for _ = 1, 4 do
      drawTuft(x + random(-24, 24), y + random(-16, 16))
    end
  end
  for _ = 1, 16 do
    local x, y = offTheTracks(world, 40)
    local size = random(8, 22)
    drawRock(x, y, size)
    drawRock(x + random(-1.5, 1.5) * size, y + size * 0.9, size * random(0.3, 0.5))
  end
  for _, patch in ipairs(world.patches) do
    for _ = 1, 9 do
      drawRock(patch.x + random(-22, 22), patch.y + random(-6, 16), random(5, 10))
    end
  end
end

local function darkenEdges()
  for angle = 0, 2 * math.pi, math.pi / 18 do
    local x, y = (0.5 + 0.72 * math.cos(angle)) * World.WIDTH, (0.5 + 0.72 * math.sin(angle)) * World.HEIGHT
    Paint.spot(x, y, 330, colors.night, 0.3)
  end
end

---@param world harvest.World
---@return table image
return function(world)
  return Paint.bake(World.WIDTH, World.HEIGHT, function()
    drawPlain()
    drawScenery(world)
    darkenEdges()
  end)
end
