package.path = "examples/harvest/?.lua;" .. package.path

local Raid = require("game.raid")
local Session = require("game.session")
local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local process = require("spec.support.process")

local TREES = "examples/harvest/trees"

local function terminal(flags) return process.shell(process.lua .. " examples/harvest/terminal.lua " .. flags) end

local function edited(pattern, replacement)
  local text, count = files.read(TREES .. "/Harvest.xml"):gsub(pattern, replacement)
  assert.equal(1, count)
  return text
end

describe("verifying the harvest", function()
  local function verify(text)
    local output, code
    files.inFolder({ ["Mine.xml"] = text }, function(folder)
      output, code = terminal("--verify " .. process.quote(folder .. "/Mine.xml"))
    end)
    return output, code
  end

  it("finds that the tree and the state machine agree", function()
    local output, code = terminal("--verify")
    assert.matches("^OK: .* 10000 frames %([1-9]%d+ minerals%)", output)
    assert.equal(0, code)
  end)

  it("accepts the same tree from elsewhere, with no script", function()
    local output, code = verify(edited("<Script [^>]*>", ""))
    assert.equal(0, code, output)
  end)

  it("fails when the tree gathers for a moment less", function()
    local output, code = verify(edited(">= 3%.0", ">= 2.9"))
    expect.contains(output, "FAILED: on frame", "RetriveRes by the tree and GatherRes by the state machine")
    assert.equal(1, code)
  end)

  it("fails with the problem when the tree does not load", function()
    local output, code = verify(edited('expression="IsNearBase"', 'expression="IsNeerBase"'))
    expect.contains(output, "FAILED", "Mine.xml:9:", "IsNearBase")
    assert.equal(1, code)
  end)
end)

describe("the harvest in a terminal", function()
  it("plays to its end from another directory", function()
    local output, code = process.shell("cd examples && " .. process.lua .. " harvest/terminal.lua")
    assert.matches("[1-9]%d+ minerals in 60 s", output)
    assert.equal(0, code)
  end)

  it("lists its options when given a wrong one", function()
    local output, code = terminal("--verfiy")
    expect.contains(output, "`--verfiy`", "--verify [FILE]")
    assert.equal(2, code)
  end)
end)

