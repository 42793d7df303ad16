-- A tree of priorities, conditions and actions as data, from which each side builds its own form.
local trees = {}

---An action's name, or a list of branches in order of priority with an optional condition.
---@alias bench.Node string|{ when: string?, [integer]: bench.Node }

local KEYWORDS = { ["and"] = true, ["or"] = true, ["not"] = true }

---A condition as Lua, over a blackboard called `b`.
---@param expression string
---@return string
function trees.luaCondition(expression)
  return (expression:gsub("%a%w*", function(word) return not KEYWORDS[word] and "b." .. word or nil end))
end

---@param node bench.Node
---@param child fun(node: bench.Node): string
---@return string
local function joined(node, child)
  local parts = {}
  for index, branch in
    ipairs(node --[[@as table]])
  do
    parts[index] = child(branch)
  end
  return table.concat(parts, "\n")
end

---@param node bench.Node
---@return string
local function xml(node)
  if type(node) == "string" then return ('<Action behavior="%s"/>'):format(node) end
  local body = (#node > 1 and "<Priority>%s</Priority>" or "%s"):format(joined(node, xml))
  return node.when and ('<Condition expression="%s">%s</Condition>'):format(node.when:gsub("<", "&lt;"), body) or body
end

---@param node bench.Node
---@param values table<string, boolean|number>
---@return string
function trees.xml(node, values)
  local variables = {}
  for name, value in pairs(values) do
    local kind = type(value) == "boolean" and "bool" or "float"
    variables[#variables + 1] = ('<Variable name="%s" type="%s" value="%s"/>'):format(name, kind, tostring(value))
  end
  table.sort(variables)
  local file =
    '<Root><BehaviorTemplate name="Bench"><BehaviorTree>%s</BehaviorTree><BlackBoard>%s</BlackBoard></BehaviorTemplate></Root>'
  return file:format(xml(node), table.concat(variables))
end

---The tree as nested `if`s that return an action.
---@param node bench.Node
---@return string
function trees.lua(node)
  if type(node) == "string" then return ("do return actions.%s end"):format(node) end
  return ("%s\n%s\nend"):format(
    node.when and "if " .. trees.luaCondition(node.when) .. " then" or "do",
    joined(node, trees.lua)
  )
end

return trees
