-- The nodes that have no child and call no action.
local attributes = require("exported.attributes")
local slots = require("exported.slots")
local state = require("exported.state")
local values = require("exported.values")

local CLOCK = slots.CLOCK
local enter, finish, TOLERANCE = attributes.enter, state.finish, state.TOLERANCE

---@type table<string, bt.Rule>
local rules = {}

---Check and WaitUntil.
---@param otherwise string the status while the expression is false
---@return bt.Rule
local function asking(otherwise)
  ---@type bt.Build
  local function build(node)
    return function(agent, s, b)
      if s[node.cell.phase] ~= "running" then
        enter(agent, s, b, node)
      else
        attributes.evaluate(agent, s, b, node.everyTick)
      end
      return finish(s, node, s[node.cell.expression] ~= 0 and "success" or otherwise)
    end
  end
  return { build = build }
end

rules.Check, rules.WaitUntil = asking("failure"), asking("running")

rules.Wait = { memory = { "started" } }
function rules.Wait.build(node)
  local PHASE, STARTED, SECONDS = node.cell.phase, node.cell.started, node.cell.seconds
  return function(agent, s, b)
    if s[PHASE] ~= "running" then
      enter(agent, s, b, node)
      s[STARTED] = s[CLOCK]
    end
    if s[CLOCK] >= s[STARTED] + s[SECONDS] - TOLERANCE then return finish(s, node, "success") end
    return "running"
  end
end

rules.Set = {}
function rules.Set.build(node)
  return function(agent, s, b)
    values.store(agent, s, b, node, node.given)
    return "success"
  end
end

return rules
