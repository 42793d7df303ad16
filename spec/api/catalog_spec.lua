local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local files = require("spec.support.files")

local ACTIONS = {
  Walk = { description = 'Goes "there".', parameters = { speed = "float" }, Update = print },
  Shout = print,
}

describe("the catalog", function()
  it("is written by the documented example, with the game's actions, parameters and sensors", function()
    files.inFolder({ ["trees/Guard.xml"] = "" }, function(folder)
      local inFolder = { open = function(path, mode) return io.open(folder .. "/" .. path, mode) end }
      local globals = { bt = bt, io = inFolder, actions = ACTIONS, sensors = { Sees = print } }
      docs.run(docs.example("docs/cli.md", "catalog.json", "lua"), globals)
      local json = files.read(folder .. "/trees/catalog.json")
      expect.contains(json, '"Walk"', '"Shout"', '"speed": "float"', [["Goes \"there\"."]], '"Sees"')
    end)
  end)

  it("lists names in order, so that the file changes only when the game does", function()
    local json = bt.catalog({ actions = ACTIONS })
    assert.is_true(json:find("Shout") < json:find("Walk"))
  end)

  it("has version 1 as long as that can hold it", function()
    local options = { actions = ACTIONS, sensors = { Sees = print }, shared = bt.Blackboard.new({ alarm = false }) }
    assert.equal(files.read("spec/fixtures/catalog_v1.json"), bt.catalog(options))
  end)

  it("has version 2 with functions and the long form of parameters", function()
    local parameters = {
      to = { type = "object", required = true, live = true },
      speed = { type = "float", default = 2.5 },
      gait = { type = "string", default = "walk", values = { "walk", "run" }, description = "How to move." },
      arrived = { type = "Bool", output = true, required = false },
    }
    local json = bt.catalog({ actions = { Walk = { parameters = parameters } }, functions = { distance = print } })
    assert.equal(files.read("spec/fixtures/catalog_v2.json"), json)
  end)

  it("refuses a declaration that a load would refuse", function()
    local actions = { Walk = { parameters = { speed = "quick" } } }
    expect.raises(function() bt.catalog({ actions = actions }) end, "catalog_spec.lua:", "Walk", "speed", "quick")
  end)
end)
