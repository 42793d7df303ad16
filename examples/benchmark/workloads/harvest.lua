-- The harvest without its pictures: 5 variables, 14 nodes, and a new action about once in seventy ticks.
local trees = require("trees")

local function setOff(_, worker) worker.moving = true end
local function stop(_, worker) worker.moving = false end

local actions = {
  MoveToRes = { Execute = setOff, Exit = stop },
  MoveToBase = { Execute = setOff, Exit = stop },
  GatherRes = {},
  RetriveRes = {},
  ReturnRes = {},
}

function actions.MoveToRes:Update(worker, dt)
  worker.along = worker.along + worker.pace * dt
  if worker.along >= 1 then worker.stage = "at the patch" end
end

function actions.MoveToBase:Update(worker, dt)
  worker.along = worker.along - worker.pace * dt
  if worker.along <= 0 then worker.stage = "at the base" end
end

function actions.GatherRes:Execute(worker)
  worker.stage, worker.gathered = "gathering", 0
end
function actions.GatherRes:Update(worker, dt) worker.gathered = worker.gathered + dt end
function actions.RetriveRes:Execute(worker) worker.stage = "carrying" end
function actions.ReturnRes:Execute(worker)
  worker.stage, worker.minerals = "going out", worker.minerals + 8
end

local work = {
  actions = actions,
  outcome = "minerals",
  values = { carrying = false, gathering = false, nearPatch = false, nearBase = false, gathered = 0 },
  tree = {
    { when = "carrying", { when = "nearBase", "ReturnRes" }, "MoveToBase" },
    { when = "gathering", { when = "gathered >= 3", "RetriveRes" }, "GatherRes" },
    { when = "nearPatch", "GatherRes" },
    "MoveToRes",
  },
}
work.xml = trees.xml(work.tree, work.values)

---@param index integer
function work.unit(index)
  return { stage = "going out", along = 0, pace = 0.4 + index % 41 / 50, gathered = 0, minerals = 0, moving = false }
end

function work.sense(worker, blackboard)
  local stage = worker.stage
  blackboard.nearBase = stage == "at the base"
  blackboard.carrying = stage == "carrying" or stage == "at the base"
  blackboard.nearPatch = stage == "at the patch"
  blackboard.gathering = stage == "gathering"
  blackboard.gathered = worker.gathered
end

local MoveToRes, GatherRes, RetriveRes = actions.MoveToRes, actions.GatherRes, actions.RetriveRes
local MoveToBase, ReturnRes = actions.MoveToBase, actions.ReturnRes

---The tree, by hand.
function work.decide(blackboard)
  if blackboard.carrying then
    if blackboard.nearBase then return ReturnRes end
    return MoveToBase
  elseif blackboard.gathering then
    if blackboard.gathered >= 3 then return RetriveRes end
    return GatherRes
  elseif blackboard.nearPatch then
    return GatherRes
  end
  return MoveToRes
end

local BY_STAGE = {
  ["going out"] = actions.MoveToRes,
  ["at the patch"] = actions.GatherRes,
  gathering = actions.GatherRes,
  carrying = actions.MoveToBase,
  ["at the base"] = actions.ReturnRes,
}

---The same behaviour with no blackboard and no tree.
---@type bench.Engine
function work.stateMachine()
  return function(worker) return { worker = worker, state = false } end, function(machine, dt)
    local worker, before = machine.worker, machine.state
    local state = worker.stage == "gathering" and worker.gathered >= 3 and actions.RetriveRes or BY_STAGE[worker.stage]
    if state ~= before then
      if before and before.Exit then before:Exit(worker) end
      machine.state = state
      state:Execute(worker)
    end
    if state.Update then state:Update(worker, dt) end
  end
end

return work
