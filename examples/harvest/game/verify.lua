-- Runs the harvest in two worlds, by tree and by state machine, and compares them.
local StateMachine = require("game.state_machine")
local World = require("game.world")
local actions = require("game.harvest")
local bt = require("behavior_tree")

local FRAMES, WORKERS, DT = 10000, 24, 1 / 60
local FIELDS = { "x", "y", "heading", "cargo", "isGathering", "gatherTime" }

---@param agent table
---@param machine harvest.StateMachine
---@return string? what
---@return any byTree
---@return any byMachine
local function difference(agent, machine)
  local action = table.concat(agent:running(), " and ")
  if action ~= machine.state then return "action", action == "" and "none" or action, machine.state end
  for _, field in ipairs(FIELDS) do
    local byTree, byMachine = agent.owner[field], machine.worker[field]
    if byTree ~= byMachine then return field, byTree, byMachine end
  end
  local byTree, byMachine = agent.owner.world.minerals, machine.worker.world.minerals
  if byTree ~= byMachine then return "total of minerals", byTree, byMachine end
end

---@param tree table
---@return boolean agree
---@return string report
local function compare(tree)
  local treeWorld, machineWorld = World.new(WORKERS), World.new(WORKERS)
  local agents, machines = {}, {}
  for index = 1, WORKERS do
    agents[index] = tree:spawn(treeWorld.units.Worker[index])
    machines[index] = StateMachine.new(machineWorld.units.Worker[index])
  end
  for frame = 1, FRAMES do
    World.update(treeWorld, DT)
    World.update(machineWorld, DT)
    for index, agent in ipairs(agents) do
      agent:tick(DT)
      machines[index]:tick(DT)
      local what, byTree, byMachine = difference(agent, machines[index])
      if what then
        local report = "FAILED: on frame %d, %s's %s is %s by the tree and %s by the state machine."
        return false, report:format(frame, agent.owner.name, what, tostring(byTree), tostring(byMachine))
      end
    end
  end
  local report = "OK: the tree and the state machine agree on %d workers for %d frames (%d minerals)."
  return true, report:format(WORKERS, FRAMES, treeWorld.minerals)
end

---The demo's blackboard script, for a tree from elsewhere.
---@return function
local function ownScript()
  require("trees.Script.HarvestBlackboard")
  return rawget(_G, "BBUpdate_Harvest")
end

---@param folder string where the demo's trees are
---@param file string? another tree to check in place of Harvest.xml; it needs no script
---@return boolean agree
---@return string report
return function(folder, file)
  local ran, agree, report = pcall(
    function()
      return compare(
        bt.loadTree(file or folder .. "/Harvest.xml", { actions = actions, update = file and ownScript() })
      )
    end
  )
  if not ran then return false, "FAILED: " .. tostring(agree) end
  return agree, report
end
