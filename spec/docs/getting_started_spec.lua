local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local export = require("spec.support.export")
local files = require("spec.support.files")
local process = require("spec.support.process")
local scenario = require("spec.support.scenario")

local PAGE = "docs/getting-started.md"

-- The examples that need LÖVE are run in spec/love.
describe("a newcomer", function()
  it("gets the output that the guide shows", function()
    local game = {
      ["guard.xml"] = docs.example(PAGE, "A first tree", "xml"),
      ["guard.lua"] = docs.example(PAGE, "In plain Lua", "lua"),
    }
    files.inFolder(game, function(folder)
      local output = process.shell(("cd %s && %s guard.lua"):format(process.quote(folder), process.lua))
      assert.equal(docs.example(PAGE, "In plain Lua", "text"), output)
    end)
  end)

  it("sees the minimal example dig and sell twice", function()
    local output, code = process.shell(process.lua .. " examples/minimal/main.lua")
    assert.equal(("Flint starts digging\nFlint stops digging\nFlint sells 3 ore\n"):rep(2), output)
    assert.equal(0, code)
  end)

  it("exports the guard, and runs it with no module and no XML", function()
    local game = {
      ["trees/guard.xml"] = docs.example(PAGE, "A first tree", "xml"),
      ["main.lua"] = "package.cpath = ''\n" .. docs.example("docs/export.md", "Exporting trees", "lua"),
    }
    local command = docs.example("docs/export.md", "Exporting trees", "sh"):match("^behavior%-tree( [^\n]*)")
    files.inFolder(game, function(folder)
      local steps =
        { "cd " .. process.quote(folder), export.program .. command, "rm -r trees", process.lua .. " main.lua" }
      assert.equal("Exported 1 file to behavior_tree_export.lua\nRest\n", (process.shell(table.concat(steps, " && "))))
    end)
  end)

  it("plays on after an error, as the shipping page shows", function()
    local unit =
      scenario('<Action behavior="Dig"/>', { hooks = { Dig = { Update = function() error("no spade") end } } })
    local printed
    local globals = { bt = bt, agent = unit.agent, dt = 1, print = function(text) printed = text end }
    docs.run(docs.example("docs/shipping.md", "Errors", "lua"), globals)
    expect.contains(printed, "no spade", "Dig", "unit.xml:1")
  end)
end)
