local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local NODES = [[<Priority>
  <Condition expression="word == 'go' and hp > 0 and alarm"><Action behavior="Run" pace="{hp}"/></Condition>
  <Parallel><Action behavior="Idle"/><Repeat><Set variable="hp" value="hp + 1"/></Repeat></Parallel>
</Priority>]]

local function fresh()
  return scenario(
    NODES,
    { variables = "string word, float hp", load = { shared = bt.Blackboard.new({ alarm = true }) } }
  ):tick()
end

local AGENT_METHODS = { "tick", "running", "reset", "destroy", "setTree", "explain", "inspect", "save", "restore" }

local function junk()
  return {
    false,
    0,
    -1,
    1.5,
    2 ^ 31,
    2 ^ 53,
    0 / 0,
    "",
    "junk",
    {},
    os.clock,
    io.stdout,
    coroutine.create(function() end),
  }
end

-- Whatever it does, the call comes back; if with an error, then with a string that no panic caused.
local function survives(action, ...)
  local ok, message = pcall(action, ...)
  if ok then return end
  assert.is_string(message)
  assert.does_not.match("panic", message)
end

local function exercise(agent, methods)
  for _, name in ipairs({ "tick", "running", "explain", "inspect", "save", "reset", "tick", "destroy", "tick" }) do
    survives(methods[name], agent, 0.25)
  end
end

local function methodsOf(agent)
  local methods = {}
  for _, name in ipairs(AGENT_METHODS) do
    methods[name] = agent[name]
  end
  return methods
end

local function keysOf(object)
  local keys = {}
  for key in next, object do
    keys[#keys + 1] = key
  end
  return keys
end

describe("a call with the wrong type", function()
  it("is refused by every method of an agent, at the caller's line", function()
    local unit = fresh()
    for _, name in ipairs(AGENT_METHODS) do
      expect.raises(function() unit.agent[name]() end, "misuse_spec.lua:", "agent")
      for _, value in ipairs(junk()) do
        expect.raises(function() unit.agent[name](value, 0) end, "misuse_spec.lua:", "agent")
      end
      expect.raises(function() unit.agent[name](unit.tree, 0) end, "misuse_spec.lua:", "agent")
    end
    assert.same({ "Idle update" }, unit:tick().lastTick)
  end)

  it("is refused by every method of a tree and a blackboard", function()
    local unit = fresh()
    for _, value in ipairs(junk()) do
      for _, name in ipairs({ "spawn", "reload", "reloadIfChanged" }) do
        expect.raises(function() unit.tree[name](value) end, "misuse_spec.lua:", "tree")
      end
      for _, board in ipairs({ unit.blackboard, unit.tree.shared }) do
        survives(board.get, value, "alarm")
        survives(board.set, value, "alarm", true)
        expect.raises(function() board.set("alarm", value) end, "misuse_spec.lua:", "blackboard:set")
        expect.raises(function() board:get(value) end, "misuse_spec.lua:")
        expect.raises(function() board:set(value, 1) end, "misuse_spec.lua:")
      end
    end
  end)

  it("is refused by the loaders", function()
    for _, name in ipairs({ "loadTree", "loadTreeFromString", "loadFolder" }) do
      expect.raises(function() bt[name]() end, "misuse_spec.lua:", "string")
      expect.raises(function() bt[name]({}) end, "misuse_spec.lua:", "string")
      expect.raises(function() bt[name]("a.xml", "options") end, "misuse_spec.lua:", "table")
    end
  end)

  it("never gets further than an error, in any argument", function()
    local unit = fresh()
    for _, value in ipairs(junk()) do
      survives(bt.Blackboard.new, value, value)
      survives(bt.Blackboard.new, { a = value }, { a = value })
      survives(bt.loadTreeFromString, value)
      survives(unit.tree.spawn, unit.tree, value, value)
      survives(unit.tree.spawn, unit.tree, {}, { seed = value, name = value })
      survives(unit.agent.restore, unit.agent, value)
      survives(unit.agent.setTree, unit.agent, value)
    end
    assert.same({ "Idle update" }, unit:tick().lastTick)
  end)
end)

describe("tampering never takes the game down:", function()
  it("an empty table with an agent's metatable", function()
    local agent = fresh().agent
    local metatable = debug.getmetatable(agent)
    exercise(setmetatable({}, metatable), methodsOf(agent))
    assert.equal("running", agent:tick(0))
  end)

  it("a copy of an agent that outlives the original", function()
    local unit = fresh()
    local methods, twin = methodsOf(unit.agent), {}
    for key, value in next, unit.agent do
      twin[key] = value
    end
    setmetatable(twin, debug.getmetatable(unit.agent))
    unit.agent:destroy()
    unit.agent, unit.tree, unit.blackboard = nil, nil, nil
    collectgarbage()
    collectgarbage()
    local newcomer = fresh()
    exercise(twin, methods)
    assert.same({ "Idle update" }, newcomer:tick().lastTick)
  end)

  it("junk, or another tree's agent's part, in any field of an agent", function()
    for _, key in ipairs(keysOf(fresh().agent)) do
      local values = junk()
      values[#values + 1] = rawget(scenario('<Wait seconds="1"/>').agent, key)
      for index = 0, #values do
        local agent = fresh().agent
        local methods = methodsOf(agent)
        rawset(agent, key, values[index])
        exercise(agent, methods)
      end
    end
  end)

  it("junk in any field of a tree", function()
    for _, key in ipairs(keysOf(fresh().tree)) do
      for _, value in ipairs(junk()) do
        local unit = fresh()
        local spawn, reload = unit.tree.spawn, unit.tree.reload
        rawset(unit.tree, key, value)
        survives(function() spawn(unit.tree, {}):tick(0) end)
        survives(reload, unit.tree)
        exercise(unit.agent, methodsOf(unit.agent))
      end
    end
  end)

  it("a blackboard whose metatable is gone, or raises errors", function()
    local function refuse() error("no entry") end
    for _, metatable in ipairs({ false, { __index = refuse, __newindex = refuse, __eq = refuse } }) do
      for _, emptied in ipairs({ false, true }) do
        local unit = fresh()
        for _, board in ipairs({ unit.blackboard, unit.tree.shared }) do
          debug.setmetatable(board, metatable or nil)
          for _, key in ipairs(emptied and keysOf(board) or {}) do
            rawset(board, key, nil)
          end
        end
        exercise(unit.agent, methodsOf(unit.agent))
      end
    end
  end)

  it("an action that wrecks its run or its agent in mid-tick", function()
    for _, part in ipairs({ "run", "agent" }) do
      local function wreck(run)
        local victim = part == "run" and run or run.agent
        debug.setmetatable(victim, nil)
        for _, key in ipairs(keysOf(victim)) do
          victim[key] = nil
        end
        collectgarbage()
        collectgarbage()
      end
      local unit = scenario('<Parallel><Action behavior="Wreck"/><Action behavior="Idle"/></Parallel>', {
        hooks = { Wreck = { Execute = wreck } },
      })
      exercise(unit.agent, methodsOf(unit.agent))
      assert.same({ "Idle update" }, fresh():tick().lastTick)
    end
  end)
end)
