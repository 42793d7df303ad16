-- How units turn and walk.
local Motion = {}

local TURN_RATE = 7 -- radians a second
local BODY = 9 -- how far a unit keeps from what it walks around
local atan2 = rawget(math, "atan2") or math.atan

---@param a harvest.Point
---@param b harvest.Point
---@return number
function Motion.distance(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  return math.sqrt(dx * dx + dy * dy)
end

---@param from harvest.Point
---@param to harvest.Point
---@return number radians
function Motion.bearing(from, to) return atan2(to.y - from.y, to.x - from.x) end

---@param centre harvest.Point
---@param angle number
---@param distance number
---@return harvest.Point
function Motion.around(centre, angle, distance)
  return { x = centre.x + math.cos(angle) * distance, y = centre.y + math.sin(angle) * distance }
end

---@param unit harvest.Unit
---@param target harvest.Point
---@param dt number
---@return number radians still to turn
function Motion.face(unit, target, dt)
  local wanted = (Motion.bearing(unit, target) - unit.heading + math.pi) % (2 * math.pi) - math.pi
  local turn = math.max(-TURN_RATE * dt, math.min(TURN_RATE * dt, wanted))
  unit.heading = unit.heading + turn
  return wanted - turn
end

---Pushes a unit out of a circle, which makes it slide around.
---@param unit harvest.Unit
---@param place harvest.Point
---@param radius number
function Motion.keepOut(unit, place, radius)
  local distance = Motion.distance(unit, place)
  if distance >= radius or distance == 0 then return end
  unit.x = place.x + (unit.x - place.x) * radius / distance
  unit.y = place.y + (unit.y - place.y) * radius / distance
end

---Takes one step towards a target.
---@param unit harvest.Unit
---@param target harvest.Point
---@param within number how near is near enough
---@param dt number
---@return boolean hasArrived
function Motion.walk(unit, target, within, dt)
  if Motion.distance(unit, target) <= within then return true end
  -- Slowing down for a turn keeps a unit from circling its target for ever.
  local step = unit.speed * dt * math.max(0, math.cos(Motion.face(unit, target, dt)))
  unit.x, unit.y = unit.x + math.cos(unit.heading) * step, unit.y + math.sin(unit.heading) * step
  unit.place = nil
  local base, patch = unit.world.base, unit.patch
  Motion.keepOut(unit, base, base.radius + BODY)
  if patch then Motion.keepOut(unit, patch, patch.radius + BODY) end
  return false
end

---@param unit harvest.Unit
---@param dt number
---@return boolean hasArrived
function Motion.walkToBase(unit, dt)
  local base = unit.world.base
  return Motion.walk(unit, base, base.radius + BODY + 2, dt)
end

return Motion
