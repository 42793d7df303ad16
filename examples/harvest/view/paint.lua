-- The colours, the fonts, and the few strokes that everything else is drawn with.
local graphics = love.graphics

local Paint = {}

---@alias harvest.Color number[]

---@param hex integer
---@return harvest.Color
local function rgb(hex)
  local red, green, blue = math.floor(hex / 0x10000), math.floor(hex / 0x100) % 256, hex % 256
  return { red / 255, green / 255, blue / 255 }
end

Paint.colors = {
  night = rgb(0x080c16),
  panel = rgb(0x0e1422),
  card = rgb(0x172033),
  rule = rgb(0x2b3852),
  dim = rgb(0x63728f),
  soft = rgb(0x9fadc7),
  text = rgb(0xeef3fb),
  ground = rgb(0x1b2a41),
  moss = rgb(0x1d5a5c),
  heather = rgb(0x43356e),
  dust = rgb(0x6d7b96),
  rock = rgb(0x34425f),
  steel = rgb(0x8494b3),
  mineral = rgb(0x4fd8ff),
  deepMineral = rgb(0x2272d8),
  Worker = rgb(0xffb547),
  Guard = rgb(0x8cf0c0),
  Raider = rgb(0xff5470),
}
local colors = Paint.colors

---@type table<"small"|"body"|"title"|"figure", table>
Paint.fonts = {}

---@param pixelsPerUnit number so that text stays sharp in a window of any size
function Paint.makeFonts(pixelsPerUnit)
  for name, size in pairs({ small = 10, body = 12, title = 18, figure = 21 }) do
    Paint.fonts[name] = graphics.newFont(size, "light", pixelsPerUnit)
  end
end

---@param color harvest.Color
---@param alpha number?
function Paint.use(color, alpha) graphics.setColor(color[1], color[2], color[3], alpha or 1) end

---@param from harvest.Color
---@param to harvest.Color
---@param share number
---@return harvest.Color
function Paint.mix(from, to, share)
  local mixed = {}
  for channel = 1, 3 do
    mixed[channel] = from[channel] + (to[channel] - from[channel]) * share
  end
  return mixed
end

local SPOT_RADIUS = 64
local spotFormat = graphics.getImageFormats().rgba16 and "rgba16" or "rgba8" -- a browser has only the second
local spotPixels = love.image.newImageData(2 * SPOT_RADIUS, 2 * SPOT_RADIUS, spotFormat)
spotPixels:mapPixel(function(x, y)
  local squared = ((x + 0.5) / SPOT_RADIUS - 1) ^ 2 + ((y + 0.5) / SPOT_RADIUS - 1) ^ 2
  return 1, 1, 1, math.max(0, 1 - squared) ^ 3
end)
local spot = graphics.newImage(spotPixels)

---A disc that fades to nothing at its edge: a glow, a stain or a shadow.
---@param x number
---@param y number
---@param radius number
---@param color harvest.Color
---@param alpha number
function Paint.spot(x, y, radius, color, alpha)
  Paint.use(color, alpha)
  graphics.draw(spot, x, y, 0, radius / SPOT_RADIUS, radius / SPOT_RADIUS, SPOT_RADIUS, SPOT_RADIUS)
end

---A regular polygon.
---@param mode "fill"|"line"
---@param x number
---@param y number
---@param radius number
---@param sides integer
function Paint.regular(mode, x, y, radius, sides)
  local points = {}
  for corner = 1, sides do
    local angle = (corner + 0.5) / sides * 2 * math.pi
    points[2 * corner - 1], points[2 * corner] = x + math.cos(angle) * radius, y + math.sin(angle) * radius
  end
  graphics.polygon(mode, points)
end

---A faceted crystal that stands on a point.
---@param x number
---@param y number
---@param height number
---@param lean number radians
function Paint.crystal(x, y, height, lean)
  local half, shoulder = height * 0.19, -height * 0.7
  graphics.push()
  graphics.translate(x, y)
  graphics.rotate(lean)
  Paint.use(colors.mineral)
  graphics.polygon("fill", 0, 2, -half * 0.7, 0, -half, shoulder, 0, -height)
  Paint.use(colors.deepMineral)
  graphics.polygon("fill", 0, 2, half * 0.7, 0, half, shoulder, 0, -height)
  Paint.use(colors.text, 0.85)
  graphics.polygon("fill", -half, shoulder, 0, -height, 0, shoulder * 0.88)
  Paint.use(colors.mineral, 0.7)
  graphics.polygon("fill", half, shoulder, 0, -height, 0, shoulder * 0.88)
  graphics.pop()
end

---@param text string
---@param x number
---@param y number
---@param color harvest.Color
---@param font string? a key of `Paint.fonts`
---@return number right where the text ends
function Paint.text(text, x, y, color, font)
  local face = Paint.fonts[font or "body"]
  Paint.use(color)
  graphics.print(text, face, math.floor(x), math.floor(y))
  return x + face:getWidth(text)
end

---@param text string
---@param width number
---@return string text cut short, if need be, to fit in the body font
function Paint.fit(text, width)
  local font = Paint.fonts.body
  if font:getWidth(text) <= width then return text end
  repeat
    text = text:match("^(.*)[^\128-\191][\128-\191]*$") or ""
  until text == "" or font:getWidth(text .. "…") <= width
  return text .. "…"
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param edge harvest.Color?
function Paint.card(x, y, width, height, edge)
  Paint.use(colors.panel, 0.9)
  graphics.rectangle("fill", x, y, width, height, 9)
  Paint.use(edge or colors.rule)
  graphics.setLineWidth(1)
  graphics.rectangle("line", x + 0.5, y + 0.5, width - 1, height - 1, 9)
end

---Draws once into a picture, to be stamped as often as needed.
---@param width number
---@param height number
---@param draw fun()
---@return table image
function Paint.bake(width, height, draw)
  local canvas = graphics.newCanvas(width, height, { dpiscale = 2 })
  graphics.push("all")
  graphics.reset()
  canvas:renderTo(draw)
  graphics.pop()
  -- A canvas is wiped when the window changes its mode; an image is not.
  return graphics.newImage(canvas:newImageData(), { dpiscale = 2 })
end

return Paint
