local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local interpreted = require("spec.support.interpreted")
local scenario = require("spec.support.scenario")

-- Each kind of callback, placed so that Hum is running when it fails. `fail` raises an error when the spec is ready.
local function culprit(kind, fail)
  local options = { variables = "bool go = true", hooks = {}, actions = {}, load = {} }
  local node = '<Action behavior="Culprit"/>'
  if kind == "Execute" or kind == "Update" or kind == "Exit" then
    options.hooks.Culprit, options.results = { [kind] = fail }, { Culprit = "success" }
  elseif kind == "a function" then
    options.actions.Culprit = fail
  elseif kind == "a coroutine" then
    options.actions.Culprit = bt.coroutine(fail)
  elseif kind == "onExit" then
    options.actions.Culprit = bt.coroutine(function() end, fail)
  elseif kind == "a sensor" then
    node, options.declarations =
      '<Check expression="seen == nil"/>', '<Variable name="seen" type="object" sensor="Culprit"/>'
    options.load.sensors = { Culprit = fail }
  elseif kind == "a script" then
    options.script = '<Script filename="s.lua" entry="Culprit"/>'
    options.files, options.load.env = { ["s.lua"] = "function Culprit() fail() end" }, { fail = fail }
    node = '<Check expression="true"/>'
  else
    node, options.load.update = '<Check expression="true"/>', fail
  end
  return scenario('<Parallel><Action behavior="Hum"/>\n<Repeat>' .. node .. "</Repeat></Parallel>", options)
end

local NAMED = { "Culprit", "unit.xml:2" }
local KINDS = {
  ["Execute"] = NAMED,
  ["Update"] = NAMED,
  ["Exit"] = NAMED,
  ["a function"] = NAMED,
  ["a coroutine"] = NAMED,
  ["onExit"] = NAMED,
  ["a sensor"] = NAMED,
  ["a script"] = { "Culprit", "s.lua" },
  ["the update function"] = { "update", "" },
}

local function count(calls, call) return select(2, table.concat(calls, ","):gsub(call, "")) end

for kind, names in pairs(KINDS) do
  describe("an error in " .. kind, function()
    local unit, problem
    local function explode() error(problem) end
    before_each(function()
      problem = nil
      unit = culprit(kind, function()
        if problem then explode() end
      end):tick()
    end)

    it("leaves tick as a string with the message, the traceback and the place", function()
      problem = "out of arrows"
      local message = expect.raises(
        function() unit:tick() end,
        "errors_spec.lua:",
        "out of arrows",
        "traceback",
        "explode"
      )
      expect.contains(message, names[1], names[2])
    end)

    it("leaves tick unchanged when it is not a string", function()
      problem = { code = 7 }
      assert.equal(problem, select(2, pcall(unit.tick, unit)))
    end)

    it("gives each open action one Exit, and the next tick starts from the root", function()
      problem = "broken"
      assert.has_error(function() unit:tick() end)
      assert.equal(1, count(unit.lastTick, "Hum exit"))
      assert.equal(count(unit.lastTick, "Culprit execute"), count(unit.lastTick, "Culprit exit"))
      assert.same({ "interrupted", {} }, { unit.exits.Hum, unit.agent:running() })
      problem = nil
      assert.equal("Hum execute", unit:tick().lastTick[1])
    end)

    it("leaves other agents as they were", function()
      local other = unit.tree:spawn({})
      other:tick(0)
      problem = "broken"
      assert.has_error(function() unit:tick() end)
      problem = nil
      assert.equal("Hum update", unit:during(function() other:tick(0) end).lastTick[1])
    end)
  end)
end

describe("an error", function()
  local TRIO = '<Parallel><Action behavior="One"/><Action behavior="Two"/><Action behavior="Three"/></Parallel>'
  local function failing(text)
    return function() error(text) end
  end

  it("that comes first is the one reported when Exits fail as well", function()
    local unit = scenario(TRIO, {
      hooks = { One = { Exit = failing("later") }, Two = { Exit = failing({}) }, Three = { Update = failing("first") } },
    })
    expect.raises(function() unit:tick() end, "first", "Three")
    assert.same({ One = "interrupted", Two = "interrupted", Three = "interrupted" }, unit.exits)
  end)

  for _, method in ipairs({ "reset", "destroy" }) do
    it("in an Exit leaves " .. method .. " once every action has had its own", function()
      local unit = scenario(TRIO, { hooks = { One = { Exit = failing("stuck") } } }):tick()
      expect.raises(function() unit:during(unit.agent[method]) end, "stuck", "One", "unit.xml:1")
      assert.same({ "One exit", "Two exit", "Three exit" }, unit.lastTick)
      assert.equal(method == "reset" and "running" or "interrupted", unit:tick().status)
    end)
  end

  it("in a displaced action's Exit keeps the new action from starting", function()
    local unit = scenario(
      '<Priority><Condition expression="go"><Action behavior="New"/></Condition><Action behavior="Old"/></Priority>',
      {
        variables = "bool go",
        hooks = { Old = { Exit = failing("stuck") } },
      }
    ):tick()
    expect.raises(function() unit:set("go", true):tick() end, "stuck")
    assert.same({ "Old exit" }, unit.lastTick)
    assert.same({ "New execute", "New update" }, unit:tick().lastTick)
  end)

  it("may be nil or false", function()
    for _, case in ipairs({ {}, { false } }) do
      local unit = scenario(TRIO, { hooks = { Two = { Update = failing(case[1]) } } })
      local ok, raised = pcall(unit.tick, unit)
      assert.is_false(ok)
      -- Lua 5.5 itself turns nil into a message.
      if type(select(2, pcall(error, case[1]))) ~= "string" then assert.equal(case[1], raised) end
      assert.same({ One = "interrupted", Two = "interrupted" }, unit.exits)
    end
  end)

  it("has a traceback that ends at the callback, also when the module raised it for that callback", function()
    local function misspell(run) run.blackboard.nothing = 1 end
    local function stumble(run) misspell(run) end
    local unit = scenario(TRIO, { hooks = { Two = { Update = stumble } } })
    local message = expect.raises(function() unit:tick() end, "nothing", "stack traceback", "misspell")
    assert.does_not.match("behavior_tree/tick", message)
  end)

  it("may be a stack overflow", function()
    local function descend() return 1 + descend() end
    local unit = scenario(TRIO, { hooks = { Two = { Update = descend } } })
    interpreted(function()
      expect.raises(function() unit:tick() end, "overflow")
    end)
    assert.same({ One = "interrupted", Two = "interrupted" }, unit.exits)
  end)

  it("does not hand back a Limit's uses or end a cooldown", function()
    for _, wrapper in ipairs({ '<Limit count="1">%s</Limit>', '<Cooldown seconds="9">%s</Cooldown>' }) do
      local nodes = "<Sequence>"
        .. wrapper:format('<Check expression="true"/>')
        .. '<Action behavior="One"/></Sequence>'
      local unit = scenario(nodes, { hooks = { One = { Update = failing("broken") } } })
      assert.has_error(function() unit:tick() end)
      assert.equal("failure", unit:tick().status)
    end
  end)
end)
