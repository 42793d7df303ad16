local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local process = require("spec.support.process")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local REST = '<Wait seconds="1"/>'

local function problem(nodes, options, ...)
  return expect.raises(function() scenario(nodes, options) end, ...)
end

describe("loading", function()
  it(
    "gives the version of the crate",
    function() expect.contains(bt._VERSION, files.read("Cargo.toml"):match('\nversion = "(.-)"')) end
  )

  it("reads from the disk, with includes relative to the file", function()
    files.inFolder({
      ["ai/main.xml"] = xml.file('<SubTree template="Part"/>', { root = '<Include filename="../parts/part.xml"/>' }),
      ["parts/part.xml"] = "<Root>" .. xml.template("Part", '<Check expression="true"/>') .. "</Root>",
    }, function(folder) assert.equal("success", bt.loadTree(folder .. "/ai/main.xml"):spawn({}):tick(0)) end)
  end)

  it("takes the file's first template, or the one named", function()
    local text = xml.file(REST, { root = xml.template("Second", REST, { race = "Orc" }) })
    local first, second = bt.loadTreeFromString(text), bt.loadTreeFromString(text, { name = "Second" })
    assert.same({ "Unit", "Second", "Orc", {} }, { first.name, second.name, second.race, second.warnings })
    assert.is_nil(first.race)
    expect.raises(function() bt.loadTreeFromString(text, { name = "Secnod" }) end, "Secnod", "`Second`")
  end)

  it("takes the file's own first template, not an included one", function()
    local text = '<Root><Include filename="part.xml"/>' .. xml.template("Own", REST) .. "</Root>"
    assert.equal("Own", scenario(text, { files = { ["part.xml"] = xml.file(REST) } }).tree.name)
  end)

  it("finds actions and sensors that the tables inherit", function()
    local actions = setmetatable({}, { __index = { Work = function() end } })
    local sensors = setmetatable({}, { __index = { Look = function() return true end } })
    local text = xml.file('<Condition expression="sight"><Action behavior="Work"/></Condition>', {
      declarations = '<Variable name="sight" type="bool" sensor="Look"/>',
    })
    assert.equal("success", bt.loadTreeFromString(text, { actions = actions, sensors = sensors }):spawn({}):tick(0))
  end)

  it("ignores letter case in the format's words, but not in names", function()
    local unit = scenario('<CONDITION Expression="NOT Up AND up == TRUE"><action BEHAVIOR="Go"/></CONDITION>', {
      variables = "BOOL up = True, Bool Up",
    })
    assert.same({ "Go" }, unit:timeline(1))
  end)

  it("says where a problem is, shows the line, and suggests the nearest name", function()
    local message = problem('\n  <Check expression="helth > 0"/>\n', { variables = "int health" })
    expect.contains(
      message,
      table.concat({
        "unit.xml:2:22: there is no variable `helth`; did you mean `health`?",
        '    2 |   <Check expression="helth > 0"/>',
        "      |                      ^^^^^",
      }, "\n")
    )
  end)

  it("lists every problem in one error", function()
    local text = xml.file(
      [[<Sequence>
      <Wiat seconds="1"/>
      <Wait secnods="1"/>
      <Check expression="1 + true"/>
      <Action behavior="Wlak"/>
      <Invert/>
      <Wait seconds="1" weight="2"/>
    </Sequence>]],
      { variables = "flaot hp" }
    )
    local message = expect.raises(
      function() bt.loadTree("a.xml", { read = files.reader({ ["a.xml"] = text }), actions = { Walk = print } }) end
    )
    expect.contains(message, "`Wait`", "`seconds`", "`Walk`", "`float`", "Random")
    for line = 2, 8 do
      expect.contains(message, ("a.xml:%d:"):format(line))
    end
  end)

  it("refuses dice that would be rolled again on every tick", function()
    problem('<Condition expression="random() > 0.5">' .. REST .. "</Condition>", nil, "unit.xml:1:", "random")
    problem('<WaitUntil expression="random() > 0.5"/>', nil, "unit.xml:1:", "random")
    problem('<Utility><Wait score="random()" seconds="1"/></Utility>', nil, "unit.xml:1:", "random")
  end)

  it("refuses reserved variable names", function()
    for _, name in ipairs({ "get", "set", "and", "LESS", "nil" }) do
      problem(REST, { variables = "int " .. name }, "unit.xml:1:", name)
    end
  end)

  it(
    "refuses a later version of the format",
    function()
      problem('<Root version="2">' .. xml.template("Unit", REST) .. "</Root>", nil, "unit.xml:1:", "version", "2")
    end
  )

  it("names a file that cannot be read, with the reader's reason", function()
    expect.raises(function() bt.loadTree("spec/missing.xml") end, "spec/missing.xml")
    expect.raises(function() bt.loadTree("spec") end, "spec")
    expect.raises(function()
      bt.loadTree("a.xml", { read = function() return nil, "the disc is out" end })
    end, "a.xml", "the disc is out")
    expect.raises(function()
      bt.loadTree("a.xml", { read = function() return 42 end })
    end, "read")
    problem(REST, { root = '\n<Include filename="gone.xml"/>' }, "unit.xml:2:", "gone.xml")
  end)

  it("refuses unknown options and options of the wrong type, at the caller's line", function()
    local text = xml.file(REST)
    expect.raises(
      function() bt.loadTreeFromString(text, { action = {} }) end,
      "loading_spec.lua:",
      "`action`",
      "`actions`"
    )
    for name, value in pairs({ actions = 1, sensors = "s", update = {}, name = 1, env = 1, scripts = "no", read = "r" }) do
      expect.raises(function() bt.loadTreeFromString(text, { [name] = value }) end, "loading_spec.lua:", name)
    end
    local tree = bt.loadTreeFromString(text)
    expect.raises(function() tree:spawn({}, { sede = 1 }) end, "loading_spec.lua:", "sede", "`seed`")
    for name, value in pairs({ blackboard = 1, shared = 1, seed = "1", name = {} }) do
      expect.raises(function() tree:spawn({}, { [name] = value }) end, "loading_spec.lua:", name)
    end
  end)

  it("leaves no global behind", function()
    local before = {}
    for name in pairs(_G) do
      before[name] = true
    end
    scenario('<Action behavior="Work"/>'):tick().agent:destroy()
    for name in pairs(_G) do
      assert.is_true(before[name], name)
    end
  end)
end)

