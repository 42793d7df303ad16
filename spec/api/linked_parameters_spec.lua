local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local function actor(declared, attributes, update, options)
  options = options or {}
  options.variables = "string prey = hare, float speed = 1, bool calm"
  options.hooks = { Act = { parameters = declared, Update = update } }
  return scenario("<Action behavior='Act' " .. attributes .. "/>", options)
end

local function remember(run, owner) owner.seen = run.params.value end

describe("a parameter's default", function()
  local declared = { value = { type = "int", default = 3 } }

  it("arrives only where the attribute is left out", function()
    assert.equal(3, actor(declared, "", remember):tick().owner.seen)
    assert.equal(5, actor(declared, "value='5'", remember):tick().owner.seen)
    assert.is_nil(actor({ value = { type = "object", default = 3 } }, "value='{nil}'", remember):tick().owner.seen)
  end)

  it("does not keep a run from being handed over", function()
    local twice =
      '<Priority><Condition expression="calm"><Action behavior="Act"/></Condition><Action behavior="Act"/></Priority>'
    local unit = scenario(twice, { variables = "bool calm", hooks = { Act = { parameters = declared } } })
    assert.same({ "Act update" }, unit:tick():set("calm", true):tick().lastTick)
  end)
end)

describe("a live parameter", function()
  local declared = { value = { type = "float", live = true } }

  it("is evaluated again before each Update, also after a restore and a reload #native", function()
    local unit = actor(declared, "value='{speed * 2}'", remember):tick()
    assert.equal(6, unit:set("speed", 3):tick().owner.seen)
    unit.agent:restore(unit.agent:save())
    assert.equal(8, unit:set("speed", 4):tick().owner.seen)
    assert(unit.tree:reload())
    assert.equal(10, unit:set("speed", 5):tick().owner.seen)
    assert.same({ "Act update" }, unit.lastTick)
  end)

  it("is checked against its `values` each time", function()
    local unit =
      actor({ value = { type = "string", live = true, values = { "hare", "deer" } } }, "value='{prey}'"):tick()
    expect.raises(function() unit:set("prey", "wolf"):tick() end, "unit.xml:1", "parameter `value`", '"wolf"')
  end)
end)

describe("an output", function()
  local declared = { value = { type = "string", output = true } }

  it("is read before each Update, and stored only if the action changed it", function()
    local unit = actor(declared, "value='{prey}'", function(run, owner)
      remember(run, owner)
      run.blackboard.prey = "written"
      if run.updates == 2 then run.params.value = "found" end
    end)
    assert.equal("written", unit:tick().blackboard.prey)
    assert.equal("found", unit:set("prey", "deer"):tick().blackboard.prey)
    assert.equal("deer", unit.owner.seen)
  end)

  it("goes nowhere if it is left out", function()
    local unit = actor(declared, "", function(run) run.params.value = "found" end)
    assert.equal("hare", unit:tick().blackboard.prey)
  end)

  it("of the wrong type is an error that names the node, and leaves the variable alone", function()
    local unit = actor(declared, "value='{prey}'", function(run) run.params.value = 7 end)
    expect.raises(function() unit:tick() end, "unit.xml:1", "action `Act`", "output `value`", "a string")
    assert.same({ "hare", "interrupted" }, { unit.blackboard.prey, unit.exits.Act })
  end)
end)
