-- The Lua module's side of `trial-agreement.test.js`. Run it from the project's root.
--
-- `trial.lua trees COUNT` prints random trees, and `trial.lua play` plays the cases on its input. Both print JSON.
package.path = "./?.lua;" .. package.path
local bt = require("behavior_tree")
local randomTree = require("spec.support.random_tree")
local xml = require("spec.support.xml")

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(it) return ("\\u%04x"):format(it:byte()) end) .. '"'
  end
  if type(value) == "number" then return value - value == 0 and ("%.17g"):format(value) or "null" end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local parts = {}
  for key, item in (value[1] ~= nil and ipairs or pairs)(value) do
    parts[#parts + 1] = (type(key) == "string" and json(key) .. ":" or "") .. json(item)
  end
  return ((value[1] ~= nil or #parts == 0) and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

-- A table that has `make(name)` under every name.
local function any(make)
  return setmetatable({}, {
    __index = function(made, name)
      made[name] = make(name)
      return made[name]
    end,
  })
end

local PARAMETERS = {
  p = "object",
  gait = { type = "string", default = "walk" },
  live = { type = "object", live = true },
  out = { type = "int", output = true },
}

local function note(game, run, what)
  local params = {}
  for name, value in pairs(run.params) do
    params[name] = value
  end
  table.insert(game.calls, { run.name, what, params })
end

local function newAction(name)
  local action = { parameters = PARAMETERS }
  function action:Execute(game)
    self.name, game.runs[self] = name, true
    note(game, self, "started")
  end
  function action:Update(game)
    local result = game.endings[self] or game.step.results[name]
    for output, value in pairs(result == bt.SUCCESS and game.step.outputs[name] or {}) do
      self.params[output] = value
    end
    return result
  end
  function action:Exit(game, status)
    note(game, self, status)
    game.runs[self] = nil
  end
  return action
end

local function newFunction(name)
  return function(game, ...)
    local arguments = {}
    for index = 1, select("#", ...) do
      arguments[index] = tostring((select(index, ...)))
    end
    local own = game.results[("%s(%s)"):format(name, table.concat(arguments, ", "))]
    if own == nil then return game.results[name] end
    return own
  end
end

-- Spawns or destroys other agents until so many hold the Slot.
local function setHolders(game, slot, count)
  local holders = game.holders[slot]
  while #holders > count do
    table.remove(holders):destroy()
  end
  while #holders < count do
    local nodes = ('<Slot name="%s" count="99"><Wait seconds="1"/></Slot>'):format(slot)
    holders[#holders + 1] = bt.loadTreeFromString(xml.file(nodes)):spawn({}, { shared = game.shared })
    holders[#holders]:tick(0)
  end
end

-- A case gives an ending only for an action that has a single run.
local function chooseEndings(game)
  game.endings = {}
  for _, ending in ipairs(game.step.endings) do
    for run in pairs(game.runs) do
      if run.name == ending.action then game.endings[run] = ending.status end
    end
  end
end

local function play(case)
  local game = { runs = {}, results = {}, holders = any(function() return {} end), shared = bt.Blackboard.new() }
  local frames, sensors, sensed = {}, {}, {}
  local tree = bt.loadTreeFromString(case.xml, {
    actions = any(newAction),
    functions = any(newFunction),
    sensors = any(function(name)
      return function() return sensors[name] end
    end),
  })
  local agent = tree:spawn(game, { seed = case.seed, shared = game.shared })
  for _, variable in ipairs(case.variables) do
    sensed[variable.name] = variable.sensor
    if variable.sensor then sensors[variable.sensor] = agent.blackboard[variable.name] end
  end
  for _, step in ipairs(case.steps) do
    game.step, game.calls = step, {}
    for _, write in ipairs(step.writes) do
      if sensed[write.name] then
        sensors[sensed[write.name]] = write.value
      else
        agent.blackboard:set(write.name, write.value)
      end
    end
    for _, result in ipairs(step.functions) do
      game.results[result.name] = result.value
    end
    for _, event in ipairs(step.events) do
      agent:send(event.name, event.fields)
    end
    for slot, count in pairs(step.holders) do
      setHolders(game, slot, count)
    end
    chooseEndings(game)
    local ok, status = pcall(bt.tick, agent, step.dt)
    local values = {}
    for _, variable in ipairs(case.variables) do
      values[variable.name] = agent.blackboard[variable.name]
    end
    frames[#frames + 1] =
      json({ status = ok and status or "error", calls = game.calls, running = agent:running(), values = values })
  end
  return "[" .. table.concat(frames, ",") .. "]"
end

if arg[1] == "trees" then
  for seed = 1, tonumber(arg[2]) do
    print(json(randomTree.file(randomTree.new(seed), { subtrees = seed % 2 == 0 })))
  end
else
  for line in io.lines() do
    print(play(assert(load("return " .. line))()))
  end
end
