-- What an exported file does by itself. The node specs also run on exports, as the host `exported`.
local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local export = require("spec.support.export")
local files = require("spec.support.files")
local xml = require("spec.support.xml")

local WALK = '<Action behavior="Walk"/>'

local function recording(calls)
  local function note(name)
    return function(run, _, status)
      table.insert(calls, name .. (type(status) == "string" and " " .. status or ""))
      calls.params = run.params
    end
  end
  return { actions = { Walk = { Execute = note("execute"), Exit = note("exit") } } }
end

describe("an exported file", function()
  it("needs no ffi, io, os, debug, load, require or bit library", function()
    local env = {}
    for name in
      (
        "assert error getmetatable ipairs next pairs pcall rawequal rawget rawset select setfenv setmetatable"
        .. " tonumber tostring type unpack xpcall coroutine math string table _VERSION"
      ):gmatch("%S+")
    do
      env[name] = _G[name]
    end
    env._G = env
    local script = '<Script filename="s.lua" entry="Fill"/>'
    local nodes = '<Random><Condition expression="x > 2">' .. WALK .. "</Condition></Random>"
    local text = export.text({
      ["ai/a.xml"] = xml.file(nodes, { variables = "float x", script = script }),
      ["ai/Script/s.lua"] = "\239\187\191#!lua\r\nfunction Fill(_, board) board.x = math.sqrt(9) end -- no line end",
    }, "ai")
    local plain = export.run(assert(text), env)
    local agent = plain.loadFolder("./ai/", recording({})).trees.Unit:spawn({})
    assert.equal("running", agent:tick(1))
    agent:restore(agent:saveText())
    assert.same({ "Running Walk (ai/a.xml:1)", nil }, { agent:explain(), env.Fill })
    expect.raises(function() plain.Crowd.new({ budget = 1 }) end, "os.clock")
  end)

  it("finds trees by the paths given to export, and says what it cannot do", function()
    local included = "<Root>" .. xml.template("Other", WALK) .. "</Root>"
    local plain = export.of(
      { ["ai/a.xml"] = xml.file(WALK, { root = '<Include filename="b.xml"/>' }), ["ai/b.xml"] = included },
      "ai"
    )
    local options = recording({})
    local tree = plain.loadTree("ai\\x/../a.xml", options)
    assert.equal("Other", plain.loadTree("ai/a.xml", { name = "Other", actions = options.actions }).name)
    expect.raises(function() plain.loadTree("ai/aa.xml") end, "no such file", "did you mean `ai/a.xml`")
    expect.raises(function() plain.loadTree("ai/a.xml") end, "ai/a.xml:1: there is no action `Walk`")
    expect.raises(function() plain.loadTreeFromString("<Root/>") end, "cannot read XML")
    assert.same({ false, false, true }, { tree:reloadIfChanged(), plain.isHeld(), plain.isExported })
    assert.matches("cannot reload", (select(2, tree:reload())))
    plain.connect()
    plain.disconnect()
  end)

  it("keeps a tree's text as text", function()
    local hostile = "&quot;]]--\\&#10;end error(1) --[[ 矿"
    local nodes = ('<Action behavior="Walk" say="%s" label="%s" end="{\'%s\' == word}"/>'):format(
      hostile,
      hostile,
      "]]"
    )
    local calls = {}
    export
      .of({ ["a.xml"] = xml.file(nodes, { variables = "string word = ]]" }) })
      .loadTree("a.xml", recording(calls))
      :spawn({})
      :tick(0)
    assert.same({ say = '"]]--\\\nend error(1) --[[ 矿', ["end"] = true }, calls.params)
  end)

  it("takes the variables of a save from an edited tree, and starts from the root", function()
    local calls = {}
    local old = bt.loadTreeFromString(
      xml.file('<Sequence><Wait seconds="0"/><Action behavior="Walk" to="1"/></Sequence>', { variables = "int n" }),
      recording({})
    )
    local saved = old:spawn({}, { blackboard = { n = 7 } })
    saved:tick(0)
    local edited = xml.file(
      '<Sequence><Wait seconds="1"/><Action behavior="Walk" to="1"/></Sequence>',
      { variables = "float x, int n" }
    )
    local agent = export.of({ ["a.xml"] = edited }).loadTree("a.xml", recording(calls)):spawn({})
    agent:restore(saved:save())
    agent:tick(0)
    assert.same({ 7, "exit interrupted", nil }, { agent.blackboard.n, calls[1], calls[2] })
  end)

  it("goes on from the released save", function()
    local text, options =
      files.read("spec/fixtures/caravan.xml"), { sensors = setmetatable({}, {
        __index = function()
          return function() return true end
        end,
      }) }
    options.actions = setmetatable({}, {
      __index = function()
        return { Update = function() end }
      end,
    })
    local saves = {}
    for index, tree in ipairs({
      bt.loadTreeFromString(text, options),
      export.of({ ["c.xml"] = text }).loadTree("c.xml", options),
    }) do
      local agent = tree:spawn({})
      agent:restore(dofile("spec/fixtures/save_v1.lua"))
      for _ = 1, 7 do
        agent:tick(0.25)
      end
      saves[index] = agent:save().progress
    end
    assert.equal(saves[1], saves[2])
  end)

  it("computes every operator and function as the core does, and seeds chance alike", function()
    local sets, declared = {}, "float x, float y"
    for expression in
      ([[x%y;-x;1/-x;x*y-x/y;floor(x)+0.0;1/ceil(x/3);round(x)+0.0;min(x,y,1,2,3);max(x,y);clamp(x,y,2)
      ;abs(x);sqrt(x);lerp(x,y,0.3);smoothstep(y,2,x);if(x>y xor y>0,x,dt());random();random(x,y)]]):gmatch(
        "[^;]+"
      )
    do
      sets[#sets + 1] = ('<AlwaysSucceed><Set variable="r%d" value="%s"/></AlwaysSucceed>'):format(
        #sets + 1,
        expression
      )
      declared = declared .. ", float r" .. #sets
    end
    local text = xml.file("<Sequence>" .. table.concat(sets) .. "</Sequence>", { variables = declared })
    local trees = { bt.loadTreeFromString(text), export.of({ ["a.xml"] = text }).loadTree("a.xml") }
    local numbers = { 0, 1, -1, 2.5, -0.5, 0.49999999999999994, -7, 1e300, 5e-324, math.huge, 0 / 0 }
    for _, x in ipairs(numbers) do
      for _, y in ipairs(numbers) do
        local results = {}
        for index, tree in ipairs(trees) do
          local agent = tree:spawn({}, { seed = x == x and x or 3, blackboard = { x = x, y = y } })
          agent:tick(1)
          results[index] = {}
          for at = 1, #sets do
            local result = agent.blackboard["r" .. at]
            results[index][at] = result ~= result and "NaN" or ("%.17g"):format(result)
          end
        end
        assert.same(results[1], results[2])
      end
    end
  end)

  it("stays within Lua's limits with a wide, a deep and a wordy tree", function()
    local branches = {}
    for index = 1, 1500 do
      branches[index] = ('<Condition expression="x == %d.5"><Wait seconds="%d"/></Condition>'):format(index, index)
    end
    local sum, nested = "x" .. ("%9+x"):rep(600), ("max(1,-"):rep(20) .. "x" .. (")"):rep(20)
    local wordy = ('<Condition expression="%s + %s > 0">'):format(sum, nested)
    local deep = wordy .. ('<Condition expression="x > 0">'):rep(195) .. WALK .. ("</Condition>"):rep(196)
    local text =
      xml.file("<Priority>" .. table.concat(branches) .. deep .. "</Priority>", { variables = "float x = 1" })
    local agent = export.of({ ["a.xml"] = text }).loadTree("a.xml", recording({})):spawn({})
    agent:tick(0)
    assert.same({ "Walk" }, agent:running())
    agent.blackboard.x = 1500.5
    agent:tick(0)
    assert.matches("Wait seconds=1500", agent:explain())
  end)

  it("writes the same catalog", function()
    local speed = { type = "float", default = 2, live = true, description = 'how "fast"' }
    local parameters =
      { speed = speed, gait = { type = "string", values = { "a", "b" }, required = true }, at = "object" }
    local options =
      { actions = { Walk = { description = "走", parameters = parameters }, Idle = {} }, functions = { near = print } }
    assert.equal(bt.catalog(options), export.of({ ["a.xml"] = xml.file(WALK) }).catalog(options))
  end)
end)
