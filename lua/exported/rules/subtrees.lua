-- The two kinds of SubTree that do something. Any other is a part of the guards around it.
local attributes = require("exported.attributes")
local misuse = require("behavior_tree.misuse")
local state = require("exported.state")
local values = require("exported.values")

---@type table<string, bt.Rule>
local rules = {}

---One that has private parameters to fill.
rules.SubTree = {}
function rules.SubTree.build(node)
  local cell, child = node.cell, node.children[1]
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      attributes.enter(agent, s, b, node)
      values.store(agent, s, b, node, node.given)
      s[cell.child] = child.id
    end
    return state.finish(s, node, child.tick(agent, s, b))
  end
end

rules.ChosenSubTree = { reconsiders = true }

---Has its `template` give the position of the candidate that is named, from 0, or -1 for none.
function rules.ChosenSubTree.prepare(node)
  local named, positions = node.values.template, { [""] = -1.0 }
  for position, name in ipairs(node.candidates) do
    positions[name] = position - 1.0
  end
  function node.values.template(agent, s, b)
    local name = named(agent, s, b)
    if not positions[name] then
      local message = "%s is '%s', which is not one of its candidates%s"
      values.fail(s, node.id, message:format(node.text:sub(2, -2), name, misuse.suggest(name, positions)))
    end
    return positions[name]
  end
end

function rules.ChosenSubTree.build(node, nodes)
  local cell = node.cell
  return function(agent, s, b)
    if s[cell.phase] ~= "running" then
      attributes.enter(agent, s, b, node)
    elseif not state.isHeld(s, node) then
      attributes.evaluate(agent, s, b, node.everyTick)
    end
    local child = node.children[s[cell.template] + 1]
    if not child then return state.finish(s, node, "failure") end
    if s[cell.child] ~= child.id then state.interrupt(s, nodes[s[cell.child]]) end
    s[cell.child] = child.id
    return state.finish(s, node, child.tick(agent, s, b))
  end
end

return rules
