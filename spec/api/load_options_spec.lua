local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local xml = require("spec.support.xml")

local GUARD = xml.file('<Check expression="fleeAt == 30 and hard or distance() > 1 and false"/>', {
  declarations = '<Constant name="fleeAt" type="int" value="10"/><Constant name="hard" type="bool" value="true"/>',
  root = '<Function name="distance" type="float"/><Function name="unused" type="bool"/>',
})

local function load(functions, constants)
  return (bt.loadTreeFromString(GUARD, { functions = functions, constants = constants }))
end

local function distance() return 2 end

describe("the load option `functions`", function()
  it("has to supply those that the tree calls, and may inherit them", function()
    assert.equal("Unit", load(setmetatable({}, { __index = { distance = distance } })).name)
    expect.raises(load, "string:", "the game supplies no function `distance`", "add it to the game's `functions`")
    expect.raises(function() load({ distanse = distance }) end, "did you mean `distanse`?")
  end)

  it("refuses what is no function", function()
    expect.raises(function() load({ distance = 2 }) end, "string:", "the function `distance` must be a function")
    expect.raises(function() load(distance) end, "load_options_spec.lua:", "functions", "table")
  end)
end)

describe("the load option `constants`", function()
  local function with(constants) return (load({ distance = distance }, constants)) end

  it("overrides the file, also with values that its table inherits", function()
    assert.equal("failure", with({}):spawn({}):tick(0))
    assert.equal("success", with({ fleeAt = 30 }):spawn({}):tick(0))
    assert.equal("success", with(setmetatable({}, { __index = { fleeAt = 30 } })):spawn({}):tick(0))
    assert.equal("failure", with({ fleeAt = 30, hard = false }):spawn({}):tick(0))
  end)

  it("refuses a name that no file has, and a value of another type", function()
    expect.raises(function() with({ fleAt = 1 }) end, "`fleAt`", "did you mean `fleeAt`?")
    expect.raises(function() with({ fleeAt = "30" }) end, "string:", "`fleeAt` is an int")
    expect.raises(function() with({ fleeAt = {} }) end, "load_options_spec.lua:", "the constant `fleeAt` must be")
    expect.raises(function() with({ 30 }) end, "load_options_spec.lua:", "a table of names and values")
  end)
end)

describe("the long form of a parameter", function()
  local wrong = {
    { { type = "flaot" }, "`Walk.parameters.speed.type` must be", "did you mean `float`?" },
    { { default = 1 }, "`Walk.parameters.speed.type` must be" },
    { { type = "float", defualt = 1 }, "has no key `defualt`; did you mean `default`?" },
    { { type = "float", required = "yes" }, "`Walk.parameters.speed.required` must be a boolean" },
    { { type = "int", default = 1.5 }, "`Walk.parameters.speed.default` must be" },
    { { type = "float", default = 1, required = true }, "its `default` would never arrive" },
    { { type = "float", live = true, output = true }, "remove `live`" },
    { { type = "float", values = { "slow" } }, "which only a string can have" },
    { { type = "string", values = { slow = true } }, "must be a list of strings" },
    { { type = "string", values = { "slow" }, default = "slwo" }, "one of its `values`", "did you mean `slow`?" },
  }
  for _, case in ipairs(wrong) do
    it("is refused at the node that uses it, with " .. case[2], function()
      local options = { actions = { Walk = { parameters = { speed = case[1] } } } }
      local text = xml.file('<Action behavior="Walk"/>')
      expect.raises(function() bt.loadTreeFromString(text, options) end, "string:1:", case[2], case[3])
    end)
  end
end)
