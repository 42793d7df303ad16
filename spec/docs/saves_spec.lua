local bt = require("behavior_tree")
local docs = require("spec.support.docs")
local scenario = require("spec.support.scenario")

local function example(heading, globals)
  globals.bt = bt
  return docs.run(docs.example("docs/saves.md", heading, "lua"), globals)
end

describe("the page on saves", function()
  it("gives a twin the same entity, by its name", function()
    local orc = setmetatable({}, {})
    local unit = scenario('<Action behavior="Chase"/>', { variables = "object enemy" }):set("enemy", orc):tick()
    local globals = { tree = unit.tree, agent = unit.agent, owner = {}, ids = { [orc] = 1 }, entities = { orc } }
    local twin = example("Saving as text", globals)
    assert.equal(orc, twin.blackboard.enemy)
    assert.same({ "Chase" }, twin:running())
  end)

  it("swaps the code of a running action, and of a function", function()
    local function version(number)
      return {
        Walk = { Update = function(_, owner) owner.walk = number end },
        Shout = function(owner) owner.shout = number end,
      }
    end
    local nodes = '<Race><Action behavior="Walk"/><Repeat><Action behavior="Shout"/></Repeat></Race>'
    local unit = scenario(nodes, { actions = version(1) }):tick()
    example(
      "Swapping Lua code",
      { tree = unit.tree, actions = unit.actions, dofile = function() return version(2) end }
    )
    assert.same({ walk = 2, shout = 2 }, unit:tick().owner)
  end)

  it("takes a squad's alarm back", function()
    local squad = bt.Blackboard.new({ alarm = false })
    example("Saving a shared blackboard", { squad = squad })
    assert.is_false(squad.alarm)
  end)
end)
