local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local scenario = require("spec.support.scenario")
local xml = require("spec.support.xml")

local PAGE = "docs/file-format.md"
local GUARD = docs.example(PAGE, "A whole file", "xml", 1)

local function replace(text, old, new)
  local first, last = assert(text:find(old, 1, true))
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

-- The page's files, with `guard` as the main one.
local function example(guard, folder)
  folder = folder or ""
  return {
    [folder .. "Guard.xml"] = guard,
    [folder .. "parts/Chase.xml"] = docs.example(PAGE, "A whole file", "xml", 2),
    [folder .. "Script/Guard.lua"] = docs.example(PAGE, "A whole file", "lua"),
  }
end

-- What a guard does, with its actions' parameters, when calm, alarmed and hurt.
local function story(path, read)
  local told = {}
  local function action(name)
    return {
      Execute = function(self) told[#told + 1] = name .. " " .. tostring(self.params.speed or self.params.target) end,
    }
  end
  local tree = bt.loadTree(path, {
    read = read,
    actions = { Flee = action("Flee"), Patrol = action("Patrol"), RunTo = action("RunTo") },
    sensors = { NearestEnemy = function() return "thief" end },
  })
  local agent = tree:spawn({ hp = 100 })
  agent:tick(0.25)
  tree.shared.alarm = true
  agent:tick(0.25)
  agent.owner.hp = 10
  agent:tick(0.25)
  return table.concat(told, ", ")
end

local function storyOf(guard) return story("Guard.xml", files.reader(example(guard))) end

local STORY = "Patrol nil, RunTo thief, Flee 2.5"

describe("the file format's page", function()
  it("shows files that run", function() assert.equal(STORY, storyOf(GUARD)) end)

  it("shows a listener that picks the loudest noise that is near", function()
    local heard
    local tree = bt.loadTreeFromString(docs.example(PAGE, "Events and functions", "xml"), {
      actions = { Investigate = function(_, _, run) heard = run.params.at end },
      functions = { distance = function(_, at) return at end },
    })
    local agent = tree:spawn({})
    for _, noise in ipairs({ { at = 10 }, { at = 20, loudness = 2 }, { at = 90, loudness = 3 } }) do
      agent:send("noise", noise)
    end
    assert.equal("success", agent:tick(0.25))
    assert.equal(20, heard)
  end)

  it("shows a constant and a choice", function()
    local declarations = docs.example(PAGE, "Constants and choices", "xml"):match("<BlackBoard>(.*)</BlackBoard>")
    local unit = scenario([[<Check expression="fleeAt == 30 and level == 'calm'"/>]], { declarations = declarations })
    assert.equal("success", unit.agent:tick(0))
  end)

  it("shows a subtree that a variable chooses", function()
    local pace = { declarations = '<Parameter name="pace" type="int"/>' }
    local jobs = xml.template("JobMine", '<Check expression="pace == 2"/>', pace)
      .. xml.template("Sleep", '<Wait seconds="1"/>')
    local unit = scenario(docs.example(PAGE, "Chosen subtrees", "xml"), { variables = "string job", root = jobs })
    for job, status in pairs({ [""] = "failure", JobMine = "success", Sleep = "running" }) do
      assert.equal(status, unit:set("job", job).agent:tick(0), job)
    end
  end)

  it("shows the real message", function()
    local shown = docs.example(PAGE, "Problems", "text"):gsub("\n$", "")
    expect.raises(function() storyOf(replace(GUARD, "hp less", "hq less")) end, shown)
  end)
end)

describe("the nodes' page", function()
  it("shows a round that is taken up where it was left", function()
    local nodes = docs.example("docs/nodes.md", "Which to use", "xml")
    local guard = scenario(nodes, { variables = "bool hurt", results = { WalkToGate = "success" } })
    assert.same({ "", "", "", "", "WalkToTower" }, guard:timeline(5))
    assert.same({ "Flee" }, guard:set("hurt", true):timeline(1))
    assert.same({ "Flee exit", "WalkToTower execute", "WalkToTower update" }, guard:set("hurt", false):tick().lastTick)
  end)
end)

describe("a file as people save it", function()
  local function declared(encoding, text) return ('<?xml version="1.0" encoding="%s"?>'):format(encoding) .. text end

  local same = {
    { "a byte order mark", "\239\187\191" .. GUARD },
    { "UTF-16, little end first", "\255\254" .. GUARD:gsub(".", "%0\0") },
    { "UTF-16, big end first, with no mark", (GUARD:gsub(".", "\0%0")) },
    { "CRLF", (GUARD:gsub("\n", "\r\n")) },
    { "CR", (GUARD:gsub("\n", "\r")) },
    { "one line", (GUARD:gsub("\n", "")) },
    { "tabs", (GUARD:gsub("  ", "\t")) },
    { "single quotes", (GUARD:gsub('"', "'")) },
    { "spaces around values and signs", (GUARD:gsub('="(.-)"', ' = " %1 "')) },
    { "capitals for elements", (GUARD:gsub("</?%a+", string.upper)) },
    { "capitals for types", (GUARD:gsub('type="%a+"', string.upper)) },
    { "a comment after every tag", (GUARD:gsub(">", "><!-- <Wait/> & \181\200 -->")) },
    { "a raw < and &&", replace(GUARD, "hp less 30", "hp<30 && true") },
    { "a backslash in a path", replace(GUARD, "parts/", ".\\parts\\") },
    { "a DOCTYPE", "<!DOCTYPE Root>" .. GUARD },
  }
  for _, case in ipairs(same) do
    it("runs the same with " .. case[1], function() assert.equal(STORY, storyOf(case[2])) end)
  end

  local texts =
    { { "GBK", "\191\236", "快" }, { "Shift_JIS", "\145\172", "速" }, { "ISO-8859-1", "l\233ger", "léger" } }
  for _, case in ipairs(texts) do
    it("gives UTF-8 text when it declares " .. case[1], function()
      local text = declared(case[1], replace(GUARD, "2.5", case[2]))
      assert.equal(replace(STORY, "2.5", case[3]), storyOf(text))
    end)
  end

  it("loads from a folder with spaces and Chinese in its name", function()
    files.inFolder(
      example(GUARD, "我的 游戏/"),
      function(folder) assert.equal(STORY, story(folder .. "/我的 游戏/Guard.xml")) end
    )
  end)

  local unclear = {
    { "decimal comma", '"100"', '"99,5"', "Guard.xml:19:" },
    { "decimal comma", "less 30", "less 30,5", "Guard.xml:9:" },
    { "full-width", "!= nil", "！= nil", "Guard.xml:12:" },
    { "full-width", '"100"', '"１００"', "Guard.xml:19:" },
    { "curly quote", '"Hurt"', "“Hurt”", "Guard.xml:9:" },
    { "encoding", "Hurt", "\191\236", "Guard.xml:9:" },
  }
  for _, case in ipairs(unclear) do
    it(("is refused for its %s at %s"):format(case[1], case[4]), function()
      expect.raises(function() storyOf(replace(GUARD, case[2], case[3])) end, case[1], case[4])
    end)
  end
end)
