-- Runs several ways of doing the same work in turns, so that a slow moment of the machine falls on all alike.
local timing = {}

local DT = 1 / 60

---Units and their actions. Each side makes its own, so that sides share no data.
---@class bench.Workload
---@field xml string
---@field tree bench.Node? the same tree, if it has only priorities, conditions and actions
---@field actions table<string, table>
---@field sensors table<string, function>?
---@field values table<string, any> the blackboard's starting values
---@field unit fun(index: integer): table
---@field sense fun(unit: table, blackboard: table)
---@field byHand function? its own engine, where `tree` cannot give one
---@field stateMachine function?

---Gives a function that makes a unit's agent, and one that ticks an agent.
---@alias bench.Engine fun(work: bench.Workload): function, function

---@class bench.Side
---@field name string
---@field work fun(index: integer): bench.Workload
---@field engine bench.Engine
---@field variety integer? how many different workloads share the loop

---A module with functions of its own. LuaJIT compiles each function once, for whoever calls it first.
---@param name string
---@return any
function timing.fresh(name)
  package.loaded[name] = nil
  return require(name)
end

---@param source string
---@return function
function timing.compile(source) return assert((rawget(_G, "loadstring") or load)(source)) end

---@param list number[]
---@return number
function timing.median(list)
  table.sort(list)
  return list[math.ceil(#list / 2)]
end

local ROUND = [[
local agents, tick, frames, dt = ...
local start = os.clock()
for _ = 1, frames do
  for index = 1, #agents do tick(agents[index], dt) end
end
return (os.clock() - start) * 1e9 / frames / #agents]]

---@param side bench.Side
---@param count integer
---@param frames integer
local function prepare(side, count, frames)
  local works, spawns, units, agents, tick = {}, {}, {}, {}, nil
  for index = 1, side.variety or 1 do
    works[index] = side.work(index)
    spawns[index], tick = side.engine(works[index])
  end
  for index = 1, count do
    local kind = (index - 1) % #works + 1
    units[index] = works[kind].unit(index)
    agents[index] = spawns[kind](units[index])
  end
  local round = timing.compile(ROUND)
  return { units = units, times = {}, ratios = {}, round = function() return round(agents, tick, frames, DT) end }
end

---Times the sides, and raises an error unless all leave their units as the first does.
---@param sides bench.Side[]
---@param count integer agents
---@param settings bench.Settings
---@param onWarm function? called once the first third of the rounds is over
---@return { nanoseconds: number, ratio: number }[] results a tick's median time, and its median ratio to the first side's
function timing.compare(sides, count, settings, onWarm)
  local rounds, ticks = 15, settings.ticks or 150000
  if settings.quick then
    rounds, ticks, count = 3, 2000, math.min(count, 10)
  end
  local jit, runners, results = rawget(_G, "jit"), {}, {}
  if jit then
    jit.flush()
    -- The sides share one process, and a large tree of `if`s alone takes most of the default room for traces.
    jit.opt.start("maxtrace=" .. 1000 * #sides, "maxmcode=" .. 512 * #sides)
  end
  collectgarbage()
  for index, side in ipairs(sides) do
    runners[index] = prepare(side, count, math.max(math.ceil(ticks / count), 15))
  end
  for round = 1, rounds do
    for _, runner in ipairs(runners) do
      runner.times[round] = runner.round()
      runner.ratios[round] = runner.times[round] / math.max(runners[1].times[round], 1e-3)
    end
    if onWarm and round == rounds / 3 then onWarm() end
  end
  for index, runner in ipairs(runners) do
    for number, expected in ipairs(runners[1].units) do
      for key, value in pairs(expected) do
        if runner.units[number][key] ~= value then
          error(("%s and %s disagree on `%s` of unit %d"):format(sides[index].name, sides[1].name, key, number), 0)
        end
      end
    end
    results[index] = { nanoseconds = timing.median(runner.times), ratio = timing.median(runner.ratios) }
  end
  return results
end

---Compares, and prints a line for each side after the first.
---@param title string
---@param sides bench.Side[]
---@param count integer
---@param settings bench.Settings
---@param onWarm function?
function timing.report(title, sides, count, settings, onWarm)
  local results = timing.compare(sides, count, settings, onWarm)
  for index = 2, #sides do
    local line = "  %-30s %-20s %6.0f ns a tick, %5.2f times %s (%.0f ns)"
    local result = results[index]
    print(
      line:format(title, sides[index].name, result.nanoseconds, result.ratio, sides[1].name, results[1].nanoseconds)
    )
  end
end

return timing
