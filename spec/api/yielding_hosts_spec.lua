-- Servers that run all code in coroutines, and block by yielding to their scheduler.
local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local NESTED = {}

-- A host with tasks that `call` blocks until `answer`, and with a `library` for coroutines within them.
local function newHost()
  local host, waiting = {}, {}
  local function run(task, ...)
    local ok, question = coroutine.resume(task, ...)
    if not ok then error(question, 0) end
    if question then waiting[question] = task end
  end
  function host.start(body)
    run(coroutine.create(function() body() end))
  end
  function host.call(question) return coroutine.yield(question) end
  function host.answer(question, answer) run(assert(waiting[question], "nobody has asked that"), answer) end
  function host.kill(question)
    if coroutine.close then coroutine.close(waiting[question]) end
    waiting[question] = nil
  end

  local function passUp(thread, ok, first, ...)
    if not ok or coroutine.status(thread) == "dead" then return ok, first, ... end
    if first == NESTED then return ok, ... end
    return passUp(thread, coroutine.resume(thread, coroutine.yield(first, ...)))
  end
  host.library = {
    create = coroutine.create,
    resume = function(thread, ...) return passUp(thread, coroutine.resume(thread, ...)) end,
    yield = function(...) return coroutine.yield(NESTED, ...) end,
  }
  return host
end

local function hostWithLibrary()
  local host = newHost()
  bt.setCoroutineLibrary(host.library)
  finally(function() bt.setCoroutineLibrary(coroutine) end)
  return host
end

local function performer(action) return scenario('<Action behavior="Perform"/>', { actions = { Perform = action } }) end

describe("the host's coroutine library", function()
  it("must have create, resume and yield", function()
    expect.raises(function() bt.setCoroutineLibrary("skynet") end, "yielding_hosts_spec.lua:", "a table")
    expect.raises(function() bt.setCoroutineLibrary({ create = print, resume = print }) end, "`yield`", "a function")
  end)

  it("leaves a coroutine that has begun with the library that made it", function()
    local unit = performer(bt.coroutine(function() bt.wait(0.5) end)):tick()
    hostWithLibrary()
    assert.same({ "running", "success", "running", "running", "success" }, unit:statuses(5))
  end)

  it("reports an error in the action with its traceback", function()
    hostWithLibrary()
    local function stumble() error("tripped") end
    local unit = performer(bt.coroutine(function() stumble() end))
    expect.raises(function() unit:tick() end, "tripped", "Perform", "stumble")
  end)
end)

-- Lua 5.1 cannot yield through a tick. `coroutines_spec.lua` has the error that it gives.
if _VERSION == "Lua 5.1" and not jit then return end

describe("a coroutine action on such a host", function()
  it("blocks within its tick, gets its own answer, and still waits for ticks", function()
    local host = hostWithLibrary()
    local action = bt.coroutine(function(owner)
      owner[1] = host.call(owner.question)
      owner[2] = host.library.yield()
      bt.wait(0.5)
    end)
    local first, second = performer(action), performer(action)
    first.owner.question, second.owner.question = "first", "second"
    host.start(function() first:tick() end)
    host.start(function() second:tick() end)
    host.answer("second", "B")
    assert.same({ second = "running" }, { first = first.status, second = second.status })
    host.answer("first", "A")
    host.start(function() assert.same({ "running", "running", "success" }, first:statuses(3)) end)
    assert.same({ "A", 0.25, "B" }, { first.owner[1], first.owner[2], second.owner[1] })
  end)

  it("runs as the API page shows", function()
    local host = hostWithLibrary()
    local globals = { bt = bt, skynet = host, require = function() return host.library end }
    bt.setCoroutineLibrary(coroutine)
    local unit = performer(docs.run(docs.example("docs/api.md", "Hosts that block by yielding", "lua"), globals))
    host.start(function() unit:tick() end)
    host.answer("market", 12)
    assert.same({ 12, "running" }, { unit.owner.price, unit.status })
    assert.equal("success", unit:tick().status)
  end)
end)

describe("a tick that is blocked", function()
  local function blocked(host)
    local function askOnce(_, owner)
      if owner.hasAsked then return end
      owner.hasAsked = true
      host.call("way")
    end
    local nodes = '<Parallel><Action behavior="Hum"/><Slot name="guide"><Action behavior="Ask"/></Slot></Parallel>'
    local unit = scenario(nodes, { hooks = { Ask = { Update = askOnce } } })
    host.start(function() unit:tick() end)
    return unit
  end

  local function fromTask(host, unit, body)
    return unit:during(function() host.start(body) end).lastTick
  end

  for _, method in ipairs({ "reset", "destroy" }) do
    it("is stopped by another task's " .. method .. " once its callback returns", function()
      local host = newHost()
      local unit = blocked(host)
      assert.same({}, fromTask(host, unit, function() unit.agent[method](unit.agent) end))
      assert.same({ "Hum exit", "Ask exit" }, unit:during(function() host.answer("way") end).lastTick)
    end)

    it("and then killed is given up by a forced " .. method .. " from another task", function()
      local host = newHost()
      local unit = blocked(host)
      host.kill("way")
      expect.raises(function()
        host.start(function() unit:tick() end)
      end, "yielded", "force = true")
      local calls = fromTask(host, unit, function() unit.agent[method](unit.agent, { force = true }) end)
      assert.same({ "Hum exit", "Ask exit" }, calls)
      host.start(function() unit:tick() end)
      assert.equal(method == "reset" and "running" or "interrupted", unit.status)
      local other = unit.tree:spawn({ hasAsked = true })
      assert.equal(method == "reset" and "failure" or "running", other:tick(0))
    end)
  end

  it("and then killed within a coroutine action gets its onExit, and starts over", function()
    local host, exits = hostWithLibrary(), {}
    local unit =
      performer(bt.coroutine(function() host.call("way") end, function(_, status) exits[#exits + 1] = status end))
    host.start(function() unit:tick() end)
    host.kill("way")
    host.start(function()
      unit.agent:reset({ force = true })
      unit:tick()
    end)
    host.answer("way")
    assert.same({ "interrupted", "success" }, exits)
  end)
end)

describe("force", function()
  it("still waits for the agent's own callback to return", function()
    local function quit(run, owner)
      run.agent:destroy({ force = true })
      owner.exitsBefore = owner.exits
    end
    local function count(owner) owner.exits = owner.exits + 1 end
    local asTable = { Update = quit, Exit = function(_, owner) count(owner) end }
    for _, action in ipairs({ asTable, bt.coroutine(function(owner, run) quit(run, owner) end, count) }) do
      local unit = performer(action)
      unit.owner.exits = 0
      newHost().start(function() unit:tick() end)
      assert.same({ "interrupted", { exitsBefore = 0, exits = 1 } }, { unit.status, unit.owner })
    end
  end)
end)
