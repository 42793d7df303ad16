-- The game in a window: input, and the layout of the field and the inspector.
local Hud = require("view.hud")
local Inspector = require("view.inspector")
local Motion = require("game.motion")
local Paint = require("view.paint")
local Raid = require("game.raid")
local World = require("game.world")
local drawField = require("view.field")

local graphics, colors = love.graphics, Paint.colors

---@class harvest.Screen
---@field session harvest.Session
---@field selected harvest.Unit?
---@field speed number
---@field isPaused boolean
---@field aiSeconds number smoothed, to be readable
---@field before string? the AI time as it was when `think` was last switched
---@field sinceLookedAtFiles number
---@field notice { text: string, color: harvest.Color, seconds: number }?
---@field scroll number
---@field overflow number
---@field transform table from the layout to the window
local Screen = {}
Screen.__index = Screen

local WIDTH, HEIGHT = World.WIDTH + Inspector.WIDTH, World.HEIGHT
local SAVE_FILE = "quick.save"
local RELOAD_INTERVAL = 0.5
local CLICK_RADIUS = 40

---@param session harvest.Session
---@return harvest.Screen
function Screen.new(session)
  local self = setmetatable({ session = session, speed = 1, isPaused = false }, Screen)
  self.aiSeconds, self.sinceLookedAtFiles, self.scroll, self.overflow = 0, 0, 0, 0
  self.selected = session.world.units.Worker[1]
  self:resize(graphics.getDimensions())
  return self
end

---@param width number
---@param height number
function Screen:resize(width, height)
  local scale = math.min(width / WIDTH, height / HEIGHT)
  self.transform = love.math.newTransform(width / 2, height / 2, 0, scale, scale, WIDTH / 2, HEIGHT / 2)
  Paint.makeFonts(math.ceil(scale * graphics.getDPIScale()))
end

---@param text string
---@param isBad boolean?
function Screen:notify(text, isBad)
  self.notice = { text = Paint.fit(text, 360), color = isBad and colors.Raider or colors.Guard, seconds = 3 }
end

function Screen:quickSave()
  local saved, problem = love.filesystem.write(SAVE_FILE, self.session:save())
  self:notify(saved and "Saved" or "Not saved: " .. problem, not saved)
end

function Screen:quickLoad()
  local text = love.filesystem.read(SAVE_FILE)
  if not text then return self:notify("Nothing to load: F5 saves", true) end
  local loaded, problem = self.session:restore(text)
  self:notify(loaded and "Loaded" or "Not loaded: " .. problem, not loaded)
  local id = self.selected and self.selected.id
  self.selected = nil
  for unit in pairs(self.session.agents) do
    if unit.id == id then self.selected = unit end
  end
end

function Screen:selectNext()
  local units = {}
  for unit in pairs(self.session.agents) do
    units[#units + 1] = unit
  end
  -- Newest first, so that raiders and guards are not hundreds of presses away.
  table.sort(units, function(a, b) return a.id > b.id end)
  for _, unit in ipairs(units) do
    if self.selected and unit.id < self.selected.id then
      self.selected = unit
      return
    end
  end
  self.selected = units[1]
end

---@return string
function Screen:describeAiTime()
  local session = self.session
  local pace = session.think and ("%g times a second"):format(1 / session.think) or "on every frame"
  return ("%.2f ms, deciding %s (%d agents at %g×)"):format(
    self.aiSeconds * 1000,
    pace,
    session:countAgents(),
    self.speed
  )
end

function Screen:switchThink()
  self.before = self:describeAiTime()
  self.session:switchThink()
end

---@type table<string, fun(self: harvest.Screen)>
local commands = {
  a = function(self) self.session:hire(100) end,
  d = function(self) self.session:hire(-100) end,
  up = function(self) self.speed = math.min(16, self.speed * 2) end,
  down = function(self) self.speed = math.max(0.25, self.speed / 2) end,
  space = function(self) self.isPaused = not self.isPaused end,
  r = function(self) Raid.begin(self.session.world) end,
  t = Screen.switchThink,
  tab = Screen.selectNext,
  f5 = Screen.quickSave,
  f9 = Screen.quickLoad,
  escape = function() love.event.quit() end,
}

---@param key string
function Screen:keypressed(key)
  if commands[key] then commands[key](self) end
end

---@param windowX number
---@param windowY number
function Screen:mousepressed(windowX, windowY)
  local x, y = self.transform:inverseTransformPoint(windowX, windowY)
  if x > World.WIDTH then return end
  local least = CLICK_RADIUS
  for unit in pairs(self.session.agents) do
    local distance = Motion.distance(unit, { x = x, y = y })
    if distance < least then
      self.selected, least = unit, distance
    end
  end
end

---@param y number
function Screen:wheelmoved(_, y) self.scroll = self.scroll - y * 40 end

---@param dt number
function Screen:update(dt)
  self.sinceLookedAtFiles = self.sinceLookedAtFiles + dt
  if self.sinceLookedAtFiles >= RELOAD_INTERVAL then
    self.sinceLookedAtFiles = 0
    if self.session:reloadIfChanged() then self:notify("Trees reloaded") end
  end
  if not self.isPaused then
    -- After a stall the game loses time, rather than stall again to catch up.
    self.session:update(math.min(dt, 0.1) * self.speed)
    self.aiSeconds = self.aiSeconds + (self.session.aiSeconds - self.aiSeconds) * 0.05
  end
  if self.notice then
    self.notice.seconds = self.notice.seconds - dt
    if self.notice.seconds <= 0 then self.notice = nil end
  end
end

function Screen:drawHud()
  local session = self.session
  Hud.drawFigures({
    { "MINERALS", ("%d"):format(session.world.minerals) },
    { "AGENTS", ("%d"):format(session:countAgents()) },
    { "AI, MS/FRAME", ("%.2f"):format(self.aiSeconds * 1000) },
    { "SPEED", self.isPaused and "paused" or ("%g×"):format(self.speed) },
  })
  if self.before then Hud.drawComparison(self:describeAiTime(), self.before) end
  Hud.drawKeys()
  if self.notice then
    Hud.drawBadge(self.notice.text, self.notice.color)
  elseif session:isHeld() then
    Hud.drawBadge("Held at a breakpoint", colors.Worker)
  elseif Raid.isOn(session.world) then
    Hud.drawBadge("Raid!", colors.Raider)
  end
  if session.problem then Hud.drawProblem("Not reloaded: the last good trees are still running.", session.problem) end
end

function Screen:draw()
  local left, top = self.transform:transformPoint(0, 0)
  local right, bottom = self.transform:transformPoint(WIDTH, HEIGHT)
  graphics.clear(colors.night)
  graphics.push("all")
  graphics.setScissor(left, top, right - left, bottom - top)
  graphics.applyTransform(self.transform)
  local agent = self.session.agents[self.selected]
  drawField(self.session, agent and self.selected)
  self:drawHud()
  graphics.translate(World.WIDTH, 0)
  self.scroll = math.max(0, math.min(self.scroll, self.overflow))
  self.overflow = Inspector.draw(self.selected, agent, self.scroll)
  graphics.pop()
end

return Screen
