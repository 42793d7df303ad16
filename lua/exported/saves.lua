-- An agent's progress as the text that `src/persist/save.rs` writes, and back. There, nodes count from 0.
local json = require("exported.json")
local runs = require("exported.runs")
local slots = require("exported.slots")
local state = require("exported.state")
local word = require("exported.numbers.word")

local CLOCK, FIRST_WAITING = slots.CLOCK, slots.FIRST_WAITING
local saves = {}

-- FNV-1a's.
local CHECKSUM_START, PRIME = { 0x2325, 0x8422, 0x9ce4, 0xcbf2 }, { 0x01b3, 0, 0x0100, 0 }

---@param sum bt.Word
---@param text string
---@return bt.Word
local function checksum(sum, text)
  local byte = { 0, 0, 0, 0 }
  for index = 1, #text do
    byte[1] = text:byte(index)
    sum = word.multiply(word.xor(sum, byte), PRIME)
  end
  return sum
end

---By tree.
---@type table<bt.ExportedTree, bt.Word>
local shapeSums = setmetatable({}, { __mode = "k" })

---@param node bt.Node|false|nil
---@return bt.Verbatim?
local function numberOf(node) return node and json.verbatim(("%d"):format(node.id - 1)) or nil end

---JSON has no infinities.
---@param number number
---@return any
local function encodeNumber(number)
  if number - number == 0 then return number end
  return json.object({ "bits" }, { bits = json.verbatim(word.toDecimal(word.fromDouble(number))) })
end

---@param value any
---@return number
local function decodeNumber(value)
  if type(value) == "number" then return value * 1.0 end
  local bits = word.fromDecimal(value.bits.text)
  if bits[4] % 0x8000 ~= 0x7ff0 or bits[1] + bits[2] + bits[3] > 0 then return 0 / 0 end
  return bits[4] < 0x8000 and math.huge or -math.huge
end

