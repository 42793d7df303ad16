-- A zone: one service, so one Lua state, with a crowd of its own.
local bt = require("behavior_tree")
local cluster = require("skynet.cluster")
local skynet = require("skynet")

local zoneName = ...
local DT, SPEED, THINK = 0.05, 10, { think = 0.2 }

-- Lets `skynet.call` block inside a `bt.coroutine`.
bt.setCoroutineLibrary(require("skynet.coroutine"))

local Walk = { parameters = { distance = "float" } }

function Walk:Execute() self.walked = 0 end

function Walk:Update(_, dt)
  self.walked = self.walked + SPEED * dt
  if self.walked >= self.params.distance then return bt.SUCCESS end
end

-- The zone's other agents wait for the answer too, so keep such calls short and rare.
local Sell = bt.coroutine(function(unit, run)
  unit.gold = unit.gold + skynet.call(skynet.uniqueservice("market"), "lua")
  run.blackboard.hasGoods = false
  skynet.error(("%s: %s has sold, and has %d gold"):format(zoneName, unit.name, unit.gold))
end)

local tree = bt.loadTree("Trader.xml", { actions = { Walk = Walk, Sell = Sell } })
local crowd, agents = bt.Crowd.new(), {}

-- While a tick waits for an answer, the crowd cannot be ticked again and that agent cannot be saved.
local inTurn = require("skynet.queue")()
local commands = {}

---@param unit { name: string, gold: integer }
---@param values table its blackboard's
function commands.spawn(unit, values)
  agents[unit.name] = tree:spawn(unit, { blackboard = values })
  crowd:add(agents[unit.name], THINK)
end

---@param count integer
function commands.populate(count)
  for index = 1, count do
    commands.spawn({ name = "local " .. index, gold = 0 }, { way = 20 + index % 50 })
  end
end

---@param unit { name: string, gold: integer }
---@param text string
function commands.arrive(unit, text)
  local agent = tree:spawn(unit)
  agent:restore(text)
  agents[unit.name] = agent
  crowd:add(agent, THINK)
  skynet.error(("%s: %s arrives. %s"):format(zoneName, unit.name, agent:explain()))
end

---@param agent bt.Agent
---@return string text
local function withdraw(agent)
  crowd:remove(agent)
  return agent:saveText()
end

---The zone goes on ticking meanwhile. If the other cannot be reached, the agent stays.
---@param name string
---@param node string
---@param zone string
function commands.send(name, node, zone)
  local agent = agents[name]
  local text = inTurn(withdraw, agent)
  skynet.error(("%s: %s leaves. %s"):format(zoneName, name, agent:explain()))
  if pcall(cluster.call, node, zone, "arrive", agent.owner, text) then
    agent:destroy()
    agents[name] = nil
  else
    crowd:add(agent, THINK)
    skynet.error(("%s: %s stays, as %s does not answer"):format(zoneName, name, node))
  end
end

---@param frames integer
---@return integer ticks
function commands.step(frames)
  local ticks = 0
  for _ = 1, frames do
    ticks = ticks + inTurn(crowd.tick, crowd, DT)
  end
  return ticks
end

function commands.play()
  skynet.timeout(math.floor(DT * 100), function()
    commands.play()
    commands.step(1)
  end)
end

skynet.start(function()
  skynet.dispatch("lua", function(_, _, command, ...) skynet.retpack(commands[command](...)) end)
end)
