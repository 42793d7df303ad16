local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local function raceBoard(race, variables)
  return ('<BlackBoard race="%s">%s</BlackBoard>'):format(race, xml.variables(variables))
end

local SENTRY =
  '<Priority><Condition expression="alarm"><Action behavior="Arm"/></Condition><Action behavior="Rest"/></Priority>'

describe("a shared variable", function()
  local function sentry(options)
    options.race, options.root = "Elf", raceBoard("Elf", "bool alarm, int horns = 2") .. raceBoard("Orc", "int drums")
    return scenario(SENTRY, options)
  end

  it("is one value for the tree and all its agents", function()
    local unit = sentry({}):tick()
    local other = unit.tree:spawn({})
    other.blackboard.alarm = true
    unit.tree.shared.horns = 5
    assert.same({ "Arm" }, unit:timeline(1))
    assert.same({ true, 5, 5 }, { unit.tree.shared.alarm, unit.blackboard.horns, other.blackboard:get("horns") })
  end)

  it("belongs to one race", function()
    local unit = sentry({})
    assert.equal("Elf", unit.tree.race)
    expect.raises(function() return unit.blackboard.drums end, "drums")
  end)

  it("is hidden by an own variable of the same name", function()
    local unit = sentry({ variables = "string horns = mine" }):set("horns", "still mine")
    assert.equal(2, unit.tree.shared.horns)
  end)

  it("is checked like an own one", function()
    local unit = sentry({})
    expect.raises(function() unit.blackboard:set("horns", 0.5) end, "shared_spec.lua:", "horns", "int")
    expect.raises(function() unit.blackboard.alram = true end, "shared_spec.lua:", "`alarm`")
    expect.raises(function()
      unit.tree.shared.alarm = "yes"
      unit:tick()
    end, "alarm", "bool")
  end)

  it("is written by Set for everyone", function()
    local team = bt.Blackboard.new({ total = 0 }, { total = "int", leader = "object" })
    local unit =
      scenario('<Sequence><Set variable="total" value="total + 1"/><Set variable="leader" value="me"/></Sequence>', {
        variables = "object me",
        load = { shared = team },
      }):tick()
    unit.tree:spawn({}, { blackboard = { me = "second" } }):tick(0)
    assert.equal(team, unit.tree.shared)
    assert.same({ 2, "second" }, { team.total, team.leader })
  end)

  it("is seen in mid-tick when an action has another agent write it", function()
    local team = bt.Blackboard.new({ alarm = false })
    local crier = scenario('<Set variable="alarm" value="true"/>', { load = { shared = team } })
    local unit = scenario(
      '<Sequence><Check expression="not alarm"/><Action behavior="Call"/><Check expression="alarm"/></Sequence>',
      {
        load = { shared = team },
        actions = { Call = function() crier:tick() end },
      }
    )
    assert.equal("success", unit:tick().status)
  end)

  it("comes from the blackboard given to spawn, for that agent alone", function()
    local squad = bt.Blackboard.new({ alarm = true, horns = 0 }, { horns = "int" })
    local unit = sentry({ spawn = { shared = squad } })
    assert.same({ "Arm" }, unit:timeline(1))
    unit:set("horns", 9)
    assert.same({ 9, 2 }, { squad.horns, unit.tree.shared.horns })
  end)

  it("is added to that blackboard if it is missing, and refused if its type differs", function()
    assert.equal(2, sentry({ spawn = { shared = bt.Blackboard.new({}) } }).blackboard.horns)
    expect.raises(function() sentry({ spawn = { shared = bt.Blackboard.new({ alarm = 1 }) } }):tick() end, "alarm")
    expect.raises(function() sentry({ spawn = { shared = { alarm = true } } }) end, "shared", "Blackboard")
    expect.raises(function() sentry({ load = { shared = { alarm = true } } }) end, "shared", "Blackboard")
  end)

  it("may be declared in an include or in RaceGlobal.xml", function()
    local declared = "<Root>" .. raceBoard("Elf", "bool alarm = true") .. "</Root>"
    local included = { race = "Elf", root = '<Include filename="elves.xml"/>', files = { ["elves.xml"] = declared } }
    assert.same({ "Arm" }, scenario(SENTRY, included):timeline(1))
    assert.same({ "Arm" }, scenario(SENTRY, { race = "Elf", files = { ["RaceGlobal.xml"] = declared } }):timeline(1))
  end)
end)

