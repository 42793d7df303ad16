-- Readies an exported tree for ticking: links its nodes, lays out their cells, and has each rule build its function.
local attributes = require("exported.attributes")
local rules = require("exported.rules.init")
local slots = require("exported.slots")
local squads = require("exported.squads")
local state = require("exported.state")

local TICK, HOLDS_AT = slots.TICK, slots.HOLDS_AT
---`src/export/nodes.rs` gives the first fields. Nodes and variables go by their number, from 1 in file order.
---@class bt.Node
---@field kind string
---@field text string
---@field depth integer
---@field file string
---@field line integer
---@field isChosen boolean? whether it is a SubTree that a variable chooses
---@field isInGroup boolean? whether it is a guard below the top of its group, which is never ticked itself
---@field choose bt.Evaluate? the compiled `if`s of the group that it is the top of
---@field test bt.Evaluate? a Condition's, below the top of its group
---@field values table<string, any> its attributes, and its `weight` or `score`: numbers, or else functions
---@field floats integer[]? the variables whose type its expressions test by comparing them
---@field given bt.Given[] what it stores on entry
---@field live bt.Given[] what an action stores again before each later Update
---@field behavior string?
---@field parameters bt.ExportedParameter[]?
---@field isPlain boolean
---@field name string? a Slot's or a Cooldown's
---@field candidates string[]
---@field hasBest boolean?
---@field caller bt.Caller
---@field id integer
---@field last integer the last node at or below it
---@field children bt.Node[]
---@field next bt.Node|false
---@field parent bt.Node
---@field above bt.Node the node that ticks it, unless it is the root
---@field rule bt.Rule
---@field cell table<string, integer> the place of each of its values in an agent's state
---@field onEntry bt.Setting|false
---@field everyTick bt.Setting|false
---@field onRequest table<string, bt.Setting>
---@field tick bt.Tick

---@class bt.ExportedVariable: bt.Variable
---@field node integer? the node that a private one belongs to

---@class bt.ExportedTree
---@field nodes bt.Node[]
---@field constants any[] by variable, for the compiled expressions
---@field sensors { variable: integer, name: string, interval: number, stagger: boolean, due: integer }[] those that are read
---@field timers string[] the names of the Cooldowns that an agent has to itself
---@field movesSquadClock boolean
---@field shape string
---@field variables bt.ExportedVariable[]
---@field cells any[] what an agent's begin as
---@field lastingCells integer those that outlive a reset: the slots, then for each sensor its due time and last tick
---@field timerCells table<string, integer>
---@field root bt.Tick

---@class bt.Attribute
---@field name string
---@field holds string
---@field timing "request"|"entry"|"tick"

---@alias bt.Kinds table<string, { attributes: bt.Attribute[], ofChildren: bt.Attribute? }>