describe("a file that two paths lead to", function()
  local function user(name, path, used, more)
    local root = ('<Include filename="%s"/>'):format(path) .. (more or "")
    return "<Root>" .. root .. xml.template(name, ('<SubTree template="%s"/>'):format(used)) .. "</Root>"
  end
  local function pack(wayBack)
    return {
      ["enemies/Wolf.xml"] = user("Wolf", "../common/Hunt.xml", "Hunt", '<Script filename="count.lua"/>'),
      ["common/Hunt.xml"] = user(
        "Hunt",
        wayBack .. "Bite.xml",
        "Bite",
        ('<Script filename="%scount.lua"/>'):format(wayBack)
      ),
      ["enemies/Bite.xml"] = "<Root>" .. xml.template("Bite", '<Check expression="true"/>') .. "</Root>",
      ["enemies/count.lua"] = "runs[1] = runs[1] + 1",
    }
  end

  it("is loaded once through a symbolic link, and its script runs once", function()
    files.inFolder(pack("../lair/"), function(folder)
      process.shell(("cd %s && ln -s enemies lair && ln -s Bite.xml enemies/Snap.xml"):format(process.quote(folder)))
      local runs = { 0 }
      local loaded = bt.loadFolder(folder .. "/enemies", { env = { runs = runs } })
      assert.same({ "success", 1 }, { loaded.trees.Wolf:spawn({}):tick(0), runs[1] })
    end)
  end)

  it("is loaded once by the game's own `read`, which has no real paths", function()
    local contents = pack("../enemies/")
    contents["enemies/Wolf.xml"] = user("Wolf", "../common/Hunt.xml", "Hunt", '<Include filename="Bite.xml"/>')
    local function read(path) return contents[path:match("^%.%./(.*)") or "enemies/" .. path] end
    assert.equal("success", bt.loadTree("Wolf.xml", { read = read }):spawn({}):tick(0))
  end)

  it("is loaded once from LÖVE's archive, and a wrong letter case is named", function()
    local contents =
      { ["ai/wolf.xml"] = user("Wolf", "bite.xml", "Bite"), ["ai/bite.xml"] = pack("")["enemies/Bite.xml"] }
    local filesystem = {
      getInfo = function(path)
        return path == "ai" and { type = "directory" } or contents[path:lower()] and { type = "file" }
      end,
      getDirectoryItems = function() return { "Bite.xml", "Wolf.xml" } end,
      getRealDirectory = function() return "game.love" end,
      read = function(path) return contents[path:lower()] end,
    }
    rawset(_G, "love", { filesystem = filesystem })
    local ok, loaded = pcall(bt.loadFolder, "ai")
    rawset(_G, "love", nil)
    assert(ok, loaded)
    expect.contains(loaded.trees.Wolf.warnings[1], "ai/Wolf.xml:1:", "letter case", "`Bite.xml`")
  end)
end)

