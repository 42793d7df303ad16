-- The state of the game. It is plain data, with no metatable or function in
-- it, so that a save is simply all of it.
local World = { WIDTH = 880, HEIGHT = 720 }

---@class harvest.Point
---@field x number
---@field y number

---@class harvest.Place: harvest.Point
---@field radius number

---@class harvest.Patch: harvest.Place
---@field id integer
---@field amount integer
---@field capacity integer
---@field age number seconds since it surfaced or ran out

---@alias harvest.Kind "Worker"|"Guard"|"Raider" also the name of the unit's template

---@class harvest.Unit: harvest.Point
---@field world harvest.World
---@field id integer
---@field kind harvest.Kind
---@field name string
---@field heading number
---@field speed number
---@field health number
---@field maxHealth number
---@field cargo integer
---@field place harvest.Place? where it has arrived, until it walks again
---@field patch harvest.Patch?
---@field goal harvest.Point?
---@field route harvest.Point[]? a guard's posts
---@field isGathering boolean
---@field gatherTime number
---@field isFleeing boolean?
---@field isHidden boolean?
---@field isGone boolean? killed, or off the map

---@class harvest.Effect: harvest.Point
---@field kind "delivery"|"theft"|"shot"|"blast"
---@field age number
---@field source harvest.Kind
---@field to harvest.Point?
---@field amount integer?

---@class harvest.World
---@field time number
---@field seed integer
---@field lastId integer
---@field minerals integer
---@field base harvest.Place
---@field patches harvest.Patch[]
---@field units table<harvest.Kind, harvest.Unit[]>
---@field effects harvest.Effect[]
---@field raids integer
---@field nextRaid number

---@type harvest.Kind[]
World.KINDS = { "Worker", "Guard", "Raider" }
World.EFFECT_SECONDS = 0.9

local PATCH_AMOUNT, AMOUNT_PER_WORKER = 160, 5
local REGROWTH_SECONDS = 8
local MAX_EFFECTS = 40
local STATS = {
  Worker = { speed = 62, health = 30 },
  Guard = { speed = 74, health = 90 },
  Raider = { speed = 68, health = 60 },
}
local PATCH_SITES = {
  { 205, 195 },
  { 128, 290 },
  { 112, 410 },
  { 170, 528 },
  { 318, 140 },
  { 610, 598 },
  { 722, 520 },
  { 742, 372 },
}

---Park and Miller's generator: unlike `math.random` it can be saved, and is the same on every Lua.
---@param world harvest.World
---@param low number
---@param high number
---@return number
function World.random(world, low, high)
  world.seed = world.seed * 16807 % 2147483647
  return low + (high - low) * world.seed / 2147483647
end

---@param world harvest.World
---@param kind harvest.Kind
---@param x number
---@param y number
---@param heading number
---@return harvest.Unit
function World.addUnit(world, kind, x, y, heading)
  world.lastId = world.lastId + 1
  local stats = STATS[kind]
  local unit = {
    world = world,
    id = world.lastId,
    kind = kind,
    name = kind .. " " .. world.lastId,
    x = x,
    y = y,
    heading = heading,
    speed = stats.speed * World.random(world, 0.85, 1.15),
    health = stats.health,
    maxHealth = stats.health,
    cargo = 0,
    isGathering = false,
    gatherTime = 0,
  }
  table.insert(world.units[kind], unit)
  return unit
end

---Sends new units out of the base.
---@param world harvest.World
---@param kind harvest.Kind
---@param count integer
---@return harvest.Unit[]
function World.train(world, kind, count)
  local base, units = world.base, {}
  for index = 1, count do
    local angle, distance = World.random(world, 0, 2 * math.pi), base.radius + World.random(world, 8, 60)
    local x, y = base.x + math.cos(angle) * distance, base.y + math.sin(angle) * distance
    units[index] = World.addUnit(world, kind, x, y, angle)
  end
  return units
end

---Notes something for the view to show for a moment.
---@param unit harvest.Unit who caused it
---@param kind "delivery"|"theft"|"shot"|"blast"
---@param amount integer?
---@param target harvest.Point?
function World.show(unit, kind, amount, target)
  local effects = unit.world.effects
  -- A crowd delivers too often to read, and must not crowd out the fighting.
  if kind == "delivery" and #effects >= MAX_EFFECTS then return end
  local to = target and { x = target.x, y = target.y }
  effects[#effects + 1] = { kind = kind, source = unit.kind, x = unit.x, y = unit.y, age = 0, amount = amount, to = to }
end

---@param workers integer
---@return harvest.World
function World.new(workers)
  local world = {
    time = 0,
    seed = 20240229,
    lastId = 0,
    minerals = 0,
    base = { x = 430, y = 372, radius = 56 },
    patches = {},
    units = { Worker = {}, Guard = {}, Raider = {} },
    effects = {},
    raids = 0,
    nextRaid = 12,
  }
  for id, site in ipairs(PATCH_SITES) do
    local patch = { id = id, x = site[1], y = site[2], radius = 27, capacity = PATCH_AMOUNT, age = REGROWTH_SECONDS }
    patch.amount = math.floor(PATCH_AMOUNT * World.random(world, 0.5, 1))
    world.patches[id] = patch
  end
  World.train(world, "Worker", workers)
  return world
end

---Moves on whatever has no mind of its own.
---@param world harvest.World
---@param dt number
function World.update(world, dt)
  world.time = world.time + dt
  for _, patch in ipairs(world.patches) do
    patch.age = patch.age + dt
    if patch.amount == 0 and patch.age >= REGROWTH_SECONDS then
      -- Richer for a crowd, which would otherwise strip it in one visit.
      patch.capacity = math.max(PATCH_AMOUNT, AMOUNT_PER_WORKER * #world.units.Worker)
      patch.amount, patch.age = patch.capacity, 0
    end
  end
  for index = #world.effects, 1, -1 do
    local effect = world.effects[index]
    effect.age = effect.age + dt
    if effect.age >= World.EFFECT_SECONDS then table.remove(world.effects, index) end
  end
end

return World