---@param nodes bt.Node[]
local function link(nodes)
  local path = {}
  for id, node in ipairs(nodes) do
    local parent = path[node.depth]
    node.id, node.children, node.next, path[node.depth + 1] = id, {}, false, node
    if parent then
      local siblings = parent.children
      if siblings[1] then siblings[#siblings].next = node end
      siblings[#siblings + 1], node.parent, node.above = node, parent, parent.isInGroup and parent.above or parent
    end
  end
  for id = #nodes, 1, -1 do
    local children = nodes[id].children
    nodes[id].last = children[1] and children[#children].last or id
  end
end

---@param ... bt.Setting[]
---@return bt.Setting|false first
local function chain(...)
  local head = { next = false }
  local last = head
  for _, settings in ipairs({ ... }) do
    for _, setting in ipairs(settings) do
      last.next, last = setting, setting
      setting.next = false
    end
  end
  return head.next
end

---Gives a node that a rule ticks the cells that a save holds, and the settings that fill them.
---@param node bt.Node
---@param kind { attributes: bt.Attribute[], ofChildren: bt.Attribute? }
---@param reserve fun(initial: any): integer
local function layOutNumbers(node, kind, reserve)
  local cell, rule, settings, cleared = node.cell, node.rule, { entry = {}, tick = {}, request = {} }, {}
  local function add(attribute, holder, place)
    local value = holder.values[attribute.name]
    local setting = { cell = place, value = value, name = attribute.name, holds = attribute.holds, next = false }
    setting.node = type(value) == "function" and holder.id or nil
    if attribute.timing == "request" then
      settings.request[attribute.name] = setting
    else
      table.insert(settings[attribute.timing], setting)
    end
  end
  for _, attribute in ipairs(kind.attributes) do
    cell[attribute.name] = reserve(0.0)
    add(attribute, node, cell[attribute.name])
  end
  cell.memory = cell.child + #kind.attributes + 1
  for _, name in ipairs(rule.memory or {}) do
    cell[name] = reserve(0.0)
    cleared[#cleared + 1] = not rule.isLasting and { cell = cell[name], value = 0.0 } or nil
  end
  cell.columns = cell.memory + #(rule.memory or {})
  for index = 1, (rule.columns or 0) * #node.children do
    local place, child = reserve(0.0), node.children[index]
    if child and kind.ofChildren then add(kind.ofChildren, child, place) end
    cleared[#cleared + 1] = rule.clearsColumns and { cell = place, value = 0.0 } or nil
  end
  cell.after = cell.columns + (rule.columns or 0) * #node.children
  node.onEntry, node.everyTick = chain(settings.entry, cleared, settings.tick), settings.tick[1] or false
  node.onRequest = settings.request
end

---@param tree bt.ExportedTree
---@param kinds bt.Kinds
local function layOut(tree, kinds)
  ---@type any[]
  local cells = { [slots.CLOCK] = 0.0, [slots.DT] = 0.0, [slots.TICK] = 0, [slots.HOLDS_AT] = -1 }
  cells[slots.AT], cells[slots.FIRST_WAITING] = false, false
  local function reserve(initial)
    cells[#cells + 1] = initial
    return #cells
  end
  for _, sensor in ipairs(tree.sensors) do
    sensor.due = reserve(0.0)
    reserve(0)
  end
  tree.cells, tree.lastingCells, tree.timerCells = cells, #cells, {}
  for _, name in ipairs(tree.timers) do
    tree.timerCells[name] = reserve(0.0)
  end
  for _, node in ipairs(tree.nodes) do
    local kind = node.isChosen and "ChosenSubTree" or node.kind
    local rule = (node.choose or node.isInGroup) and rules.Priority or rules[kind]
    rule = rule.variant and rule.variant(node) or rule
    node.rule = rule
    if rule.prepare then rule.prepare(node) end
    if rule.isAction then
      node.cell = { phase = reserve(false), visited = reserve(-1) }
    elseif node.choose then
      node.cell = { child = reserve(false), held = reserve(-1) }
    elseif not node.isInGroup then
      node.cell = rule.reconsiders and { held = reserve(-1) } or {}
      node.cell.phase, node.cell.child = reserve(false), reserve(false)
      layOutNumbers(node, kinds[kind], reserve)
    end
  end
end

---Lets each Commit whose child runs hold the nodes above it, before the root is ticked.
---@param commits bt.Node[]
---@param root bt.Tick
---@return bt.Tick
local function afterCommits(commits, root)
  return function(agent, s, b)
    for index = 1, s.actsAt == s[TICK] and 0 or #commits do
      local node = commits[index]
      if state.isRunning(s, node.children[1]) and attributes.request(agent, s, b, node, "unless") == 0 then
        s[HOLDS_AT] = s[TICK]
        while node.above do
          node = node.above
          if node.cell.held then s[node.cell.held] = s[TICK] end
        end
      end
    end
    return root(agent, s, b)
  end
end

---@param tree bt.ExportedTree
---@param kinds bt.Kinds
return function(tree, kinds)
  local nodes, ticks, commits = tree.nodes, {}, {}
  link(nodes)
  layOut(tree, kinds)
  for id = #nodes, 1, -1 do
    local node = nodes[id]
    if not node.isInGroup then node.tick = node.rule.build(node, nodes, ticks) end
    ticks[id] = node.tick
  end
  for _, node in ipairs(nodes) do
    commits[#commits + 1] = node.kind == "Commit" and node or nil
  end
  local root = commits[1] and afterCommits(commits, nodes[1].tick) or nodes[1].tick
  tree.root = not tree.movesSquadClock and root
    or function(agent, s, b)
      squads.advance(s)
      return root(agent, s, b)
    end
end
