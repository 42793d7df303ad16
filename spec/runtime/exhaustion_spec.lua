-- Lua runs out of memory or of stack at every point in turn. Each case has a process of its own.
local process = require("spec.support.process")

local PRELUDE = [=[
  -- What LuaJIT does when its compiler runs out of memory is not ours to test. The bridge has been chosen by then.
  local function stopCompiling() if jit then jit.off() end end
  local limitMemory
  for pattern in package.cpath:gmatch("[^;]+") do
    limitMemory = limitMemory or package.loadlib(pattern:gsub("%?", "behavior_tree"), "behavior_tree_limit_memory")
  end

  local function withRoom(bytes, action, a, b)
    -- What has a finalizer is freed only by a second cycle, and would make room.
    collectgarbage()
    collectgarbage()
    -- Lifting the limit takes a call, for which there has to be room, and in which the collector must not shrink a table.
    collectgarbage("stop")
    pcall(pcall, type, 1)
    limitMemory(bytes)
    local ok, problem = pcall(action, a, b)
    limitMemory()
    collectgarbage("restart")
    return ok, problem
  end

  local NODES = [[<Priority>
    <Condition expression="hp less 30"><Action behavior="Flee" to="{word}"/></Condition>
    <Parallel><Action behavior="Walk"/><Action behavior="Look"/></Parallel>
  </Priority>]]
  local function newUnit(hooks)
    local unit = require("spec.support.scenario")(NODES, { variables = "float hp = 100, string word, int n", hooks = hooks })
    stopCompiling()
    return unit
  end
]=]

-- It does not close the state: LuaJIT's count of its memory can be off after a failed allocation, which it asserts on.
local function printedBy(source) return table.concat(process.lines(PRELUDE .. source .. "\nos.exit(0)"), " ") end

describe("with too little memory", function()
  it("opening the module is an error, and works later", function()
    local refused = 0
    for _, kilobytes in ipairs({ 0, 1, 2, 4, 8, 63, 66, 80, 100, 150, 200 }) do
      local outcome = printedBy(([[
        print((withRoom(%d * 1024, require, "behavior_tree")))
        package.loaded.behavior_tree = nil
        print(newUnit():tick().status)
      ]]):format(kilobytes))
      assert.matches(" running$", outcome)
      refused = refused + (outcome:find("^false") and 1 or 0)
    end
    assert.is_true(refused >= 6)
  end)

  it("a tick is an error, and the next starts from the root", function()
    local source = [[
      local failures = 0
      for bytes = 0, 3000, 24 do
        local open = {}
        local hooks = { Execute = function(run) open[run] = true end, Exit = function(run) open[run] = nil end }
        local unit = newUnit({ Walk = hooks, Look = hooks, Flee = hooks }):tick():set("hp", 5)
        failures = failures + (withRoom(bytes, unit.agent.tick, unit.agent, 0) and 0 or 1)
        assert(unit:tick().status == "running" and table.concat(unit.agent:running()) == "Flee", bytes)
      end
      print(failures > 0)
    ]]
    assert.equal("true", printedBy(source))
  end)

  it("a restore either happens whole, or leaves the agent as it was", function()
    local source = [[
      local serialize, outcomes = require("spec.support.serialize"), {}
      local unit = newUnit():set("hp", 5):set("word", "home"):set("n", 7):tick()
      local saved, other = unit.agent:save(), unit.tree:spawn({}, { blackboard = { n = 3, word = "mine" } })
      other:tick(1)
      local before = other:save()
      for bytes = 0, 9000, 40 do
        other:restore(before)
        local ok = withRoom(bytes, other.restore, other, saved)
        assert(serialize(other:save()) == serialize(ok and saved or before), bytes)
        outcomes[ok] = true
      end
      print(outcomes[true] and outcomes[false])
    ]]
    assert.equal("true", printedBy(source))
  end)

  it("an agent that is moving to a reloaded tree keeps its variables", function()
    local source = [[
      local unit, failures = newUnit():set("n", 7):tick(), 0
      for bytes = 0, 6000, 60 do
        unit:edit(NODES, { variables = "float hp = 100, string word, int n, bool extra" .. bytes })
        failures = failures + (withRoom(bytes, unit.agent.tick, unit.agent, 0) and 0 or 1)
        assert(unit:tick().status == "running" and unit.blackboard.n == 7 and not unit.blackboard["extra" .. bytes])
      end
      print(failures > 0)
    ]]
    assert.equal("true", printedBy(source))
  end)
end)

describe("with too little stack", function()
  it("a tick or a reset is an error, and the next tick runs as usual", function()
    -- It goes down until there is no room, and calls the agent at each of the last levels on the way back.
    local source = [[
      local units, failures = {}, 0
      for index = 1, 120 do units[index] = newUnit():tick():set("hp", 5) end
      local function descend()
        local ok, level = pcall(descend)
        level = ok and level + 1 or 1
        local agent = units[level] and units[level].agent
        if agent and not pcall(level % 2 == 0 and agent.tick or agent.reset, agent, 0) then failures = failures + 1 end
        return level
      end
      descend()
      for _, unit in ipairs(units) do
        assert(unit:tick().status == "running" and table.concat(unit.agent:running()) == "Flee")
      end
      print(failures > 0)
    ]]
    assert.equal("true", printedBy(source))
  end)
end)
