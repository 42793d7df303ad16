-- Other Lua libraries on the same work, given the folders of their sources.
--
-- None of them can stop a running task before it starts a higher one. So, as their users do for a tree that must
-- react, each task does one frame's work and succeeds, and the tree runs from its root on every frame.
local baselines = require("baselines")
local timing = require("timing")
local trees = require("trees")

local peers = { NAMES = { "BehaviorTree3", "behaviourtree.lua", "behavior3lua" } }

---@type table<string, fun(folder: string): bench.Engine?>
peers.adapters = {}

---@param agent table
---@param action table
local function act(agent, action)
  local unit, before = agent.unit, agent.action
  if action ~= before then
    if before and before.Exit then before:Exit(unit) end
    agent.action = action
    action:Execute(unit)
  end
  if action.Update then action:Update(unit, agent.dt) end
end

---Builds a library's nodes from a tree.
---@param work bench.Workload
---@param make { task: fun(run: fun(agent: table): boolean), sequence: fun(nodes: table), selector: fun(nodes: table) }
---@param node bench.Node
---@return any
local function build(work, make, node)
  if type(node) == "string" then
    local action = work.actions[node]
    return make.task(function(agent)
      act(agent, action)
      return true
    end)
  end
  local children = {}
  for index, child in ipairs(node) do
    children[index] = build(work, make, child)
  end
  local body = #children > 1 and make.selector(children) or children[1]
  if not node.when then return body end
  local holds = timing.compile(
    "return function(agent) local b = agent.Blackboard return " .. trees.luaCondition(node.when) .. " end"
  )()
  return make.sequence({ make.task(holds), body })
end

---@param work bench.Workload
---@param start fun(agent: table): fun(agent: table) gives what runs an agent's tree once
local function drive(work, start)
  local function spawn(unit)
    local agent = { unit = unit, Blackboard = baselines.blackboard(work), action = false, dt = 0 }
    agent.run = start(agent)
    return agent
  end
  return spawn,
    function(agent, dt)
      agent.dt = dt
      work.sense(agent.unit, agent.Blackboard)
      agent.run(agent)
    end
end

---For a library whose one tree serves every agent.
---@param library table
---@param make table as for `build`
---@return bench.Engine
local function sharingOneTree(library, make)
  return function(work)
    local tree = library:new({ tree = build(work, make, work.tree) })
    local function run(agent) tree:run(agent) end
    return drive(work, function() return run end)
  end
end

function peers.adapters.BehaviorTree3(folder)
  -- It is written for Roblox, and only asks these whether it runs in the studio.
  rawset(_G, "game", {
    GetService = function()
      return { IsRunning = function() return false end }
    end,
  })
  rawset(_G, "typeof", type)
  local library = dofile(folder .. "/BehaviorTree3.lua")
  local make = {
    task = function(run)
      return library.Task({ run = function(agent) return run(agent) and 1 or 2 end })
    end,
    sequence = function(nodes) return library.Sequence({ nodes = nodes }) end,
    selector = function(nodes) return library.Selector({ nodes = nodes }) end,
  }
  return sharingOneTree(library, make)
end

peers.adapters["behaviourtree.lua"] = function(folder)
  package.path = package.path .. ";" .. folder .. "/?.lua"
  local library = require("lib/behaviour_tree")
  local make = {
    task = function(run)
      return library.Task:new({
        run = function(task, agent)
          if run(agent) then return task:success() end
          task:fail()
        end,
      })
    end,
    sequence = function(nodes) return library.Sequence:new({ nodes = nodes }) end,
    selector = function(nodes) return library.Priority:new({ nodes = nodes }) end,
  }
  -- Its nodes hold their own state, but one tree can serve everyone while nothing is left running.
  return sharingOneTree(library, make)
end

function peers.adapters.behavior3lua(folder)
  if _VERSION < "Lua 5.3" then return nil end
  package.path = package.path .. ";" .. folder .. "/?.lua"
  local library, results = require("behavior3.behavior_tree"), require("behavior3.behavior_ret")
  local kinds = {
    Sequence = require("behavior3.nodes.composites.sequence"),
    Selector = require("behavior3.nodes.composites.selector"),
  }
  require("behavior3.behavior_node").process(kinds)
  local count = 0
  local function node(name, children)
    count = count + 1
    return { id = count, name = name or ("Task" .. count), children = children }
  end
  local make = {
    task = function(run)
      local task = node()
      kinds[task.name] = { run = function(_, env) return run(env.owner) and results.SUCCESS or results.FAIL end }
      return task
    end,
    sequence = function(nodes) return node("Sequence", nodes) end,
    selector = function(nodes) return node("Selector", nodes) end,
  }
  return function(work)
    local data = { root = build(work, make, work.tree) }
    return drive(work, function(agent) return library.new(tostring(data), data, { owner = agent }).run end)
  end
end

return peers