describe("an action", function()
  local function nothing() end
  local function warnings(action)
    return bt.loadTreeFromString(xml.file('<Action behavior="A"/>'), { actions = { A = action } }).warnings
  end

  it("gets a warning for a function that is never called", function()
    expect.contains(warnings({ Execute = nothing, update = nothing })[1], "`update`, which is never called", "`Update`")
    expect.contains(warnings({ Update = nothing, exit = nothing })[1], "name it `Exit`")
    expect.contains(warnings(setmetatable({}, { __call = nothing }))[1], "`__call` is never used")
  end)

  it("gets none as a class that can be called, or with helpers in lower case", function()
    assert.same({}, warnings(setmetatable({ Update = nothing }, { __call = nothing })))
    assert.same({}, warnings({ Update = nothing, update = nothing, exit = "north" }))
  end)
end)

describe("the uses of one subtree", function()
  it("each pass their own values, in every tree of a folder", function()
    local part = [[<BehaviorTemplate name="Part"><BehaviorTree><Sequence>
        <Set variable="to" value="from"/><Action behavior="Note" text="{to}" fixed="1"/>
      </Sequence></BehaviorTree><BlackBoard>
        <Parameter name="to" type="string"/><Parameter name="from" type="string" value="default"/>
      </BlackBoard></BehaviorTemplate>]]
    local shared =
      '<BlackBoard><Variable name="a" type="string" value="A"/><Variable name="b" type="string" value="B"/></BlackBoard>'
    local function uses(name, ...)
      local nodes = '<SubTree template="Part" ' .. table.concat({ ... }, '/><SubTree template="Part" ') .. "/>"
      return xml.template(name, "<Sequence>" .. nodes .. "</Sequence>")
    end
    local users = uses("One", 'from="{a}"', "", 'from="{b}"') .. uses("Two", 'from="text"', 'from="{b}" to="{a}"')
    files.inFolder({ ["t.xml"] = "<Root>" .. shared .. users .. part .. "</Root>" }, function(folder)
      local function note(notes, _, run) notes[#notes + 1] = run.params.text .. run.params.fixed end
      local trees, notes = bt.loadFolder(folder, { actions = { Note = note } }).trees, {}
      trees.One:spawn(notes):tick(0)
      trees.Two:spawn(notes):tick(0)
      assert.same({ "A1", "default1", "B1", "text1", "B1" }, notes)
      assert.equal("B", trees.One.shared.a)
    end)
  end)
end)
