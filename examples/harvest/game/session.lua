-- A game in progress: the world, the trees, and an agent for each unit.
local Raid = require("game.raid")
local Save = require("game.save")
local World = require("game.world")
local behaviors = require("game.behaviors")
local bt = require("behavior_tree")

---@class harvest.Session
---@field world harvest.World
---@field folder table the loaded trees
---@field agents table<harvest.Unit, table>
---@field crowd bt.Crowd of all those agents
---@field think number? seconds between an agent's decisions, if it does not decide on every frame
---@field clock fun(): number
---@field aiSeconds number spent in ticks during the last update, actions included
---@field isConnected boolean
---@field problem string? why the files on disk are not the ones running
local Session = {}
Session.__index = Session

local LONGEST_STEP = 1 / 30
Session.THINK = 0.1

---@param path string the folder of trees
---@param clock fun(): number seconds
---@return harvest.Session
function Session.new(path, clock)
  local self = setmetatable({ agents = {}, clock = clock, aiSeconds = 0, isConnected = false }, Session)
  self.folder = bt.loadFolder(path, behaviors)
  self.world, self.crowd = World.new(Raid.WORKERS), bt.Crowd.new()
  self:muster()
  return self
end

---Links the game to a running `behavior-tree edit`.
---@param port integer?
function Session:connect(port)
  bt.connect({ port = port })
  self.isConnected = true
end

---@return boolean
function Session:isHeld() return self.isConnected and bt.isHeld() end

---@param unit harvest.Unit
---@return table agent
function Session:spawn(unit) return self.folder.trees[unit.kind]:spawn(unit, { name = unit.name, seed = unit.id }) end

---Adds agents to the crowd, oldest first, so that a loaded game ticks them in the same order as the saved one.
---@param agents table<harvest.Unit, table>
function Session:enlist(agents)
  local units = {}
  for unit in pairs(agents) do
    units[#units + 1] = unit
  end
  table.sort(units, function(a, b) return a.id < b.id end)
  for _, unit in ipairs(units) do
    self.crowd:add(agents[unit], { think = self.think })
  end
end

---Switches between deciding on every frame and deciding now and then. Agents act on every frame either way.
function Session:switchThink()
  self.think = not self.think and Session.THINK or nil
  self:enlist(self.agents)
end

---Gives each new unit an agent, and clears away the units that are gone.
function Session:muster()
  local recruits, hasRecruits = {}, false
  for _, kind in ipairs(World.KINDS) do
    local units = self.world.units[kind]
    for index = #units, 1, -1 do
      local unit = units[index]
      if unit.isGone then
        -- A destroyed agent leaves its crowd.
        if self.agents[unit] then self.agents[unit]:destroy() end
        self.agents[unit] = nil
        table.remove(units, index)
      elseif not self.agents[unit] then
        self.agents[unit] = self:spawn(unit)
        recruits[unit], hasRecruits = self.agents[unit], true
      end
    end
  end
  if hasRecruits then self:enlist(recruits) end
end

---@param count integer to add, or if negative to send away, down to the first crew
function Session:hire(count)
  local workers = self.world.units.Worker
  World.train(self.world, "Worker", count)
  for index = math.max(#workers + count, Raid.WORKERS) + 1, #workers do
    workers[index].isGone = true
  end
  self:muster()
end

---@return integer
function Session:countAgents() return self.crowd:count() end

---@param dt number
function Session:step(dt)
  -- At a breakpoint the world stands still. Held ticks do nothing but keep the link alive.
  if not self:isHeld() then
    World.update(self.world, dt)
    Raid.update(self.world, dt)
    self:muster()
  end
  local started = self.clock()
  self.crowd:tick(dt)
  self.aiSeconds = self.aiSeconds + self.clock() - started
end

---@param seconds number of game time
function Session:update(seconds)
  self.aiSeconds = 0
  local steps = math.ceil(seconds / LONGEST_STEP)
  for _ = 1, steps do
    self:step(seconds / steps)
  end
end

---Takes up edited files. Broken ones leave the old trees running, and set `problem`.
---@return boolean hasReloaded
function Session:reloadIfChanged()
  local reloaded, problem = self.folder:reloadIfChanged()
  if reloaded ~= false then self.problem = problem end
  return reloaded == true
end

---@return string
function Session:save()
  -- A raid that has just been started has no agents yet.
  self:muster()
  return Save.write(self.world, self.agents, self.folder.shared)
end

---Goes back to a save. If that fails, the game goes on as it was.
---@param text string
---@return boolean ok
---@return string? problem
function Session:restore(text)
  local agents = {}
  local function spawn(unit)
    agents[unit] = self:spawn(unit)
    return agents[unit]
  end
  local ok, result = pcall(Save.read, text, spawn, self.folder.shared)
  -- Agents that were only dropped would keep their Slots until they were collected.
  for _, agent in pairs(ok and self.agents or agents) do
    agent:destroy()
  end
  if not ok then return false, (tostring(result):gsub("^.-%.lua:%d+: ", "")) end
  self.world, self.agents = result, agents
  self:enlist(agents)
  return true
end

return Session
