-- Seeded random trees over every kind of node, for property tests. `random_game.lua` plays them.
local newDice = require("spec.support.dice")
local xml = require("spec.support.xml")

local randomTree = { WIDTH = 70 }

local BLACKBOARD = {
  variables = "bool a, bool b = true, int n, float x = 0.5, string word = idle, object thing, trigger hit, "
    .. "int m = 1, float y, string other = lost, object item",
  declarations = [[<Variable name="seen" type="bool" sensor="Seen" interval="0.5" stagger="true"/>
    <Variable name="route" type="object"/><Variable name="job" type="string" values="Work Rest"/>
    <Constant name="two" type="int" value="2"/>]],
}

local UNDER_ROOT = [[<Event name="ping" keep="0.3"><Field name="size" type="int" value="1"/></Event>
  <Function name="near" takes="object float" type="bool"/><Function name="named" takes="string" type="string"/>]] .. xml.template(
  "Work",
  '<Cooldown seconds="0.5"><Action behavior="Act1"/></Cooldown>'
) .. xml.template("Rest", '<Commit><Wait seconds="0.5"/></Commit>')

-- stylua: ignore
local CONDITIONS = {
  "a", "b", "not a", "a xor b", "b and seen", "a or seen", "hit", "not hit", "n > 1", "n % 2 == 0", "x less 0.6",
  "word == 'idle'", "thing != nil", "time() % 2 less 1.25", "true",
  "x > y", "n == m", "x + y less 1", "n - m >= 1", "x * n > 0.5", "y / x > 1", "word == other", "other != 'busy'",
  "item == nil or a", "item == thing", "n less two", "dt() > 0.2", "near(thing, x + 1)", "a and near(item, y)",
  "named(word) == other", "if(seen, word, 'busy') != named(other)",
}
local GATES = { "hit", "a and seen", "n > 2", "word == 'lost'", "random() less 0.1" }
local SECONDS = { "0", "0.25", "0.5", "1", "x", "random(0, 1)" }
local COUNTS = { "0", "1", "2", "3", "n" }
local SCORES = { "0.5", "1", "x", "n", "1 - x", "time() % 1" }
local WEIGHTS = { "0", "1", "1", "3", "x" }
-- stylua: ignore
local SETS = {
  { "a", "not a" }, { "b", "seen" }, { "n", "(n + 1) % 4" }, { "x", "random()" }, { "word", "'busy'" },
  { "thing", "nil" }, { "hit", "true" }, { "other", "word" }, { "item", "thing" }, { "y", "x / 2" },
  { "m", "randomInt(0, 3)" }, { "item", "if(a, thing, nil)" }, { "other", "named(word)" },
}

local function attribute(name, choices, oftenAbsent)
  return function(dice)
    if oftenAbsent and dice:oneIn(2) then return "" end
    return (' %s="%s"'):format(name, dice:pick(choices))
  end
end

local function joined(...)
  local parts = { ... }
  return function(dice)
    local text = ""
    for _, part in ipairs(parts) do
      text = text .. (type(part) == "string" and part or part(dice))
    end
    return text
  end
end

local function assignment(dice)
  local set = dice:pick(SETS)
  return (' variable="%s" value="%s"'):format(set[1], set[2])
end

local CONDITION = { "Condition", attribute("expression", CONDITIONS) }
local DECORATORS = {
  CONDITION,
  CONDITION,
  CONDITION,
  CONDITION,
  { "Invert" },
  { "AlwaysSucceed" },
  { "AlwaysFail" },
  { "Repeat", attribute("count", COUNTS, true) },
  { "Retry", attribute("count", COUNTS, true) },
  { "Timeout", attribute("seconds", SECONDS) },
  { "Cooldown", attribute("seconds", SECONDS) },
  {
    "Cooldown",
    joined(
      attribute("seconds", SECONDS),
      attribute("after", { "start", "failure", "any" }, true),
      attribute("name", { "one", "two" }, true)
    ),
  },
  { "Commit", attribute("unless", CONDITIONS, true) },
  { "Slot", joined(' name="melee"', attribute("count", COUNTS, true)) },
  { "Every", attribute("seconds", SECONDS) },
  { "ForEach", joined(' in="route" as="word"', attribute("resume", { "true" }, true)) },
  {
    "On",
    joined(
      ' event="ping"',
      attribute("when", { "ping.size > n", "seen", "near(thing, ping.size)" }, true),
      attribute("best", { "ping.size", "-ping.size" }, true),
      attribute("restart", { "true" }, true)
    ),
  },
  { "Limit", attribute("count", { "1", "3", "n" }) },
}
local COMPOSITES = {
  { "Priority" },
  { "Priority" },
  { "Selector" },
  { "Sequence", attribute("resume", { "true" }, true) },
  { "Random", attribute("repeats", { "false" }, true), asks = attribute("weight", WEIGHTS, true) },
  { "Utility", attribute("inertia", { "0.25", "1" }, true), asks = attribute("score", SCORES) },
  { "Parallel", attribute("success", { "1", "2" }, true), concurrent = true },
  { "Race", concurrent = true },
}
local LEAVES = {
  { "Check", attribute("expression", CONDITIONS) },
  { "Wait", attribute("seconds", SECONDS) },
  { "WaitUntil", attribute("expression", CONDITIONS) },
  { "Set", assignment },
  { "Send", joined(' event="ping"', attribute("size", { "3", "{n}" }, true)) },
}
local CHOSEN_SUBTREE = { "SubTree", joined(' template="{job}"') }

