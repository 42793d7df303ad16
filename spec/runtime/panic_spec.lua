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
end)
