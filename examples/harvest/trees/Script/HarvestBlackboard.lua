---Tells the tree how things stand, as each tick begins.
---@param worker harvest.Unit
---@param blackboard table
function BBUpdate_Harvest(worker, blackboard)
  local patch = worker.patch
  local hasWork = patch ~= nil and patch.amount > 0

  blackboard.IsCarryingRes = worker.cargo > 0
  blackboard.IsNearBase = worker.place == worker.world.base
  blackboard.IsNearRes = hasWork and worker.place == patch
  blackboard.IsGathering = hasWork and worker.isGathering
  blackboard.fGatheringTime = worker.gatherTime
end
