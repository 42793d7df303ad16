local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local function performer(body, onExit)
  return scenario('<Condition expression="onStage"><Action behavior="Perform" act="2"/></Condition>', {
    variables = "bool onStage = true",
    actions = { Perform = bt.coroutine(body, onExit) },
  })
end

local function noteExit(owner, status) owner[#owner + 1] = status end

describe("a coroutine action", function()
  it("is resumed once a tick, gets each dt from yield, and succeeds by returning nothing", function()
    local unit = performer(function(owner, run)
      owner[1] = run.params.act
      owner[2] = coroutine.yield()
      owner[3] = coroutine.yield()
    end, noteExit)
    assert.equal("success", unit:tick(1):tick(0.5):tick(0.125).status)
    assert.same({ 2, 0.5, 0.125, "success" }, unit.owner)
  end)

  it("may fail, but not with a boolean", function()
    assert.equal("failure", performer(function() return bt.FAILURE end):tick().status)
    expect.raises(function()
      performer(function() return true end):tick()
    end, "Perform", "SUCCESS")
  end)

  it("waits as long as a Wait node does", function()
    for _, seconds in ipairs({ 0, 0.1, 0.3, 1, 2.55 }) do
      local node = scenario(('<Wait seconds="%s"/>'):format(seconds), { dt = 0.1 })
      local unit = performer(function() bt.wait(seconds) end)
      unit.dt = 0.1
      assert.same(node:statuses(40), unit:statuses(40))
    end
  end)

  it("starts over after an interruption", function()
    local unit = performer(function(owner)
      owner[#owner + 1] = "bow"
      bt.wait(10)
      owner[#owner + 1] = "never"
    end, noteExit)
    unit:tick():set("onStage", false):tick():set("onStage", true):tick()
    assert.same({ "bow", "interrupted", "bow" }, unit.owner)
  end)

  it("is a coroutine of its own in each agent", function()
    local unit = performer(function(owner) bt.wait(owner.pause) end)
    local quick = unit.tree:spawn({ pause = 0.25 })
    unit.owner.pause = 5
    unit:tick()
    quick:tick(0.25)
    assert.same({ "running", "success" }, { unit:tick().status, quick:tick(0.25) })
  end)

  it("can still wait after it has ticked another agent's coroutine", function()
    local extra = performer(function() bt.wait(100) end)
    local unit = performer(function()
      extra:tick(7)
      bt.wait(0.5)
    end)
    assert.same({ "running", "running", "success" }, unit:statuses(3))
  end)

  it("reports an error with the coroutine's own traceback, after onExit", function()
    local function stumble() error("tripped") end
    local unit = performer(function()
      coroutine.yield()
      stumble()
    end, noteExit):tick()
    expect.raises(function() unit:tick() end, "tripped", "Perform", "unit.xml:1", "stumble")
    assert.same({ "interrupted" }, unit.owner)
  end)

  it("may destroy its own agent", function()
    local unit = performer(function(_, run)
      run.agent:destroy()
      bt.wait(1)
    end, noteExit)
    assert.equal("interrupted", unit:tick().status)
    assert.same({ "interrupted" }, unit.owner)
  end)

  if coroutine.close then
    it("is closed when it is interrupted", function()
      local unit = performer(load([[
        local owner = ...
        local _ <close> = setmetatable({}, { __close = function() owner.closed = true end })
        coroutine.yield()
      ]]))
      assert.is_nil(unit:tick().owner.closed)
      assert.is_true(unit:set("onStage", false):tick().owner.closed)
    end)
  end

  it("refuses wrong arguments", function()
    expect.raises(function() bt.coroutine({}) end, "coroutines_spec.lua:", "function")
    expect.raises(function() bt.coroutine(print, "exit") end, "coroutines_spec.lua:", "function")
    expect.raises(function() bt.wait(1) end, "coroutines_spec.lua:", "bt.coroutine")
    for _, seconds in ipairs({ -1, 0 / 0, "1" }) do
      expect.raises(function()
        performer(function() bt.wait(seconds) end):tick()
      end, "seconds", "unit.xml:1")
    end
  end)
end)

describe("a stray yield in a table action", function()
  local function stray()
    local function yieldOnce(run)
      if run.updates == 2 then coroutine.yield("stray") end
    end
    return scenario('<Parallel><Action behavior="Nap"/><Action behavior="Snore"/></Parallel>', {
      hooks = { Nap = { Update = yieldOnce } },
    }):tick()
  end

  local function suspend(unit)
    local thread = coroutine.create(function() return unit.agent:tick(0) end)
    return thread, coroutine.resume(thread)
  end

  it("is an error like any other outside a coroutine", function()
    local unit = stray()
    expect.raises(function() unit:tick() end, "yield", "Nap", "unit.xml:1")
    assert.same({ "Nap update", "Nap exit", "Snore exit" }, unit.lastTick)
  end)

  if _VERSION == "Lua 5.1" and not jit then
    it("is an error inside a coroutine too, as Lua 5.1 cannot yield there", function()
      local _, ok, message = suspend(stray())
      assert.is_false(ok)
      expect.contains(message, "yield", "Nap")
    end)
    return
  end

  it("suspends the game's coroutine, and the tick goes on when that is resumed", function()
    local unit = stray()
    local thread, _, yielded = suspend(unit)
    assert.equal("stray", yielded)
    -- Other agents go on meanwhile.
    assert.equal("success", scenario('<Check expression="true"/>'):tick().status)
    assert.equal("running", unit.tree:spawn({}):tick(1))
    unit:during(function() assert.same({ true, "running" }, { coroutine.resume(thread) }) end)
    assert.same({ "Snore update" }, unit.lastTick)
  end)

  it("is given up, with one error, when the main thread ticks the agent", function()
    local unit = stray()
    suspend(unit)
    expect.raises(function() unit:tick() end, "yield")
    assert.same({ "Nap exit", "Snore exit" }, unit.lastTick)
    assert.same({ "Nap execute", "Nap update", "Snore execute", "Snore update" }, unit:tick().lastTick)
  end)

  for _, method in ipairs({ "reset", "destroy" }) do
    it("is given up by " .. method .. ", and does nothing if it is resumed after all", function()
      local unit = stray()
      local thread = suspend(unit)
      assert.same({ "Nap exit", "Snore exit" }, unit:during(unit.agent[method]).lastTick)
      assert.same({}, unit:during(function() coroutine.resume(thread) end).lastTick)
      assert.equal(method == "reset" and "running" or "interrupted", unit:tick().status)
    end)
  end
end)
