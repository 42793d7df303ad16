-- Turns a save into a graph of words, in an order that depends only on what it holds. This is where the game is asked
-- about its objects, and where a value is found to be unwritable. Each table is visited once, however often it is held.
local envelope = require("behavior_tree.persist.text.envelope")
local layout = require("behavior_tree.persist.text.layout")
local words = require("behavior_tree.persist.text.words")

local MAX_DEPTH = layout.MAX_DEPTH

---A value that has an identity. Any other is captured as its word.
---@class bt.TextNode
---@field id string? the word that the game gave to stand for it
---@field entries { key: any, name: bt.Captured, value: bt.Captured }[] for a table that is written out
---@field height integer how many tables deep it is
---@field digest string?

---@alias bt.Captured string|bt.TextNode

---Why a value is unwritable. One about a table's contents has the key, and the failure there.
---@class bt.TextFailure
---@field reason string
---@field depth integer? the value is unwritable only at this depth or deeper
---@field isFatal boolean? the mistake is in `options.object`, so leaving a field out would hide it
---@field key any
---@field inner bt.TextFailure?

---@class bt.Capture
---@field object (fun(value: any): any)?
---@field optional table<table, true> the save's own tables whose unwritable entries are left out
---@field ids table<any, any> what `object` has answered
---@field nodes table<any, bt.TextNode?>
---@field failures table<any, bt.TextFailure?>

local IS_WORD = { boolean = true, number = true, string = true }

local ADVICE = "; have the option `object` give a string or a number to stand for it"
local CYCLE = { reason = "it is a table that contains itself" .. ADVICE }
local TOO_DEEP = ("its tables are nested deeper than the limit of %d"):format(MAX_DEPTH)

---A word that follows from the contents, by which keys that are tables are put in order.
---@param captured bt.Captured
---@return string
local function digest(captured)
  if type(captured) == "string" then return captured end
  if not captured.digest then
    local parts = { captured.id or "" }
    for index, entry in ipairs(captured.entries) do
      parts[index + 1] = digest(entry.name) .. " " .. digest(entry.value)
    end
    captured.digest = "~" .. envelope.checksum(table.concat(parts, " "))
  end
  return captured.digest
end

---Numbers come first, by size, so that a list stays in its order.
---@param a { key: any, name: bt.Captured, value: bt.Captured? }
---@param b { key: any, name: bt.Captured, value: bt.Captured? }
---@return boolean
local function isBefore(a, b)
  local isNumber = type(a.key) == "number"
  if isNumber ~= (type(b.key) == "number") then return isNumber end
  if isNumber then return a.key < b.key end
  local first, second = digest(a.name), digest(b.name)
  if first == second and a.value and b.value then
    first, second = digest(a.value), digest(b.value)
  end
  return words.isBefore(first, second)
end

---The keys of a table: those that are words in order, and then the others.
---@param source table
---@return table[] entries
---@return boolean isSorted
local function listKeys(source)
  local entries, others = {}, {}
  for key in next, source do
    if IS_WORD[type(key)] then
      entries[#entries + 1] = { key = key, name = words.encode(key) }
    else
      others[#others + 1] = { key = key }
    end
  end
  table.sort(entries, isBefore)
  for _, entry in ipairs(others) do
    entries[#entries + 1] = entry
  end
  return entries, #others == 0
end

---@param captured bt.Captured
---@return integer
local function heightOf(captured) return type(captured) == "string" and 0 or captured.height end

local captureValue

---@param state bt.Capture
---@param source table
---@param own bt.TextLayout? its layout, if it is one of the save's own tables
---@param depth integer how many of the game's tables lie above its entries
---@return bt.TextNode? node
---@return bt.TextFailure? failure
local function captureTable(state, source, own, depth)
  local node = { entries = {}, height = 1 }
  local entries, isSorted = listKeys(source)
  for _, entry in ipairs(entries) do
    local item, inner, failure = rawget(source, entry.key), own and layout.within(own, entry.key), nil
    if not entry.name then
      entry.name, failure = captureValue(state, entry.key, depth)
    end
    if inner and type(item) == "table" then
      entry.value, failure = captureTable(state, item, inner, depth)
    elseif item ~= nil and not failure then
      entry.value, failure = captureValue(state, item, depth)
    end
    if entry.value then
      node.entries[#node.entries + 1] = entry
      node.height = math.max(node.height, heightOf(entry.name) + 1, heightOf(entry.value) + 1)
    elseif failure and (failure.isFatal or not state.optional[source]) then
      local limit = failure.depth and depth - 1
      return nil,
        { reason = failure.reason, depth = limit, isFatal = failure.isFatal, key = entry.key, inner = failure }
    end
  end
  if not isSorted then table.sort(node.entries, isBefore) end
  return node
end

---@param state bt.Capture
---@param value any not a word
---@param depth integer
---@return bt.TextNode? node
---@return bt.TextFailure? failure
local function captureObject(state, value, depth)
  if state.object and state.ids[value] == nil then state.ids[value] = state.object(value) or false end
  local id = state.ids[value]
  if type(id) == "string" or type(id) == "number" then return { id = words.encode(id), entries = {}, height = 0 } end
  if id then
    local reason = ("the option `object` gave a %s for it; it must give a string, a number or nil"):format(type(id))
    return nil, { reason = reason, isFatal = true }
  end
  if type(value) ~= "table" then return nil, { reason = "it is a " .. type(value) .. ADVICE } end
  if getmetatable(value) ~= nil then return nil, { reason = "it is a table with a metatable" .. ADVICE } end
  if depth >= MAX_DEPTH then return nil, { reason = TOO_DEEP, depth = depth } end
  -- It stays marked so for as long as its contents are being captured.
  state.failures[value] = CYCLE
  return captureTable(state, value, nil, depth + 1)
end

---@param state bt.Capture
---@param value any
---@param depth integer how many of the game's tables lie above it
---@return bt.Captured? captured
---@return bt.TextFailure? failure
function captureValue(state, value, depth)
  if IS_WORD[type(value)] then return words.encode(value) end
  local node, failure = state.nodes[value], state.failures[value]
  if not node and not (failure and depth >= (failure.depth or 0)) then
    node, failure = captureObject(state, value, depth)
    state.nodes[value], state.failures[value] = node, failure
  end
  if node and depth + node.height > MAX_DEPTH then return nil, { reason = TOO_DEEP, depth = depth } end
  return node, failure
end

---@param saved table
---@param object (fun(value: any): any)?
---@param optional table<table, true>
---@return bt.TextNode? root
---@return string? problem
return function(saved, object, optional)
  local state = { object = object, optional = optional, ids = {}, nodes = {}, failures = {} }
  local root, failure = captureTable(state, saved, layout.ROOT, 0)
  if not failure then return root end
  local path, reason = {}, failure.reason
  while failure and failure.inner do
    path[#path + 1], failure = failure.key, failure.inner
  end
  return nil, ("%s cannot be saved as text: %s"):format(layout.describe(saved, path), reason)
end