---@param s bt.State
---@param first integer
---@param after integer
---@return any[]
local function cellsOf(s, first, after)
  local list = {}
  for cell = first, after - 1 do
    list[#list + 1] = encodeNumber(s[cell])
  end
  return list
end

local NODE_KEYS = { "node", "phase", "child", "own", "columns" }

---Nothing for a node that does not run, could not resume, and remembers nothing for life.
---@param s bt.State
---@param node bt.Node
---@return table?
local function saveNode(s, node)
  local cell = node.cell
  ---@type string, bt.Node?
  local phase, child = s[cell.phase], s.tree.nodes[s[cell.child]]
  if phase ~= "running" and not (phase and child) then
    local remembers = false
    for at = cell.memory, node.rule.isLasting and cell.columns - 1 or 0 do
      remembers = remembers or s[at] ~= 0
    end
    if not remembers then return nil end
    phase, child = "idle", nil
  end
  local own = cellsOf(s, cell.child + 1, cell.columns)
  for _, setting in pairs(node.onRequest) do
    own[setting.cell - cell.child] = 0.0
  end
  local saved = { node = numberOf(node), phase = phase, child = numberOf(child), own = own }
  saved.columns = phase == "running" and cell.after > cell.columns and cellsOf(s, cell.columns, cell.after) or nil
  return json.object(NODE_KEYS, saved)
end

---@param s bt.State
---@return bt.RunRecord[] runs the open ones in file order, then those that wait for their Exit
---@return integer open
function saves.runsOf(s)
  local list = {}
  for _, node in ipairs(s.tree.nodes) do
    list[#list + 1] = node.behavior and s.runs[s[node.cell.phase]]
  end
  local open, run = #list, s[FIRST_WAITING]
  while run do
    list[#list + 1], run = run, run.next
  end
  return list, open
end

---@param s bt.State
---@return string progress
---@return integer[] ids of the runs
---@return string[] names of their actions
---@return table<integer, true> isIdle the private objects that the save leaves out, as their node sets them on entry
function saves.save(s)
  local tree, ids, names, isIdle = s.tree, {}, {}, {}
  local saved =
    { clock = s[CLOCK], random = json.verbatim(word.toDecimal(s.random)), nodes = {}, runs = {}, sensors = {} }
  for _, node in ipairs(tree.nodes) do
    saved.nodes[#saved.nodes + 1] = node.cell and node.cell.memory and saveNode(s, node)
  end
  local list, open = saves.runsOf(s)
  for index, run in ipairs(list) do
    local node = index <= open and numberOf(run.node) or json.verbatim("null")
    local fields = { node = node, behavior = run.behavior, plain = run.isPlain, since = run.since }
    ids[index], names[index] = run.id, run.behavior
    saved.runs[index] = json.object({ "node", "behavior", "plain", "since" }, fields)
  end
  for index, sensor in ipairs(tree.sensors) do
    saved.sensors[index] = { sensor.name, encodeNumber(s[sensor.due]) }
  end
  saved.cooldowns = tree.timers[1] and {}
  for index, name in ipairs(tree.timers) do
    saved.cooldowns[index] = { name, encodeNumber(s[tree.timerCells[name]]) }
  end
  for index, variable in ipairs(tree.variables) do
    local owner = variable.type == "object" and tree.nodes[variable.node]
    isIdle[index] = owner and not state.isRunning(s, owner) or nil
  end
  local text = json.encode(json.object({ "clock", "random", "nodes", "runs", "sensors", "cooldowns" }, saved))
  shapeSums[tree] = shapeSums[tree] or checksum(CHECKSUM_START, tree.shape)
  return word.toHex(checksum(shapeSums[tree], text)) .. " " .. text, ids, names, isIdle
end

---How the saves of one shape fit a tree.
---@class bt.ExportedTransfer
---@field tree bt.ExportedTree
---@field sum bt.Word
---@field hasSameNodes boolean

---Raises for a damaged shape.
---@param tree bt.ExportedTree
---@param text string
---@return bt.ExportedTransfer
---@return bt.Carried[]
function saves.transfer(tree, text)
  local shape, carried, indexes = json.decode(text), {}, {}
  local hasSameNodes = shape.outline == json.decode(tree.shape).outline
  for index, variable in ipairs(tree.variables) do
    if variable.home == "own" or variable.home == "private" and hasSameNodes then
      indexes[("%s %s %d"):format(variable.name, variable.type, variable.node or 0)] = index
    end
  end
  for index, old in ipairs(shape.variables) do
    local to = indexes[("%s %s %d"):format(old.name, old.type, old.subtree and old.subtree + 1 or 0)]
    carried[index] = { name = old.name, type = old.type, private = old.subtree ~= nil, from = old.id + 1, to = to }
  end
  return { tree = tree, sum = checksum(CHECKSUM_START, text), hasSameNodes = hasSameNodes }, carried
end

---Points each group of guards above a running node at it.
---@param s bt.State
---@param node bt.Node
local function leadTo(s, node)
  while node.above do
    if node.above.choose then s[node.above.cell.child] = node.id end
    node = node.above
  end
end

---@param s bt.State
---@param saved table
local function restoreNode(s, saved)
  local node = s.tree.nodes[saved.node + 1]
  local cell = node.cell
  assert(#saved.own == cell.columns - cell.child - 1 and #(saved.columns or {}) <= cell.after - cell.columns)
  s[cell.phase], s[cell.child] = saved.phase ~= "idle" and saved.phase, saved.child and saved.child + 1 or false
  for index, number in ipairs(saved.own) do
    s[cell.child + index] = decodeNumber(number)
  end
  for index, number in ipairs(saved.columns or {}) do
    s[cell.columns + index - 1] = decodeNumber(number)
  end
  if saved.phase == "running" then leadTo(s, node) end
end

---@param s bt.State
---@param saved table
local function restoreTimers(s, saved)
  local due = {}
  for _, pair in ipairs(saved.sensors) do
    due[pair[1]] = decodeNumber(pair[2])
  end
  for _, sensor in ipairs(s.tree.sensors) do
    if due[sensor.name] then s[sensor.due] = math.min(due[sensor.name], s[CLOCK] + sensor.interval) end
  end
  for _, pair in ipairs(saved.cooldowns or {}) do
    if s.tree.timerCells[pair[1]] then s[s.tree.timerCells[pair[1]]] = decodeNumber(pair[2]) end
  end
end

---Raises for damaged progress. From an edited tree, the agent starts at the root, and its runs wait for their Exit.
---@param transfer bt.ExportedTransfer
---@param progress string
---@return bt.State restored
---@return integer[] ids of the runs
---@return string[] names of their actions
---@return integer[] nodes theirs, or 0
function saves.restore(transfer, progress)
  local sum, text = progress:match("^(%x+) (.*)")
  assert(sum == word.toHex(checksum(transfer.sum, text)))
  local saved, isUnedited = json.decode(text), transfer.hasSameNodes
  local random = word.fromDecimal(type(saved.random) == "table" and saved.random.text or ("%.0f"):format(saved.random))
  local s, ids, names, nodes = state.new(transfer.tree, decodeNumber(saved.clock), random), {}, {}, {}
  for _, node in ipairs(saved.nodes) do
    -- The native core had yet to take in an edit.
    isUnedited = isUnedited and node.phase ~= "edited" and node.phase ~= "adopted"
  end
  for _, node in ipairs(isUnedited and saved.nodes or {}) do
    restoreNode(s, node)
  end
  for index, old in ipairs(saved.runs) do
    local node = isUnedited and old.node and s.tree.nodes[old.node + 1] or false
    local run = runs.start(s, node, old.behavior, old.plain)
    run.since, ids[index], names[index], nodes[index] =
      decodeNumber(old.since), run.id, old.behavior, node and node.id or 0
    if node then
      assert(node.behavior == old.behavior)
      s[node.cell.phase] = run.slot
      leadTo(s, node)
    else
      runs.enqueue(s, run)
    end
  end
  restoreTimers(s, saved)
  return s, ids, names, nodes
end

return saves
