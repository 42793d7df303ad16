local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local CHOP, HAUL, SING = '<Action behavior="Chop"/>', '<Action behavior="Haul"/>', '<Action behavior="Sing"/>'
local NEVER = '<Check expression="false"/>'

local function node(kind, ...) return ("<%s>%s</%s>"):format(kind, table.concat({ ... }), kind:match("%a+")) end

-- A woodcutter that has chopped, and is one tick into hauling with half a second allowed for it.
local TIMED_HAUL = node('Timeout seconds="0.5"', HAUL)
local function woodcutter(options)
  options = options or {}
  options.results = { Chop = "success" }
  return scenario(node("Sequence", CHOP, TIMED_HAUL), options):tick()
end

describe("after a reload, a running action keeps its run, its timer and its place", function()
  for name, nodes in pairs({
    ["a step is added before it"] = node("Sequence", SING, CHOP, TIMED_HAUL),
    ["a step is added after it"] = node("Sequence", CHOP, TIMED_HAUL, SING),
    ["the step before it is removed"] = node("Sequence", TIMED_HAUL),
    ["the steps change places"] = node("Sequence", TIMED_HAUL, CHOP),
    ["it is wrapped"] = node("Sequence", CHOP, node('Timeout seconds="0.5"', node("Condition", HAUL))),
    ["its parent is wrapped in a Sequence"] = node("Sequence", CHOP, node("Sequence", SING, TIMED_HAUL)),
    ["the whole tree moves under a new Priority"] = node("Priority", NEVER, node("Sequence", CHOP, TIMED_HAUL)),
    ["its Sequence is removed"] = TIMED_HAUL,
    ["it is given a label"] = node(
      "Sequence",
      CHOP,
      node('Timeout seconds="0.5"', '<Action behavior="Haul" label="home"/>')
    ),
  }) do
    it("when " .. name, function()
      local unit = woodcutter():edit(nodes)
      assert.same({ "Haul update" }, unit:tick().lastTick)
      assert.same({ "Haul update", "Haul exit" }, unit:tick().lastTick)
    end)
  end

  it("when its nodes move into a subtree", function()
    local unit = woodcutter():edit(
      node("Sequence", CHOP, '<SubTree template="Home"/>'),
      { root = xml.template("Home", TIMED_HAUL) }
    )
    assert.same({ "Haul", "failure" }, unit:timeline(2))
  end)

  it("when there were several reloads since its last tick", function()
    local unit = woodcutter():edit(node("Sequence", SING, CHOP, TIMED_HAUL)):edit(node("Sequence", SING, TIMED_HAUL))
    assert.same({ "Haul update" }, unit:tick().lastTick)
  end)

  it("when an id tells it from its twin", function()
    local first, second = '<Action behavior="Haul" id="first"/>', '<Action behavior="Haul" id="second"/>'
    local unit = scenario(node("Sequence", first, SING, second, CHOP)):tick()
    unit:edit(node("Sequence", second, SING, first, CHOP)):answer("Haul", "success"):tick()
    assert.same({ "Haul update", "Haul exit", "Chop execute", "Chop update" }, unit.lastTick)
  end)
end)

