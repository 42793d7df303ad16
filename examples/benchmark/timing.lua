-- Runs several ways of doing the same work in turns, so that a slow moment of the machine falls on all alike.
local timing = { DT = 1 / 60 }

---How far apart the outcomes may be of sides that decide equally seldom, but on different frames.
local TOLERANCE = 0.1

---Units and their actions. Each side makes its own, so that sides share no data.
---@class bench.Workload
---@field xml string
---@field tree bench.Node? the same tree, if it has only priorities, conditions and actions
---@field actions table<string, table>
---@field sensors table<string, function>?
---@field values table<string, any> the blackboard's starting values
---@field unit fun(index: integer): table
---@field sense fun(unit: table, blackboard: table)
---@field decide (fun(blackboard: table): table)? `tree` written out by hand, which gives the action
---@field outcome string? the field of a unit that counts what it has got done
---@field byHand function? its own engine, where `tree` cannot give one
---@field stateMachine function?

---Gives a function that makes a unit's agent, and one that ticks an agent or else the crowd that ticks them all.
---@alias bench.Engine fun(work: bench.Workload): function, function, bt.Crowd?

---@class bench.Side
---@field name string
---@field work fun(index: integer): bench.Workload
---@field engine bench.Engine
---@field variety integer? how many different workloads share the loop
---@field thinks boolean? whether it decides less often than it acts

---@class bench.Result
---@field nanoseconds number a tick's median time
---@field ratios number[] its median ratio to that of each side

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
local agents, tick, crowd, frames, dt = ...
local start = os.clock()
for _ = 1, frames do
  if crowd then
    crowd:tick(dt)
  else
    for index = 1, #agents do tick(agents[index], dt) end
  end
end
return (os.clock() - start) * 1e9 / frames / #agents]]

---@param side bench.Side
---@param count integer
---@param frames integer
local function prepare(side, count, frames)
  local works, spawns, units, agents, tick, crowd = {}, {}, {}, {}, nil, nil
  for index = 1, side.variety or 1 do
    works[index] = side.work(index)
    spawns[index], tick, crowd = side.engine(works[index])
  end
  for index = 1, count do
    local kind = (index - 1) % #works + 1
    units[index] = works[kind].unit(index)
    agents[index] = spawns[kind](units[index])
  end
  local round = timing.compile(ROUND)
  return {
    side = side,
    outcome = works[1].outcome,
    units = units,
    times = {},
    round = function() return round(agents, tick, crowd, frames, timing.DT) end,
  }
end

---@param runner table
---@return number
local function totalOutcome(runner)
  local total = 0
  for _, unit in ipairs(runner.units) do
    total = total + unit[runner.outcome]
  end
  return total
end

---@param runner table
---@param model table the first runner that decides as often
local function checkAgreement(runner, model)
  local disagree = ("%s and %s disagree on "):format(runner.side.name, model.side.name)
  if runner.side.thinks then
    local total, expected = totalOutcome(runner), totalOutcome(model)
    if math.abs(total - expected) <= expected * TOLERANCE then return end
    error(disagree .. ("the total of `%s`: %g and %g"):format(runner.outcome, total, expected), 0)
  end
  for number, expected in ipairs(model.units) do
    for key, value in pairs(expected) do
      if runner.units[number][key] ~= value then error(disagree .. ("`%s` of unit %d"):format(key, number), 0) end
    end
  end
end

---@param runner table
---@param runners table[]
---@return bench.Result
local function summarize(runner, runners)
  local result, times = { ratios = {} }, {}
  for index, other in ipairs(runners) do
    local ratios = {}
    for round, time in ipairs(runner.times) do
      times[round], ratios[round] = time, time / math.max(other.times[round], 1e-3)
    end
    result.ratios[index] = timing.median(ratios)
  end
  result.nanoseconds = timing.median(times)
  return result
end

---Times the sides, and raises an error unless those that decide equally often have done the same work.
---@param sides bench.Side[]
---@param count integer agents
---@param settings bench.Settings
---@param onWarm function? called once the first third of the rounds is over
---@return bench.Result[]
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
    end
    if onWarm and round == rounds / 3 then onWarm() end
  end
  local models = {}
  for index, runner in ipairs(runners) do
    local thinks = runner.side.thinks == true
    if models[thinks] then checkAgreement(runner, models[thinks]) end
    models[thinks] = models[thinks] or runner
    results[index] = summarize(runner, runners)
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
      line:format(title, sides[index].name, result.nanoseconds, result.ratios[1], sides[1].name, results[1].nanoseconds)
    )
  end
end

return timing
