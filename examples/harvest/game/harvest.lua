-- The five actions of mining. None of them ends by itself or picks the next:
-- that is left to the tree, or to the state machine it is compared with.
local Motion = require("game.motion")
local World = require("game.world")

local LOAD = 5

---Picks a patch that still has minerals, and a spot at its edge.
---@param worker harvest.Unit
local function claimPatch(worker)
  local world = worker.world
  local first = math.floor(World.random(world, 0, #world.patches))
  worker.patch, worker.goal, worker.place = nil, nil, nil
  for offset = 1, #world.patches do
    local patch = world.patches[(first + offset) % #world.patches + 1]
    if patch.amount > 0 then
      local angle = Motion.bearing(patch, world.base) + World.random(world, -1.7, 1.7)
      worker.patch, worker.goal = patch, Motion.around(patch, angle, patch.radius + World.random(world, 14, 24))
      return
    end
  end
end

local MoveToRes = { description = "Walks to a patch that still has minerals." }

---@param worker harvest.Unit
---@param dt number
function MoveToRes.Update(_, worker, dt)
  if not worker.patch or worker.patch.amount == 0 then claimPatch(worker) end
  if worker.patch and Motion.walk(worker, worker.goal, 3, dt) then worker.place = worker.patch end
end

local GatherRes = { description = "Drills at the patch, counting the time." }

---@param worker harvest.Unit
function GatherRes.Execute(_, worker) worker.isGathering = true end

---@param worker harvest.Unit
---@param dt number
function GatherRes.Update(_, worker, dt)
  if worker.patch then Motion.face(worker, worker.patch, dt) end
  worker.gatherTime = worker.gatherTime + dt
end

---@param worker harvest.Unit
function GatherRes.Exit(_, worker)
  worker.isGathering, worker.gatherTime = false, 0
end

local RetriveRes = { description = "Takes a load from the patch." }

---@param worker harvest.Unit
function RetriveRes.Execute(_, worker)
  local patch = worker.patch
  if not patch or patch.amount == 0 then return end
  worker.cargo = math.min(LOAD, patch.amount)
  patch.amount = patch.amount - worker.cargo
  if patch.amount == 0 then patch.age = 0 end
end

local MoveToBase = { description = "Walks to the base." }

---@param worker harvest.Unit
---@param dt number
function MoveToBase.Update(_, worker, dt)
  if Motion.walkToBase(worker, dt) then worker.place = worker.world.base end
end

local ReturnRes = { description = "Hands the load in." }

---@param worker harvest.Unit
function ReturnRes.Execute(_, worker)
  World.show(worker, "delivery", worker.cargo)
  worker.world.minerals, worker.cargo = worker.world.minerals + worker.cargo, 0
end

return {
  MoveToRes = MoveToRes,
  GatherRes = GatherRes,
  RetriveRes = RetriveRes,
  MoveToBase = MoveToBase,
  ReturnRes = ReturnRes,
}
