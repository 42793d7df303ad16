-- Draws the world, from the ground up.
local Motion = require("game.motion")
local Paint = require("view.paint")
local Places = require("view.places")
local Raid = require("game.raid")
local Units = require("view.units")
local World = require("game.world")

local graphics, colors = love.graphics, Paint.colors

---Each takes how far along the effect is, from 0 to 1.
---@type table<string, fun(effect: harvest.Effect, progress: number)>
local effects = {}

---@param effect harvest.Effect
---@param text string
---@param color harvest.Color
---@param progress number
local function float(effect, text, color, progress)
  Paint.use(color, 2 - 2 * progress)
  graphics.printf(text, Paint.fonts.body, effect.x - 30, effect.y - 22 - 20 * progress, 60, "center")
end

function effects.delivery(effect, progress) float(effect, "+" .. effect.amount, colors.mineral, progress) end

function effects.theft(effect, progress) float(effect, "-" .. effect.amount, colors.Raider, progress) end

function effects.shot(effect, progress)
  local strength, color, to = 1 - progress * 2.5, colors[effect.source], effect.to
  if strength <= 0 or not to then return end
  local muzzle = Motion.around(effect, Motion.bearing(effect, to), 18)
  graphics.setLineWidth(6)
  Paint.use(color, 0.35 * strength)
  graphics.line(muzzle.x, muzzle.y, to.x, to.y)
  graphics.setLineWidth(1.8)
  Paint.use(Paint.mix(color, colors.text, 0.5), 1.5 * strength)
  graphics.line(muzzle.x, muzzle.y, to.x, to.y)
  Paint.spot(muzzle.x, muzzle.y, 14, colors.text, strength)
  Paint.spot(to.x, to.y, 15, colors.text, 0.9 * strength)
end

function effects.blast(effect, progress)
  local reach = 38 * (1 - (1 - progress) ^ 3)
  Paint.spot(effect.x, effect.y, 24 + reach, colors.Worker, (1 - progress) ^ 2)
  for shard = 1, 9 do
    local point = Motion.around(effect, shard * 0.7 + effect.x, reach * (0.6 + shard % 3 * 0.25))
    Paint.use(colors[effect.source], 1 - progress)
    Paint.regular("fill", point.x, point.y, 3.5, 3)
  end
end

---@param unit harvest.Unit
---@param time number
local function drawSelection(unit, time)
  Paint.use(colors.text)
  graphics.setLineWidth(2)
  for quarter = 1, 4 do
    local start = time + quarter * math.pi / 2
    graphics.arc("line", "open", unit.x, unit.y, 22, start, start + 0.95, 8)
  end
  local width = Paint.fonts.small:getWidth(unit.name) + 14
  graphics.rectangle("fill", unit.x - width / 2, unit.y + 28, width, 16, 8)
  Paint.text(unit.name, unit.x - width / 2 + 7, unit.y + 30, colors.night, "small")
end

local ground

---@param session harvest.Session
---@param selected harvest.Unit?
return function(session, selected)
  local world = session.world
  ground = ground or require("view.terrain")(world)
  graphics.setColor(1, 1, 1)
  graphics.draw(ground)
  Places.drawBase(world.base, world.time, Raid.isOn(world))
  for _, patch in ipairs(world.patches) do
    Places.drawPatch(patch, world.time)
  end
  for _, kind in ipairs(World.KINDS) do
    Units.draw(world.units[kind], world.time)
  end
  for _, effect in ipairs(world.effects) do
    effects[effect.kind](effect, effect.age / World.EFFECT_SECONDS)
  end
  if selected then drawSelection(selected, world.time) end
end