describe("a reload", function()
  it("calls nothing until the agent's next tick, which first exits the action that is gone", function()
    local unit = woodcutter()
    assert.same({}, unit:during(function() unit:edit(SING) end).lastTick)
    assert.same({ "Haul exit", "Sing execute", "Sing update" }, unit:tick().lastTick)
    assert.equal("interrupted", unit.exits.Haul)
  end)

  it("still lets destroy exit an action of the old tree", function()
    local unit = woodcutter():edit(SING)
    assert.same({ "Haul exit" }, unit:during(unit.agent.destroy).lastTick)
  end)

  it("interrupts an action whose parameters were edited, even with an id", function()
    local unit =
      scenario('<Action behavior="Haul" id="h" pace="1"/>'):tick():edit('<Action behavior="Haul" id="h" pace="2"/>')
    assert.same({ "Haul exit", "Haul execute", "Haul update" }, unit:tick().lastTick)
  end)

  it("lets a new higher branch take over", function()
    local unit = scenario(node("Priority", HAUL)):tick():edit(node("Priority", SING, HAUL))
    assert.same({ "Haul exit", "Sing execute", "Sing update" }, unit:tick().lastTick)
  end)

  it("keeps only one of two actions whose Parallel became a Sequence", function()
    local unit = scenario(node("Parallel", HAUL, SING)):tick():edit(node("Sequence", HAUL, SING))
    assert.same({ "Sing exit", "Haul update" }, unit:tick().lastTick)
  end)

  it("keeps cooldowns and limits", function()
    for _, kind in ipairs({ 'Cooldown seconds="9"', 'Limit count="1"' }) do
      local unit = scenario(node("Priority", node(kind, CHOP), HAUL), { results = { Chop = "success" } }):tick()
      assert.same({ "Haul" }, unit:edit(node("Priority", NEVER, node(kind, CHOP), HAUL)):timeline(1))
    end
  end)

  it("keeps the blackboard table, and the values of the same name and type", function()
    local unit = woodcutter({ variables = "int logs, int mood, bool old, object axe" }):set("logs", 3):set("axe", print)
    unit:edit(HAUL, { variables = "object axe, string mood = fine, float fresh = 1.5, int logs = 100" }):tick()
    local board = unit.blackboard
    assert.equal(board, unit.agent.blackboard)
    assert.same({ 3, print, "fine", 1.5 }, { board.logs, board.axe, board.mood, board.fresh })
    expect.raises(function() return board.old end, "old")
  end)

  it("keeps shared values, and adds new shared variables", function()
    local function race(variables)
      return { race = "Elf", root = '<BlackBoard race="Elf">' .. xml.variables(variables) .. "</BlackBoard>" }
    end
    local unit = woodcutter(race("int logs")):set("logs", 3)
    local shared = unit.tree.shared
    unit:edit('<Check expression="logs == 3 and quota == 7"/>', race("int quota = 7, int logs"))
    assert.equal("success", unit:tick().status)
    assert.equal(shared, unit.tree.shared)
  end)

  it("reads scripts and includes again", function()
    local function parts(step)
      return "function Count(_, board) board.logs = board.logs + " .. step .. " end",
        "<Root>" .. xml.template("Part", ('<Check expression="%d == 10"/>'):format(step)) .. "</Root>"
    end
    local contents = {}
    contents["s.lua"], contents["part.xml"] = parts(1)
    local unit = scenario('<SubTree template="Part"/>', {
      variables = "int logs",
      script = '<Script filename="s.lua" entry="Count"/>',
      root = '<Include filename="part.xml"/>',
      files = contents,
    }):tick()
    unit.files["s.lua"], unit.files["part.xml"] = parts(10)
    assert.is_true(unit.tree:reload())
    assert.same({ "success", 11 }, { unit:tick().status, unit.blackboard.logs })
  end)

  it("changes nothing when the file is broken, gone, or has a script that fails", function()
    local unit = woodcutter()
    unit.files["s.lua"] = "error('not now')"
    local scripted = xml.file(CHOP, { script = '<Script filename="s.lua" entry="E"/>' })
    for _, case in ipairs({ { "unit.xml:1:", "<Root>" }, { "unit.xml" }, { "not now", scripted } }) do
      unit.files["unit.xml"] = case[2]
      local ok, message = unit.tree:reload()
      assert.is_nil(ok)
      expect.contains(message, case[1])
      assert.same({ "Haul update" }, unit:tick(0).lastTick)
    end
  end)

  it("keeps to its template when another is put first", function()
    local unit = woodcutter()
    unit.files["unit.xml"] = unit.files["unit.xml"]:gsub("<Root>", "%0" .. xml.template("Other", NEVER))
    assert.is_true(unit.tree:reload())
    assert.same({ "Haul update" }, unit:tick().lastTick)
  end)

  it("follows its template through a rename", function()
    local unit = woodcutter()
    unit.files["unit.xml"] = unit.files["unit.xml"]:gsub('"Unit"', '"Woodcutter"')
    assert.is_true(unit.tree:reload())
    assert.same({ "Woodcutter", { "Haul update" } }, { unit.tree.name, unit:tick().lastTick })
  end)

  it("renews the warnings", function()
    local unit = woodcutter():edit('<Check expression="true or true and true"/>')
    expect.contains(unit.tree.warnings[1], "parenthes")
  end)
end)

describe("reloadIfChanged", function()
  it("reloads once for each change, and reports a broken file once", function()
    local unit = woodcutter()
    assert.is_false(unit.tree:reloadIfChanged())
    unit.files["unit.xml"] = "<Root>"
    expect.contains(select(2, unit.tree:reloadIfChanged()), "unit.xml:1:")
    assert.is_false(unit.tree:reloadIfChanged())
    unit.files["unit.xml"] = xml.file(CHOP)
    assert.is_true(unit.tree:reloadIfChanged())
    assert.is_false(unit.tree:reloadIfChanged())
  end)

  it("notices a missing file that appears", function()
    local unit = woodcutter()
    unit.files["unit.xml"] = xml.file(CHOP, { root = '<Include filename="late.xml"/>' })
    assert.is_nil((unit.tree:reloadIfChanged()))
    unit.files["late.xml"] = "<Root/>"
    assert.is_true(unit.tree:reloadIfChanged())
  end)
end)

describe("a reload that edits a starting value", function()
  local function parts(range, alarm)
    local shared = ('<BlackBoard><Variable name="alarm" type="int" value="%d"/></BlackBoard>'):format(alarm)
    return { variables = "float range = " .. range, root = shared }
  end

  it("warns once that what is alive keeps its own", function()
    local unit = scenario(CHOP, parts(3, 1)):tick():edit(CHOP, parts(5, 2))
    assert.equal(2, #unit.tree.warnings)
    expect.contains(table.concat(unit.tree.warnings), "unit.xml:1", "`range`", "living agents", "`alarm`", "shared")
    assert.same(
      { 3, 1, 5 },
      { unit:tick().blackboard.range, unit.blackboard.alarm, unit.tree:spawn({}).blackboard.range }
    )
    assert.same({}, unit:edit(CHOP, parts(5, 2)).tree.warnings)
  end)
end)

describe("a reload", function()
  it("works with 70,000 triggers", function()
    local triggers = {}
    for index = 1, 70000 do
      triggers[index] = ('<Variable name="t%d" type="trigger"/>'):format(index)
    end
    local unit = scenario(CHOP):tick():edit('<Check expression="t70000"/>', { declarations = table.concat(triggers) })
    assert.same(
      { "failure", "success", "failure" },
      { unit:tick().status, unit:set("t70000", true):tick().status, unit:tick().status }
    )
  end)
end)
