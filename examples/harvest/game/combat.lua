-- What units can do and sense in a raid. When to do it is in the trees.
local Motion = require("game.motion")
local World = require("game.world")
local bt = require("behavior_tree")

local ENEMIES = { Worker = { "Raider" }, Guard = { "Raider" }, Raider = { "Guard", "Worker" } }

---@param unit harvest.Unit?
---@return boolean
local function isExposed(unit) return unit ~= nil and not unit.isGone and not unit.isHidden end

---@param unit harvest.Unit
---@return harvest.Unit? enemy
---@return number distance
local function nearestEnemy(unit)
  local nearest, least = nil, math.huge
  for _, kind in ipairs(ENEMIES[unit.kind]) do
    for _, other in ipairs(unit.world.units[kind]) do
      local distance = Motion.distance(unit, other)
      if distance < least and isExposed(other) then
        nearest, least = other, distance
      end
    end
  end
  return nearest, least
end

---@type table<string, fun(unit: harvest.Unit): any>
local sensors = {
  NearestEnemy = function(unit) return (nearestEnemy(unit)) end,
  EnemyDistance = function(unit) return (select(2, nearestEnemy(unit))) end,
}

---@type table<string, fun(unit: harvest.Unit, other: harvest.Unit?): any>
local functions = {
  distance = function(unit, other) return other and Motion.distance(unit, other) or math.huge end,
  health = function(unit) return unit.health end,
  route = function(unit) return unit.route end,
}

---It follows its expression, so the action turns to a nearer enemy without starting again.
local LIVE_TARGET = { type = "object", required = true, live = true }

---@class harvest.Action
---@field description string
---@field parameters table<string, table>?
---@field Execute (fun(run: table, unit: harvest.Unit): string?)?
---@field Update (fun(run: table, unit: harvest.Unit, dt: number): string?)?
---@field Exit fun(run: table, unit: harvest.Unit)?

---@type table<string, harvest.Action>
local actions = {}

actions.Chase = {
  description = "Runs after the target until it is caught or gone.",
  parameters = { target = LIVE_TARGET },
  Update = function(run, unit, dt)
    local target = run.params.target
    if not isExposed(target) or Motion.walk(unit, target, 20, dt) then return bt.SUCCESS end
  end,
}

actions.Aim = {
  description = "Stands and faces the target.",
  parameters = { target = LIVE_TARGET },
  Update = function(run, unit, dt)
    if run.params.target then Motion.face(unit, run.params.target, dt) end
  end,
}

actions.Attack = {
  description = "Winds up and fires once at the target.",
  parameters = {
    target = { type = "object", required = true },
    damage = { type = "float", required = true },
    windUp = { type = "float", required = true, description = "Seconds before the shot." },
  },
  Execute = function(run) run.elapsed = 0 end,
  Update = function(run, unit, dt)
    local target = run.params.target
    if not isExposed(target) then return bt.SUCCESS end
    Motion.face(unit, target, dt)
    run.elapsed = run.elapsed + dt
    if run.elapsed < run.params.windUp then return bt.RUNNING end
    World.show(unit, "shot", nil, target)
    target.health = target.health - run.params.damage
    if target.health <= 0 then
      target.isGone = true
      World.show(target, "blast")
    end
    return bt.SUCCESS
  end,
}

actions.Patrol = {
  description = "Strolls to a post.",
  parameters = { post = { type = "object", required = true } },
  Update = function(run, unit, dt)
    if Motion.walk(unit, run.params.post, 6, dt * 0.6) then return bt.SUCCESS end
  end,
}

actions.Flee = {
  description = "Sprints to the base.",
  Execute = function(_, unit) unit.isFleeing = true end,
  Update = function(_, unit, dt)
    if Motion.walkToBase(unit, dt * 1.4) then return bt.SUCCESS end
  end,
  Exit = function(_, unit) unit.isFleeing = false end,
}

actions.Hide = {
  description = "Shelters by the base, where raiders cannot see it.",
  Execute = function(_, unit) unit.isHidden = true end,
  Exit = function(_, unit) unit.isHidden = false end,
}

actions.Advance = {
  description = "Walks up to the base.",
  Update = function(_, unit, dt)
    if Motion.walkToBase(unit, dt) then return bt.SUCCESS end
  end,
}

actions.Plunder = {
  description = "Takes minerals from the base.",
  parameters = { amount = { type = "int", required = true } },
  Execute = function(run, unit)
    unit.cargo = math.min(run.params.amount, unit.world.minerals)
    unit.world.minerals = unit.world.minerals - unit.cargo
    World.show(unit, "theft", unit.cargo)
    return bt.SUCCESS
  end,
}

actions.Retreat = {
  description = "Leaves the map.",
  Execute = function(_, unit)
    local base = unit.world.base
    unit.goal = Motion.around(base, Motion.bearing(base, unit), World.WIDTH * 0.7)
  end,
  Update = function(_, unit, dt)
    if Motion.walk(unit, unit.goal, 10, dt * 1.3) then unit.isGone = true end
  end,
}

return { actions = actions, sensors = sensors, functions = functions }
