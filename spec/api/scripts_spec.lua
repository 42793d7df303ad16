local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local SCRIPT = '<Script filename="senses.lua" entry="Sense"/>'

local function scripted(source, load, path)
  return scenario('<Check expression="level > 1"/>', {
    variables = "float level",
    script = SCRIPT,
    files = { [path or "senses.lua"] = source },
    load = load,
  })
end

describe("a Script", function()
  it("has its entry called before each traversal with the owner, the blackboard and dt", function()
    local unit = scripted("function Sense(owner, board, dt) board.level = owner.base + dt end")
    unit.owner.base = 0.5
    assert.same({ "failure", "success" }, { unit:tick(0.25).status, unit:tick(0.75).status })
  end)

  it("runs once on load, and keeps its globals to itself", function()
    local env = { loads = {} }
    local unit = scripted(
      "loads[#loads + 1] = 1; calls = 0; function Sense(_, b) calls = calls + 1; b.level = calls end",
      { env = env }
    )
    unit.tree:spawn({}):tick(0)
    assert.equal(2, unit:tick().blackboard.level)
    assert.same({ loads = { 1 } }, env)
  end)

  it("reads the real globals by default, and only `env` when that is given", function()
    local source = "function Sense(_, board) board.level = math and math.pi or -1 end"
    assert.equal(math.pi, scripted(source):tick().blackboard.level)
    assert.equal(-1, scripted(source, { env = {} }):tick().blackboard.level)
    assert.is_nil(rawget(_G, "Sense"))
  end)

  it("is looked for beside the XML first, then in Script/ #native", function()
    local function setter(level) return ("function Sense(_, board) board.level = %d end"):format(level) end
    local unit = scripted(setter(1), nil, "Script/senses.lua")
    assert.equal(1, unit:tick().blackboard.level)
    unit.files["senses.lua"] = setter(2)
    assert.is_true(unit.tree:reload())
    assert.equal(2, unit:tick().blackboard.level)
  end)

  it(
    "may begin with a byte order mark",
    function()
      assert.equal("success", scripted("\239\187\191function Sense(_, board) board.level = 2 end"):tick().status)
    end
  )

  it("of a subtree runs after the parent's, once however often the subtree is used", function()
    local part =
      xml.template("Part", '<Check expression="true"/>', { script = '<Script filename="part.lua" entry="Sense"/>' })
    local unit = scenario('<Sequence><SubTree template="Part"/><SubTree template="Part"/></Sequence>', {
      script = SCRIPT,
      root = part,
      files = {
        ["senses.lua"] = "function Sense(owner) table.insert(owner, 'parent') end",
        ["part.lua"] = "function Sense(owner) table.insert(owner, 'part') end",
      },
    })
    assert.same({ "parent", "part" }, unit:tick().owner)
  end)

  it("is not even read when an update function takes its place #native", function()
    local unit = scripted(nil, { update = function(_, board, dt) board.level = dt end })
    assert.equal(3, unit:tick(3).blackboard.level)
  end)

  it("does not run when scripts are refused #native", function()
    local env = { ran = {} }
    local source = "ran[1] = true; function Sense() end"
    expect.raises(function() scripted(source, { env = env, scripts = false }) end, "unit.xml:1:", "Script", "scripts")
    assert.same({}, env.ran)
  end)

  it("is refused under <Root> too when scripts are refused", function()
    local text = xml.file('<Wait seconds="1"/>', { root = '<Script filename="global.lua"/>' })
    local options = { scripts = false, read = files.reader({ ["unit.xml"] = text, ["global.lua"] = "" }) }
    expect.raises(function() bt.loadTree("unit.xml", options) end, "Script", "scripts")
  end)

  it("is named with its line when it does not load #native", function()
    expect.raises(function() scripted(nil) end, "unit.xml:1:", "senses.lua")
    expect.raises(function() scripted("\nfunction Sense(") end, "senses.lua:2:")
    expect.raises(function() scripted("\n\nerror('no map yet')") end, "senses.lua:3:", "no map yet")
    expect.raises(function() scripted("function sense() end") end, "unit.xml:1:", "Sense")
    expect.raises(function() scripted("Sense = 1") end, "unit.xml:1:", "Sense")
  end)

  it("has to be source text", function()
    local bytecode = string.dump((loadstring or load)("function Sense() end"))
    expect.raises(function() scripted(bytecode) end, "senses.lua", "source")
    expect.raises(function() scripted("\239\187\191" .. bytecode) end, "senses.lua", "source")
  end)
end)
