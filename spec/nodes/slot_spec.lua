local bt = require("behavior_tree")
local scenario = require("spec.support.scenario")

local NODES = [[<Priority>
  <Condition expression="near"><Slot name="melee" count="2"><Action behavior="Strike"/></Slot></Condition>
  <Action behavior="Circle"/>
</Priority>]]

local function doing(agent)
  agent:tick(0.25)
  return agent:running()[1]
end

-- Its agent and one more hold the two places.
local function fullSquad(hooks)
  local unit = scenario(NODES, { variables = "bool near = true", hooks = hooks }):tick()
  unit.second, unit.third = unit.tree:spawn({}), unit.tree:spawn({})
  assert.same({ "Strike", "Circle" }, { doing(unit.second), doing(unit.third) })
  return unit
end

describe("Slot", function()
  local ways = {
    ["its child ends"] = function(unit) unit:answer("Strike", "success"):tick():answer("Strike", nil) end,
    ["it is interrupted"] = function(unit) unit:set("near", false):tick() end,
    ["it is reset"] = function(unit) unit.agent:reset() end,
    ["it is destroyed"] = function(unit) unit.agent:destroy() end,
    ["its tick raises an error"] = function(unit)
      assert.has_error(function() unit:set("near", true):answer("Strike", 7):tick() end)
      unit:answer("Strike", nil)
    end,
    ["it is restored to another state"] = function(unit) unit.agent:restore(unit.third:save()) end,
    ["it is given another tree"] = function(unit) unit.agent:setTree(scenario("<Wait seconds='1'/>").tree) end,
    ["it is collected"] = function(unit)
      unit.second = nil
      for _ = 1, 3 do
        collectgarbage()
      end
    end,
  }
  for way, leave in pairs(ways) do
    it("is given back when " .. way, function()
      local unit = fullSquad()
      leave(unit)
      assert.equal("Strike", doing(unit.third))
      assert.equal("Circle", doing(unit.tree:spawn({})))
    end)
  end

  it("is held by a restored agent, even past the count", function()
    local unit = fullSquad()
    unit.third:restore(unit.agent:save())
    unit.agent:destroy()
    assert.equal("Circle", doing(unit.tree:spawn({})))
    assert.equal("Strike", doing(unit.third))
  end)

  it("stays held through a reload, under its new name #native", function()
    local unit = fullSquad():edit((NODES:gsub("melee", "close")))
    assert.same({ "Strike update" }, unit:tick().lastTick)
    assert.same({ "Strike", "Circle" }, { doing(unit.second), doing(unit.third) })
  end)

  it("is shared by the trees of one blackboard, and not across two", function()
    local unit = fullSquad()
    local other = scenario(NODES, { variables = "bool near = true", load = { shared = unit.tree.shared } })
    assert.equal("Circle", doing(other.agent))
    assert.equal("Strike", doing(unit.tree:spawn({}, { shared = bt.Blackboard.new() })))
  end)

  it("counts only other agents", function()
    local nested = scenario('<Slot name="door"><Slot name="door"><Action behavior="Pass"/></Slot></Slot>')
    assert.same({ "Pass" }, nested:timeline(1))
    assert.equal("failure", nested.tree:spawn({}):tick(0))
  end)
end)
