local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local scenario = require("spec.support.scenario")

local function rider(hooks)
  return scenario('<Action behavior="Ride" on="{horse}"/>', {
    variables = "object horse, object cargo, float far",
    hooks = { Ride = hooks },
  })
end

local function restored(text, options, hooks)
  local unit = rider(hooks)
  unit.agent:restore(text, options)
  return unit
end

local function roundTrip(cargo) return restored(rider():set("cargo", cargo).agent:saveText()).blackboard.cargo end

local function nested(depth, innermost)
  local outer = innermost or {}
  for _ = 2, depth do
    outer = { outer }
  end
  return outer
end

local function refusesToSave(unit, ...)
  expect.raises(function() unit.agent:saveText() end, "save_text_spec.lua:", ...)
end

describe("a save as text", function()
  it("is restored with no Execute and no Exit", function()
    local unit = restored(rider():set("far", 1 / 3):tick().agent:saveText())
    assert.same({ { "Ride update" }, 1 / 3 }, { unit:tick().lastTick, unit.blackboard.far })
  end)

  it("keeps a negative zero in a node's progress", function()
    local function waiter()
      return scenario(
        '<Timeout seconds="9"><Utility><Action behavior="Rest" score="-far"/></Utility></Timeout>',
        { variables = "float far" }
      )
    end
    local text, twin = waiter():tick().agent:saveText(), waiter()
    twin.agent:restore(text)
    assert.same({ text, true }, { twin.agent:saveText(), text:find("-0.0", 1, true) ~= nil })
  end)

  it("is the same for an agent and its restored twin, whatever a Commit found before the save", function()
    local function swinger()
      return scenario(
        '<Commit unless="true"><Action behavior="Swing"/></Commit>',
        { results = { Swing = { [2] = "success" } } }
      )
    end
    local unit, twin = swinger():tick():tick(), swinger()
    twin.agent:restore(unit.agent:saveText())
    assert.equal(unit:tick().agent:saveText(), twin:tick().agent:saveText())
  end)

  it("has the events that wait, with their objects and the time that they have left", function()
    local function listener()
      return scenario('<On event="call" when="isReady"><Action behavior="Answer" to="{call.from}"/></On>', {
        variables = "bool isReady",
        root = '<Event name="call" keep="0.5"><Field name="from" type="object"/></Event>',
        actions = { Answer = function(owner, _, run) owner[#owner + 1] = run.params.to end },
      })
    end
    local unit, names = listener(), { [print] = "old", [next] = "new", old = print, new = next }
    local options = { object = function(value) return names[value] end }
    unit.agent:send("call", { from = print })
    unit:tick():tick().agent:send("call", { from = next })
    refusesToSave(unit, "the field `from` of the event `call`", "a function")
    for idleTicks, answered in pairs({ [0] = { print, next }, { next }, [3] = {} }) do
      local twin = listener()
      twin.agent:restore(unit.agent:saveText(options), options)
      twin:timeline(idleTicks)
      twin:set("isReady", true):timeline(3)
      assert.same(answered, twin.owner)
    end
  end)

  it("is the same for the same state, however its tables were filled", function()
    local forwards, backwards = {}, {}
    for index = 1, 40 do
      forwards["key" .. index], forwards[{ index }] = index, true
      backwards[{ 41 - index }], backwards["key" .. 41 - index] = true, 41 - index
    end
    assert.equal(rider():set("cargo", forwards).agent:saveText(), rider():set("cargo", backwards).agent:saveText())
  end)

  it("keeps one table as one: in variables, parameters and fields, and as a key", function()
    local horse, seen = { name = "Bill" }, nil
    local hooks = { Execute = function(run) run.fed = { [horse] = true } end, Update = function(run) seen = run end }
    local unit = restored(rider(hooks):set("horse", horse):tick().agent:saveText(), nil, hooks):tick()
    assert.same(horse, unit.blackboard.horse)
    assert.equal(unit.blackboard.horse, seen.params.on)
    assert.is_true(seen.fed[seen.params.on])
  end)

  it("grows with the number of tables, not with the ways to reach them", function()
    local cargo = {}
    for _ = 1, 100 do
      cargo = { cargo, cargo }
    end
    assert.is_true(#rider():set("cargo", cargo).agent:saveText() < 3000)
  end)

  it("keeps 64-bit integers, and a Lua that cannot hold one says so", function()
    local text = files.read("spec/fixtures/save_text_v1_integers.txt"):gsub("\n$", "")
    local board = bt.Blackboard.new({}, { ids = "object" })
    if math.type then
      bt.Blackboard.restore(board, text)
      assert.same({ 9007199254740993, math.maxinteger, math.mininteger }, board.ids)
      assert.equal(text, bt.Blackboard.saveText(board))
    else
      expect.raises(function() bt.Blackboard.restore(board, text) end, "`ids[1]`", "9007199254740993")
    end
  end)

  it("holds tables 200 deep, and no deeper, also by way of a table that it has met before", function()
    assert.is_table(roundTrip(nested(200)))
    refusesToSave(rider():set("cargo", nested(201)), "`cargo[1][1]", "200")
    refusesToSave(rider():set("cargo", nested(100000)), "`cargo[1][1]", "200")
    local half = nested(150)
    refusesToSave(rider():set("cargo", { half, nested(60, half) }), "`cargo[2][1]", "200")
    local hooks = { Execute = function(run) run.deep = nested(200) end }
    assert.same({ "Ride" }, restored(rider(hooks):tick().agent:saveText()).agent:running())
  end)

  it("names the place of a value that cannot be written", function()
    local loop = { next = {} }
    loop.next.back = loop
    refusesToSave(rider():set("cargo", loop), "the variable `cargo.next.back`", "contains itself")
    refusesToSave(rider():set("cargo", { 1, print }), "the variable `cargo[2]`", "a function", "`object`")
    refusesToSave(rider():set("cargo", setmetatable({}, {})), "the variable `cargo`", "metatable")
    refusesToSave(rider():set("cargo", { [print] = 1 }), "the variable `cargo[?]`", "a function")
    refusesToSave(rider():set("horse", print):tick():set("horse", nil), "the parameter `on` of the action `Ride`")
    local hooks = {
      Execute = function(run)
        run.song = coroutine.create(function() end)
      end,
    }
    refusesToSave(rider(hooks):tick(), "the field `song` of the action `Ride`", "a thread")
    refusesToSave(rider({ Save = function() return { f = print } end }):tick(), "`Save().f` of the action `Ride`")
  end)

  it("leaves out the unwritable fields of an action that has Save, and keeps the rest", function()
    local map, seen = { "road" }, nil
    local hooks = { Save = function() return 7 end, Restore = function(run, _, data) run.data = data end }
    function hooks.Execute(run)
      run.bag, run.deep, run.map, run.sound = { map, print }, nested(201, map), map, io.stdout
    end
    function hooks.Update(run) seen = run end
    restored(rider(hooks):tick().agent:saveText(), nil, hooks):tick()
    assert.same({ map = { "road" }, data = 7 }, {
      bag = seen.bag,
      deep = seen.deep,
      map = seen.map,
      sound = seen.sound,
      data = seen.data,
    })
  end)

  it("of format version 1 is still read", function()
    local seen
    local unit = scenario("spec/fixtures/caravan.xml", {
      results = { Load = "success", Sing = "success", Drink = "success" },
      hooks = { Ride = { Update = function(run) seen = run end } },
      load = { sensors = { Sky = function() return true end } },
    })
    local text = files.read("spec/fixtures/save_text_v1.txt"):gsub("\n$", "")
    unit.agent:restore(text, { object = function(id) return id == "mule 1" and io.stdout end })
    assert.same({ "Ride", "Ride", "Ride", "Sell" }, unit:timeline(4))
    assert.same({ 3, "Ost", 1.5 }, { unit.blackboard.crates, unit.blackboard.town, seen.params.pace })
    assert.same({ 0.1, -math.huge, 'a "狼"\n', false }, seen.route)
    assert.equal(seen.route, seen.same)
    assert.equal(io.stdout, seen.mule)
  end)

  it("is refused if it is of a later version, cut short, changed or a blackboard's", function()
    local unit = rider():set("far", 25):tick()
    local text = unit.agent:saveText()
    for wrong, message in pairs({
      [text:gsub("agent 1", "agent 2")] = "text format version 2",
      [text:sub(1, -2)] = "its end is missing",
      [text:gsub("far 25", "far 26")] = "has been changed",
      [bt.Blackboard.saveText(unit.tree.shared)] = "give it to bt.Blackboard.restore()",
      [""] = "not a save from agent:saveText()",
    }) do
      expect.raises(function() unit.agent:restore(wrong) end, "save_text_spec.lua:", message)
    end
    assert.equal(text, unit.agent:saveText())
  end)

  it("takes no unknown option, and is not made in the agent's own callback", function()
    local agent = rider().agent
    expect.raises(function() agent:saveText({ objects = print }) end, "save_text_spec.lua:", "did you mean `object`")
    expect.raises(function() agent:restore(agent:saveText(), { object = 1 }) end, "`object` must be a function")
    expect.raises(function()
      rider({ Update = function(run) run.agent:saveText() end }):tick()
    end, "between ticks")
  end)
end)

describe("the option `object`", function()
  it("is asked once about each of the game's values, and about nothing else", function()
    local horse, cargo, asked = setmetatable({}, {}), { print }, {}
    local ids = { [horse] = "Bill", [print] = 0.5 }
    local function toId(value)
      asked[#asked + 1] = value
      return ids[value]
    end
    local text = rider():set("horse", horse):set("cargo", cargo):tick().agent:saveText({ object = toId })
    assert.is_true(#asked == 3 and asked[1] == horse and asked[2] == cargo and asked[3] == print)

    asked = {}
    local function fromId(id)
      asked[#asked + 1] = id
      return id == "Bill" and horse or print
    end
    local board = restored(text, { object = fromId }).blackboard
    assert.same({ "Bill", 0.5 }, asked)
    assert.is_true(board.horse == horse and board.cargo[1] == print)
  end)

  it("must give a string, a number or nil, also for a field that could be left out", function()
    local unit = rider({ Execute = function(run) run.map = {} end, Save = function() end }):tick()
    local options = { object = function(value) return value end }
    expect.raises(function() unit.agent:saveText(options) end, "`map`", "gave a table")
  end)

  it("must find each object again, or nothing is restored", function()
    local text =
      rider():set("cargo", { print }).agent:saveText({ object = function(value) return value == print and "ink" end })
    local unit = rider():set("far", 2)
    expect.raises(function() unit.agent:restore(text) end, "`cargo[1]`", '"ink"', "give the option `object`")
    expect.raises(function()
      unit.agent:restore(text, { object = function() end })
    end, "`cargo[1]`", 'nothing for "ink"')
    expect.raises(function() unit.agent:restore(text, { object = error }) end, "ink")
    assert.equal(2, unit.blackboard.far)
  end)
end)