local PARAMETERS = {
  attribute("p", { "1", "{n}", "{word}", "{thing}", "{seen}" }),
  attribute("live", { "{word}", "{seen}", "{near(item, x)}" }),
  attribute("out", { "{m}", "{n}" }),
}

local function chooseKind(dice, depth)
  if depth == 0 or (depth < 4 and dice:oneIn(3)) then return dice:pick(COMPOSITES), 1 + dice:roll(3) end
  if depth < 5 and dice:oneIn(2) then return dice:pick(DECORATORS), 1 end
  return dice:oneIn(3) and dice:pick(LEAVES) or nil, 0
end

local function grow(tree, dice, parent, depth)
  local kind, children = chooseKind(dice, depth)
  if not kind and not tree.uniqueActions and dice:oneIn(12) then kind = CHOSEN_SUBTREE end
  tree.count = tree.count + 1
  local node = { parent = parent, number = tree.count, marked = dice:oneIn(4), asked = "" }
  if kind then
    node.kind, node.concurrent, node.attributes = kind[1], kind.concurrent, kind[2] and kind[2](dice) or ""
  else
    local behavior = tree.uniqueActions and node.number or dice:roll(4)
    tree.actions["Act" .. behavior] = node
    node.kind, node.attributes =
      "Action", (' behavior="Act%d"'):format(behavior) .. (dice:oneIn(4) and dice:pick(PARAMETERS)(dice) or "")
  end
  for index = 1, children do
    node[index] = grow(tree, dice, node, depth + 1)
    node[index].asked = kind.asks and kind.asks(dice) or ""
  end
  return node
end

-- `actions` has a node for each behavior's name. With `uniqueActions`, no two nodes share one.
function randomTree.new(seed, uniqueActions)
  local tree = { count = 0, actions = {}, uniqueActions = uniqueActions }
  tree.root = grow(tree, newDice(seed), nil, 0)
  return tree
end

local function write(node, style, templates)
  local children = {}
  for index, child in ipairs(node) do
    children[index] = write(child, style, templates)
  end
  local function element(asked)
    local id = style.ids and (' id="n%d"'):format(node.number) or ""
    return ("<%s%s%s%s>\n%s</%s>\n"):format(node.kind, node.attributes, id, asked, table.concat(children), node.kind)
  end

  if node.marked and style.gated then
    local gate = ('<Check expression="%s"/>'):format(GATES[node.number % #GATES + 1])
    local branch = node.number % 3 == 0 and gate or ('<Sequence>%s<Action behavior="Act1"/></Sequence>'):format(gate)
    return ("<Priority%s>%s%s</Priority>\n"):format(node.asked, branch, element(""))
  end
  if node.marked and style.wrapped then return ("<Condition%s>%s</Condition>\n"):format(node.asked, element("")) end
  if node.marked and style.subtrees then
    table.insert(templates, xml.template("Part" .. node.number, element(""), BLACKBOARD))
    return ('<SubTree template="Part%d"%s/>\n'):format(node.number, node.asked)
  end
  return element(node.asked)
end

-- More variables than a tick preloads. Each lets a branch in once `n` is 3.
local function widen(nodes, variables)
  local branches = ""
  for index = 1, randomTree.WIDTH do
    branches = branches
      .. ('<Condition expression="w%d > 0.8 and n == 3"><Action behavior="Act2"/></Condition>'):format(index)
    variables = variables .. ", float w" .. index
  end
  return "<Priority>" .. branches .. nodes .. "</Priority>", variables
end

-- The tree's file. In `style`, `ids` gives each node one, `subtrees` moves some nodes to templates of their own, and
-- `wrapped` puts an empty Condition around some. Two change what it does: with `gated` some nodes get a Check to try
-- first, and with `wide` the root gets a branch for each of many more variables.
function randomTree.file(tree, style)
  style = style or {}
  local templates = {}
  local nodes, variables = write(tree.root, style, templates), BLACKBOARD.variables
  if style.wide then
    nodes, variables = widen(nodes, variables)
  end
  return xml.file(
    nodes,
    { variables = variables, declarations = BLACKBOARD.declarations, root = UNDER_ROOT .. table.concat(templates) }
  )
end

return randomTree
