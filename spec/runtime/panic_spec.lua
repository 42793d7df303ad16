local bt = require("behavior_tree")
local process = require("spec.support.process")

-- No public call is known to panic, so this reaches the module's own functions and asks one for a file that is not there.
local PROVOKE = [[
local bt = require("behavior_tree")
local function upvalue(func, wanted)
  for index = 1, 60 do
    local name, value = debug.getupvalue(func, index)
    if name == wanted then return value end
  end
end
local core = upvalue(upvalue(bt.catalog, "catalog").json, "core")
local ok, problem = pcall(core.locate, core.project(), { 99, 0, 0 }, "")
print("result", ok, type(problem), (problem:match("index out of bounds")))
print("after", bt.loadTreeFromString(%q):spawn({}):tick(0))
]]

describe("a panic in the core", function()
  it("is a Lua error, after which the module still works", function()
    local xml =
      '<Root><BehaviorTemplate name="T"><BehaviorTree><Wait seconds="1"/></BehaviorTree></BehaviorTemplate></Root>'
    local output = table.concat(process.lines(PROVOKE:format(xml)), "\n")
    assert.truthy(output:find("result\tfalse\tstring\tindex out of bounds\nafter\t" .. bt.RUNNING, 1, true), output)
  end)

  it("in any crossing of a tick gives each action its Exit, and the agent starts afresh", function()
    local source = [=[
      local unit = require("spec.support.scenario")([[<Parallel>
        <Action behavior="Walk"/>
        <Repeat><Sequence><Set variable="n" value="n + 1"/><Action behavior="Hop"/></Sequence></Repeat>
      </Parallel>]], { variables = "int n", results = { Hop = "success" } })
      local other = unit.tree:spawn({})
      other:tick(0)
      for crossing = 1, 4 do
        unit:tick():tick()
        require("behavior_tree")._testing.panicAt(crossing)
        local ok, problem = pcall(unit.tick, unit)
        local calls = table.concat(unit.lastTick, ",")
        local _, executes = calls:gsub("execute", "")
        local _, exits = calls:gsub("exit", "")
        print("result", ok, problem:match("the core panicked"), exits - executes, unit:tick().lastTick[1], other:running()[1])
      end
    ]=]
    local output = table.concat(process.lines(source), "\n")
    local _, count = output:gsub("result\tfalse\tthe core panicked\t1\tWalk execute\tWalk", "")
    assert(count == 4, output)
  end)
end)
