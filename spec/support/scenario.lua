-- One agent on a tree whose actions record their calls.
--
--   local guard = scenario([[<Priority>...</Priority>]], { variables = "float hp = 100" }):tick()
--   guard:set("hp", 5):tick()
--   assert.same({ "Patrol exit", "Flee execute", "Flee update" }, guard.lastTick)
--
-- The source is the path of an .xml file, a whole <Root>, or bare nodes. Text is loaded as `unit.xml`.
-- The options are those of `xml.file`, and:
--   results   { Walk = "success" } is what every Update returns; a list gives one result for each Update of a run
--   hooks     { Walk = { Update = function(run, owner, dt) end } } follows the recording, and may give the result
--   actions   real actions, in place of recording ones
--   files     { ["common.xml"] = text }: more files beside unit.xml
--   load      more options for `loadTree`;  spawn: options for `spawn`;  dt: the default is 0.25
--
-- Fields: `tree`, `agent`, `blackboard`, `owner`, `files`; the last `status`; `lastTick`, the calls made by the last
-- `tick` or `during`; `exits`, the status that each action's latest Exit got.
local bt = require("behavior_tree")
local files = require("spec.support.files")
local xml = require("spec.support.xml")

local Scenario = {}
Scenario.__index = Scenario

local function recorder(scene, name, hooks)
  local function called(method, ...)
    table.insert(scene.calls, name .. " " .. method:lower())
    if hooks[method] then return hooks[method](...) end
  end

  local action = { parameters = hooks.parameters, Save = hooks.Save, Restore = hooks.Restore }
  function action:Execute(owner) return called("Execute", self, owner) end
  function action:Update(owner, dt)
    self.updates = (self.updates or 0) + 1
    local result = called("Update", self, owner, dt)
    if result ~= nil then return result end
    result = scene.results[name]
    return type(result) == "table" and (result[self.updates] or bt.RUNNING) or result
  end
  function action:Exit(owner, status)
    scene.exits[name] = status
    called("Exit", self, owner, status)
  end
  return action
end

-- Calls `action(agent)`, and keeps the calls that it caused in `lastTick`, also when it raises an error.
function Scenario:during(action)
  self.calls = {}
  self.lastTick = self.calls
  action(self.agent)
  self.calls = {}
  return self
end

function Scenario:tick(dt)
  return self:during(function(agent) self.status = agent:tick(dt or self.dt) end)
end

-- Ticks `count` times. Gives the list of the statuses.
function Scenario:statuses(count)
  local statuses = {}
  for index = 1, count do
    statuses[index] = self:tick().status
  end
  return statuses
end

-- Ticks `count` times. Gives, for each tick, the running actions' names, or the status if the tree ended.
function Scenario:timeline(count)
  local entries = {}
  for index = 1, count do
    entries[index] = self:tick().status == bt.RUNNING and table.concat(self.agent:running(), " ") or self.status
  end
  return entries
end

function Scenario:set(name, value)
  self.blackboard[name] = value
  return self
end

-- From now on, the action's Updates return `result`.
function Scenario:answer(name, result)
  self.results[name] = result
  return self
end

-- Replaces the nodes (and the options, if given) in unit.xml, and reloads.
function Scenario:edit(nodes, options)
  self.files["unit.xml"] = xml.file(nodes, options or self.options)
  self:provideActions()
  assert(self.tree:reload())
  return self
end

function Scenario:provideActions()
  for _, text in pairs(self.files) do
    for name in text:gmatch("[Bb][Ee][Hh][Aa][Vv][Ii][Oo][Rr]%s*=%s*[\"']([^\"']+)") do
      self.actions[name] = self.actions[name] or recorder(self, name, (self.options.hooks or {})[name] or {})
    end
  end
end

local function copy(source, target)
  for key, value in pairs(source or {}) do
    target[key] = value
  end
  return target
end

return function(source, options)
  options = options or {}
  local scene =
    setmetatable({ options = options, dt = options.dt or 0.25, calls = {}, exits = {}, owner = {} }, Scenario)
  scene.results, scene.actions = copy(options.results, {}), copy(options.actions, {})
  scene.files = copy(options.files, {})

  local path, load = "unit.xml", { actions = scene.actions }
  if source:find("%.xml$") then
    path, scene.files[source] = source, files.read(source)
  else
    scene.files[path] = source:find("<Root[%s>]") and source or xml.file(source, options)
    load.read = files.reader(scene.files)
  end
  scene:provideActions()

  scene.tree = bt.loadTree(path, copy(options.load, load))
  scene.agent = scene.tree:spawn(scene.owner, options.spawn)
  scene.blackboard = scene.agent.blackboard
  return scene
end