describe("a folder", function()
  local function counter(name, race)
    return "<Root>" .. xml.template(name, '<Set variable="heads" value="heads + 1"/>', { race = race }) .. "</Root>"
  end

  local ARMIES = {
    ["RaceGlobal.xml"] = "<Root>"
      .. raceBoard("Elf", "int heads, float age")
      .. raceBoard("Orc", "int heads")
      .. '<Script filename="global.lua"/></Root>',
    ["Script/global.lua"] = "function GlobalBBUpdate_Elf(board, dt) board.age = board.age + dt * pace end",
    ["archer.xml"] = counter("Archer", "Elf"),
    ["SCOUT.XML"] = counter("Scout", "Elf"),
    ["grunt.xml"] = counter("Grunt", "Orc"),
    ["notes.txt"] = "not a tree",
  }

  local function withArmies(body)
    files.inFolder(ARMIES, function(path) body(bt.loadFolder(path, { env = { pace = 2 } }), path) end)
  end

  it("gives every template by name, and one blackboard for each race", function()
    withArmies(function(folder)
      for _, name in ipairs({ "Archer", "Scout", "Grunt" }) do
        folder.trees[name]:spawn({}):tick(0)
      end
      assert.same({ 2, 1 }, { folder.shared.Elf.heads, folder.shared.Orc.heads })
      assert.equal(folder.shared.Elf, folder.trees.Scout.shared)
    end)
  end)

  it("calls each race's GlobalBBUpdate, where there is one, on update", function()
    withArmies(function(folder)
      folder:update(0.5)
      folder:update(0.25)
      assert.equal(1.5, folder.shared.Elf.age)
      expect.raises(function() folder:update() end, "shared_spec.lua:", "dt")
    end)
  end)

  it("reloads trees, scripts and new files, and keeps the shared values #native", function()
    withArmies(function(folder, path)
      local elves, archer = folder.shared.Elf, folder.trees.Archer:spawn({})
      archer:tick(0)
      files.write(path .. "/archer.xml", (ARMIES["archer.xml"]:gsub("%+ 1", "+ 10")))
      files.write(path .. "/druid.xml", counter("Druid", "Elf"))
      files.write(path .. "/Script/global.lua", "function GlobalBBUpdate_Elf(board) board.age = -1 end")
      assert.is_true(folder:reloadIfChanged())
      archer:tick(0)
      folder.trees.Druid:spawn({}):tick(0)
      folder:update(1)
      assert.same({ 12, -1 }, { elves.heads, elves.age })
      assert.is_false(folder:reloadIfChanged())
    end)
  end)

  it("reloads nothing when one file is broken #native", function()
    withArmies(function(folder, path)
      files.write(path .. "/archer.xml", (ARMIES["archer.xml"]:gsub("%+ 1", "+ 10")))
      files.write(path .. "/grunt.xml", "<Root>")
      local ok, message = folder:reload()
      assert.is_nil(ok)
      expect.contains(message, "grunt.xml:1:")
      folder.trees.Archer:spawn({}):tick(0)
      assert.equal(1, folder.shared.Elf.heads)
    end)
  end)

  it("given one blackboard for all, refuses a variable that two races declare", function()
    files.inFolder(ARMIES, function(path)
      local world = bt.Blackboard.new({ weather = "rain" })
      expect.raises(function() bt.loadFolder(path, { shared = world }) end, "`Elf`", "`Orc`", "`heads`")
      files.write(path .. "/RaceGlobal.xml", "<Root>" .. raceBoard("Elf", "int heads") .. "</Root>")
      os.remove(path .. "/grunt.xml")
      local archer = bt.loadFolder(path, { shared = world }).trees.Archer:spawn({})
      archer:tick(0)
      assert.same({ "rain", 1 }, { archer.blackboard.weather, world.heads })
    end)
  end)

  it("reports the problems of all its files in one error", function()
    files.inFolder({ ["a.xml"] = counter("Twin", "Elf"), ["b.xml"] = xml.file("<Wiat/>") }, function(path)
      expect.raises(function() bt.loadFolder(path) end, "a.xml:1:", "heads", "b.xml:1:", "Wiat")
    end)
  end)

  it("refuses two templates of one name", function()
    local file = xml.file('<Wait seconds="1"/>')
    files.inFolder({ ["a.xml"] = file, ["b.xml"] = file }, function(path)
      expect.raises(function() bt.loadFolder(path) end, "a.xml", "b.xml", "Unit")
    end)
  end)

  it("is named when it is not there", function()
    expect.raises(function() bt.loadFolder("spec/no such folder") end, "spec/no such folder")
  end)
end)

describe("a blackboard that was named at spawn", function()
  local function alarmOf(kind) return { root = "<BlackBoard>" .. xml.variables(kind .. " alarm") .. "</BlackBoard>" } end

  it("follows a reload that gives a shared variable another type #native", function()
    local squad = bt.Blackboard.new({})
    local options = alarmOf("bool")
    options.spawn = { shared = squad }
    local unit = scenario('<Check expression="not alarm"/>', options):tick()
    unit:edit('<Check expression="alarm == 0"/>', alarmOf("int"))
    assert.equal("success", unit.tree:spawn({}, { shared = squad }):tick(0))
    assert.same({ "success", 0 }, { unit:tick().status, squad.alarm })
  end)

  it("is not retyped by another tree", function()
    local squad = bt.Blackboard.new({})
    scenario('<Check expression="alarm"/>', alarmOf("bool")).tree:spawn({}, { shared = squad })
    local other = scenario('<Check expression="alarm == 0"/>', alarmOf("int")).tree
    expect.raises(function() other:spawn({}, { shared = squad }) end, "`alarm`", "an int", "a bool")
  end)
end)
