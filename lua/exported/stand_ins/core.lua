-- Stands in for the Rust side. An agent's handle is its bt.State, and a compiled tree is a bt.ExportedTree.
local catalogText = require("exported.catalog_text")
local chance = require("exported.numbers.chance")
local contents = require("exported.contents")
local layout = require("behavior_tree.layout")
local names = require("exported.names")
local runs = require("exported.runs")
local saves = require("exported.saves")
local slots = require("exported.slots")
local squads = require("exported.squads")
local state = require("exported.state")

local CLOCK, AT = slots.CLOCK, slots.AT
local function doNothing() end

---LuaJIT does not compile this one. `next.lua` has the reason.
---@type fun(holder: table, key: any): any, any
local function interpretedNext(holder, key) return next(holder, key) end
local jit, os = rawget(_G, "jit"), _VERSION == "Luau" and os or rawget(_G, "os")
if jit and jit.off then jit.off(interpretedNext) end

layout.anchorType = "function"

local core = {
  version = contents.version,
  codes = { SHOW_EVENT = 1, TAKE_EVENT = 2, SEND = 3, HAS_ITEM = 4, PUT_ITEM = 5 },
  outlooks = { DECIDE = -1, TRAVERSE = -2, ONE_RUN = -3 },
  raw = {
    anchor = function() return doNothing, {} end,
    noteTables = doNothing,
    noteMember = doNothing,
    reportMemory = doNothing,
    next = interpretedNext,
    realSeconds = os and os.clock,
  },
  catalogText = catalogText,
  checkName = names.check,
  suggest = names.suggest,
  interrupt = state.stop,
  reset = state.reset,
  join = state.join,
  swap = state.swap,
  release = squads.releaseAll,
  squad = squads.new,
  cooldowns = squads.cooldowns,
  setCooldowns = squads.setCooldowns,
  save = saves.save,
  discard = doNothing,
}

---No text has to pass for UTF-8 here.
---@return boolean
function core.isText() return true end

---@param tree bt.ExportedTree
---@param seed number
---@return bt.State
function core.spawn(tree, seed) return state.new(tree, 0.0, chance.fromSeed(seed)) end

---@param s bt.State
---@param tree bt.ExportedTree
function core.restart(s, tree) state.swap(s, state.new(tree, s[CLOCK], s.random)) end

---@param s bt.State
---@return integer? run
function core.nextExit(s)
  local run = runs.nextExit(s)
  s[AT] = run and (run.node or { behavior = run.behavior })
  return run and run.id or nil
end

---@param s bt.State
---@param variable integer
function core.forgetSensing(s, variable)
  for _, sensor in ipairs(s.tree.sensors) do
    if sensor.variable == variable then
      s[sensor.due], s[sensor.due + 1] = 0.0, 0
    end
  end
end

---@param s bt.State
---@return string?
function core.context(s)
  local node = s[AT]
  if not node then return nil end
  if not node.file then return ("in action `%s`, whose node was edited or removed"):format(node.behavior) end
  local what = node.behavior and "action `" .. node.behavior .. "`" or "<" .. node.kind .. ">"
  return ("%s:%d: in %s"):format(node.file, node.line, what)
end

---@param s bt.State
---@return integer[] runs
---@return integer[] nodes
function core.running(s)
  local ids, nodes, list, open = {}, {}, saves.runsOf(s)
  for index = 1, open do
    ids[index], nodes[index] = list[index].id, list[index].node.id
  end
  return ids, nodes
end

---@param tree bt.ExportedTree
---@return bt.Node[]
function core.nodes(tree) return tree.nodes end

---By node, for those that run.
---@param s bt.State
---@return table<integer, { status: string }>
function core.decisions(s)
  local nodes, decisions = s.tree.nodes, {}
  for id = #nodes, 1, -1 do
    local node = nodes[id]
    local isRunning = not node.isInGroup and state.isRunning(s, node)
    for _, child in ipairs(node.children) do
      isRunning = isRunning or decisions[child.id] ~= nil
    end
    decisions[id] = isRunning and { status = "running" } or nil
  end
  return decisions
end

---@param s bt.State
---@return string
function core.explain(s)
  local decisions, running = core.decisions(s), {}
  for id, node in ipairs(s.tree.nodes) do
    local isLowest = decisions[id] ~= nil
    for _, child in ipairs(isLowest and node.children or {}) do
      isLowest = isLowest and not decisions[child.id]
    end
    local name = node.behavior or node.kind .. " " .. node.text
    running[#running + 1] = isLowest and ("Running %s (%s:%d)"):format(name, node.file, node.line) or nil
  end
  return running[1] and table.concat(running, "\n") or "Nothing runs."
end

---@param tree bt.ExportedTree
---@return string
function core.shape(tree) return tree.shape end

---@param ok boolean
---@return any ...
local function unlessDamaged(ok, ...)
  if ok then return ... end
end

---@param tree bt.ExportedTree
---@param shape string
---@return any ...
function core.transfer(tree, shape) return unlessDamaged(pcall(saves.transfer, tree, shape)) end

---@param transfer bt.ExportedTransfer
---@param progress string
---@return any ...
function core.restore(transfer, progress) return unlessDamaged(pcall(saves.restore, transfer, progress)) end

return core
