-- Brings on the raiders in waves, and makes up the colony's losses between them.
local Motion = require("game.motion")
local World = require("game.world")

local Raid = { WORKERS = 32, GUARDS = 4 }

local PEACE_SECONDS = 25
local LARGEST_WAVE = 7
local PERSONAL_SPACE = 38
local POSTS, PATROL_RADIUS = 8, 170
local APPROACHES = { -0.55, 2.3, 0.5, -2.5 } -- bearings from the base

---@param world harvest.World
function Raid.begin(world)
  world.raids = world.raids + 1
  local approach = APPROACHES[(world.raids - 1) % #APPROACHES + 1]
  for _ = 1, math.min(3 + world.raids, LARGEST_WAVE) do
    local angle = approach + World.random(world, -0.3, 0.3)
    local start = Motion.around(world.base, angle, World.random(world, 560, 620))
    World.addUnit(world, "Raider", start.x, start.y, angle + math.pi)
  end
end

---@param world harvest.World
---@return boolean
function Raid.isOn(world) return #world.units.Raider > 0 end

---Posts on a ring around the base, from the side on which the guard came out.
---@param guard harvest.Unit
---@return harvest.Point[]
local function planRoute(guard)
  local base, route = guard.world.base, {}
  for post = 1, POSTS do
    route[post] = Motion.around(base, Motion.bearing(base, guard) + post * 2 * math.pi / POSTS, PATROL_RADIUS)
  end
  return route
end

---Keeps fighters off the crystals, and off each other when they have one target.
---@param units harvest.Unit[]
local function spreadOut(units)
  for index, unit in ipairs(units) do
    for earlier = 1, index - 1 do
      Motion.keepOut(unit, units[earlier], PERSONAL_SPACE)
    end
    for _, patch in ipairs(unit.world.patches) do
      Motion.keepOut(unit, patch, patch.radius + PERSONAL_SPACE / 2)
    end
  end
end

---@param world harvest.World
---@param dt number
local function recover(world, dt)
  for _, guard in ipairs(world.units.Guard) do
    guard.health = math.min(guard.maxHealth, guard.health + 8 * dt)
  end
  for _, guard in ipairs(World.train(world, "Guard", Raid.GUARDS - #world.units.Guard)) do
    guard.route = planRoute(guard)
  end
  World.train(world, "Worker", Raid.WORKERS - #world.units.Worker)
end

---@param world harvest.World
---@param dt number
function Raid.update(world, dt)
  spreadOut(world.units.Guard)
  spreadOut(world.units.Raider)
  if Raid.isOn(world) then
    world.nextRaid = world.time + PEACE_SECONDS
  elseif world.time >= world.nextRaid then
    Raid.begin(world)
  else
    recover(world, dt)
  end
end

return Raid
