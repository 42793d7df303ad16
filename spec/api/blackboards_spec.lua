local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local scenario = require("spec.support.scenario")

local ALL = "bool flag, int count, float ratio, string word, object thing"
local READS_ALL = [[<Check expression="(flag or true) and count >= 0 and ratio >= 0 and word != 'x'"/>]]

local WRONG = {
  { "flag", 1 },
  { "flag", "true" },
  { "flag" },
  { "count", 0.5 },
  { "count", "1" },
  { "count", 2 ^ 53 + 2 },
  { "count", 0 / 0 },
  { "count", math.huge },
  { "count" },
  { "ratio", "1.5" },
  { "ratio", false },
  { "ratio", {} },
  { "ratio" },
  { "word", 5 },
  { "word", true },
  { "word" },
}

local function fresh(spawn) return scenario(READS_ALL, { variables = ALL, spawn = spawn }) end

describe("a blackboard", function()
  it("starts from each type's default", function()
    local board = fresh().blackboard
    assert.same({ false, 0, 0, "" }, { board.flag, board.count, board.ratio, board.word, board.thing })
  end)

  it("starts from the file's values, in every agent anew", function()
    local unit =
      scenario('<Check expression="true"/>', { variables = "bool flag = TRUE, int count = -4, string word = 12" })
    unit:set("count", 1)
    local board = unit.tree:spawn({}).blackboard
    assert.same({ true, "-4", "12" }, { board.flag, tostring(board.count), board.word })
  end)

  it("takes starting values from spawn, and checks them", function()
    local values = { count = 3, thing = print }
    local board = fresh({ blackboard = values }).blackboard
    values.count = 4
    assert.same({ 3, print }, { board.count, board.thing })
    expect.raises(function() fresh({ blackboard = { count = "3" } }) end, "count", "int")
    expect.raises(function() fresh({ blackboard = { cuont = 3 } }) end, "cuont", "`count`")
  end)

  it("is the same through fields and through get and set", function()
    local board = fresh().blackboard
    board:set("word", "set")
    board.count = 5
    assert.same({ "set", 5 }, { board.word, board:get("count") })
  end)

  it("holds any value in an object, false and nil included, again and again", function()
    local unit = scenario('<Check expression="thing != nil"/>', { variables = ALL })
    for _, value in ipairs({ false, 0, "", {}, print }) do
      assert.equal("success", unit:set("thing", value):tick().status)
      assert.equal(value, unit.blackboard:get("thing"))
      assert.equal("failure", unit:set("thing", nil):tick().status)
    end
  end)

  it("refuses an undeclared name at the caller's line, and suggests the nearest", function()
    local board = fresh().blackboard
    for _, mistake in ipairs({
      function() return board.raito end,
      function() board.raito = 1 end,
      function() board:get("raito") end,
      function() board:set("raito", 1) end,
    }) do
      expect.raises(mistake, "blackboards_spec.lua:", "raito", "`ratio`")
    end
  end)

  it("refuses the wrong type in set at once, and keeps the old value", function()
    for _, case in ipairs(WRONG) do
      local board = fresh().blackboard
      local before = board[case[1]]
      expect.raises(function() board:set(case[1], case[2]) end, "blackboards_spec.lua:", case[1])
      assert.equal(before, board[case[1]])
    end
  end)

  it("refuses the wrong type in a field by the tick that reads it, and works once it is mended", function()
    for _, case in ipairs(WRONG) do
      local unit = fresh():tick()
      local before = unit.blackboard[case[1]]
      expect.raises(function() unit:set(case[1], case[2]):tick() end, case[1])
      assert.equal("success", unit:set(case[1], before):tick().status)
    end
  end)

  it("notices the wrong type under a guard that has long been true", function()
    local unit = scenario('<Condition expression="count > 0"><Action behavior="Idle"/></Condition>', {
      variables = "int count = 1",
    })
    unit:statuses(300)
    expect.raises(function() unit:set("count", "1"):tick() end, "count", "int")
  end)

  it("takes any whole number up to 2^53 as an int, and an int as a float", function()
    local unit = scenario('<Check expression="count == ratio"/>', { variables = ALL })
    for _, value in ipairs({ 3.0, 2 ^ 31, 2 ^ 53, -2 ^ 53 }) do
      unit.blackboard:set("count", value)
      assert.equal("success", unit:set("ratio", math.floor(value)):tick().status)
    end
  end)

  if math.maxinteger then
    it("refuses a Lua integer past 2^53 as an int", function()
      for _, value in ipairs({ 9007199254740993, math.maxinteger, math.mininteger }) do
        expect.raises(function() fresh().blackboard:set("count", value) end, "count")
        expect.raises(function() fresh():set("count", value):tick() end, "count")
      end
    end)
  end

  it("compares strings that no file mentions by their bytes", function()
    local unit = scenario('<Check expression="one == two"/>', { variables = "string one, string two" })
    local long = ("x"):rep(200)
    assert.equal("success", unit:set("one", long .. "a"):set("two", long .. "a"):tick().status)
    assert.equal("failure", unit:set("two", long .. "b"):tick().status)
    assert.equal("failure", unit:set("one", "a\0b"):set("two", "a\0c"):tick().status)
  end)

  it("may have more variables than the FFI bridge copies at once", function()
    local variables, checks = {}, {}
    for index = 1, 600 do
      variables[index], checks[index] = "int v" .. index, ('<Check expression="v%d > 0"/>'):format(index)
    end
    local unit =
      scenario("<Priority>" .. table.concat(checks) .. "</Priority>", { variables = table.concat(variables, ",") })
    assert.equal("failure", unit:tick().status)
    assert.equal("success", unit:set("v599", 1):tick().status)
  end)

  it("allows variables with the names of an agent's fields", function()
    local unit = scenario('<Check expression="owner + name + shared + __index == 10"/>', {
      variables = "int owner = 1, int name = 2, int shared = 3, int __index = 4",
    })
    assert.equal("success", unit:tick().status)
  end)

  it("gives its own variables, and nothing else, to pairs", function()
    local found = {}
    for name, value in pairs(fresh().blackboard) do
      found[name] = value
    end
    assert.same({ flag = false, count = 0, ratio = 0, word = "" }, found)
  end)
end)

describe("Blackboard.new", function()
  it("takes its types from the values, with float for numbers", function()
    local board = bt.Blackboard.new({ gold = 1, open = false, motto = "", chief = {} })
    board:set("gold", 1.5)
    board:set("chief", nil)
    assert.same({ 1.5 }, { board.gold, board.chief })
    expect.raises(function() board:set("open", 1) end, "open", "bool")
    expect.raises(function() board:set("motto", 1) end, "motto", "string")
    expect.raises(function() board.glod = 1 end, "glod", "`gold`")
  end)

  it("takes declared types, with their defaults", function()
    local board = bt.Blackboard.new({ gold = 1 }, { gold = "int", motto = "string" })
    assert.equal("", board.motto)
    expect.raises(function() board:set("gold", 1.5) end, "gold", "int")
  end)

  it("refuses what cannot be a variable", function()
    expect.raises(function() bt.Blackboard.new({ gold = 1.5 }, { gold = "int" }) end, "blackboards_spec.lua:", "gold")
    expect.raises(function() bt.Blackboard.new({}, { gold = "number" }) end, "gold", "number")
    expect.raises(function() bt.Blackboard.new({ set = 1 }) end, "set")
    expect.raises(function() bt.Blackboard.new({ ["xor"] = 1 }) end, "xor")
    expect.raises(function() bt.Blackboard.new({ "gold" }) end, "name")
  end)
end)