describe("a game of harvest", function()
  local function inRaid(seconds)
    local session = Session.new(TREES, os.clock)
    session:update(1)
    Raid.begin(session.world)
    session:update(seconds)
    return session
  end

  local function playUntilAttack(session, unit)
    while session.agents[unit]:running()[1] ~= "Attack" do
      session:update(1 / 30)
    end
  end

  local function positions(session)
    local found = { minerals = session.world.minerals }
    for unit, agent in pairs(session.agents) do
      found[unit.name] = { unit.x, unit.y, unit.health, agent:running() }
    end
    return found
  end

  it("loads with no warning", function()
    local warnings = {}
    for name, tree in pairs(Session.new(TREES, os.clock).folder.trees) do
      warnings[name] = tree.warnings
    end
    assert.same({ Alarm = {}, Combat = {}, Guard = {}, Harvest = {}, Raider = {}, Worker = {} }, warnings)
  end)

  it("has a catalog.json that lists its actions, sensors and functions as they are", function()
    -- To renew it, write `bt.catalog(require("game.behaviors"))` to the file.
    assert.equal(bt.catalog(require("game.behaviors")), files.read(TREES .. "/catalog.json"))
  end)

  it("answers alarms on both sides, fights the raids off, and goes back to work", function()
    local session, seen = Session.new(TREES, os.clock), {}
    while (session.world.raids < 2 or #session.world.units.Raider > 0) and session.world.time < 120 do
      session:update(0.1)
      for unit, agent in pairs(session.agents) do
        seen[unit.kind .. " " .. (agent:running()[1] or "")] = true
        for _, node in ipairs(unit.kind ~= "Worker" and agent:inspect() or {}) do
          if node.text == "Answer the alarm" and node.status == "running" then seen[unit.kind .. " answers"] = true end
        end
      end
    end
    local expected = "Guard answers,Raider answers,Worker Flee,Worker Hide,Guard Patrol,Guard Chase,"
      .. "Guard Attack,Guard Aim,Raider Advance,Raider Chase,Raider Attack,Raider Retreat"
    for event in expected:gmatch("[^,]+") do
      assert.is_true(seen[event], event)
    end
    session:update(10)
    assert.equal(0, #session.world.units.Raider)
    for _, worker in ipairs(session.world.units.Worker) do
      assert.falsy(worker.isFleeing or worker.isHidden, worker.name)
    end
  end)

  it("lets every guard have a turn, and never more than two attack at once", function()
    local session, most, attackers = inRaid(0), 0, {}
    for _ = 1, 15 * 30 do
      session:update(1 / 30)
      local count = 0
      for _, guard in ipairs(session.world.units.Guard) do
        if session.agents[guard]:running()[1] == "Attack" then
          count, attackers[guard.id - Raid.WORKERS] = count + 1, true
        end
      end
      most = math.max(most, count)
    end
    assert.same({ 2, { true, true, true, true } }, { most, attackers })
  end)

  it("has a raider finish its attack before it retreats", function()
    local session = inRaid(0.1)
    local raider = session.world.units.Raider[1]
    playUntilAttack(session, raider)
    raider.health = 14
    session:update(1 / 30)
    assert.same({ "Attack" }, session.agents[raider]:running())
    session:update(0.4)
    assert.same({ "Retreat" }, session.agents[raider]:running())
  end)

  it("has a guard walk its posts in order", function()
    local session, visited = Session.new(TREES, os.clock), {}
    session.world.nextRaid = math.huge
    session:update(0.1)
    local guard = session.world.units.Guard[1]
    while #visited < #guard.route and session.world.time < 60 do
      local post = session.agents[guard].blackboard.post
      if post ~= visited[#visited] then visited[#visited + 1] = post end
      session:update(0.5)
    end
    assert.same(guard.route, visited)
  end)

  it("is robbed when nobody defends the base", function()
    local session = Session.new(TREES, os.clock)
    session.world.minerals = 1000
    for _, worker in ipairs(session.world.units.Worker) do
      worker.isGone = true
    end
    session:muster()
    Raid.begin(session.world)
    local raiders = #session.world.units.Raider
    session:update(16)
    assert.equal(1000 - 25 * raiders, session.world.minerals)
  end)

  it("connects on the port it is given, and stands still while it is held", function()
    local connect, isHeld, asked = bt.connect, bt.isHeld, nil
    finally(function()
      bt.connect, bt.isHeld = connect, isHeld
    end)
    bt.connect, bt.isHeld = function(options) asked = options end, function() return true end
    local session = Session.new(TREES, os.clock)
    session:connect(require("game.flags")({ "--connect=4321" }).port)
    session:update(1)
    assert.same({ port = 4321 }, asked)
    assert.equal(0, session.world.time)
  end)

  it("adds and dismisses workers, but never the first crew", function()
    local session = Session.new(TREES, os.clock)
    session:hire(100)
    assert.equal(Raid.WORKERS + 100, session:countAgents())
    session:hire(-500)
    assert.equal(Raid.WORKERS, session:countAgents())
  end)

  it("mines nearly as much with `think`, through a raid and a load", function()
    local always, seldom = inRaid(0), inRaid(0)
    seldom:switchThink()
    for _, session in ipairs({ always, seldom }) do
      session:update(7)
      assert(session:restore(session:save()))
      session:update(25)
      assert.is_false(Raid.isOn(session.world))
    end
    assert.are_not.same(positions(always), positions(seldom))
    assert.is_true(seldom.world.minerals > always.world.minerals * 0.7)
  end)

  it("has the same future after a save in mid-fight is loaded, into a new game or over the old one", function()
    local original, copy = inRaid(7), Session.new(TREES, os.clock)
    original:hire(3)
    original:switchThink()
    original:update(0.1)
    original:switchThink()
    playUntilAttack(original, original.world.units.Guard[1])
    local text = original:save()
    original:update(8)
    local future = positions(original)
    for _, session in ipairs({ copy, original }) do
      assert(session:restore(text))
      session:update(8)
      assert.same(future, positions(session))
    end
  end)

  it("can be saved and loaded as a raid begins, and while units fall", function()
    local session = inRaid(0)
    for _ = 1, 8 do
      assert(session:restore(session:save()))
      session:update(2.5)
    end
    assert.is_false(Raid.isOn(session.world))
  end)

  it("refuses a save that was cut short, and goes on as it was", function()
    local session, twin = inRaid(7), inRaid(7)
    local text = session:save()
    assert.same({ false, "the save is damaged: its end is missing" }, { session:restore(text:sub(1, -200)) })
    assert.is_false(session:restore(text:match("^(.*)\n")))
    assert.is_false(session:restore(""))
    session:update(2)
    twin:update(2)
    assert.same(positions(twin), positions(session))
  end)

  it("plays on through a broken file, and takes up the mended one", function()
    files.inFolder({}, function(folder)
      process.shell(("cp -R %s/. %s"):format(TREES, process.quote(folder)))
      local session = Session.new(folder, os.clock)
      files.write(folder .. "/Harvest.xml", edited("fGatheringTime >=", "fGatherTime >="))
      assert.is_false(session:reloadIfChanged())
      session:update(1)
      assert.is_false(session:reloadIfChanged())
      expect.contains(session.problem, "Harvest.xml:18:", "fGatherTime")

      files.write(folder .. "/Harvest.xml", edited(">= 3%.0", ">= 1000"))
      assert.is_true(session:reloadIfChanged())
      assert.is_nil(session.problem)
      session:update(10)
      assert.equal(0, session.world.minerals)
    end)
  end)
end)
