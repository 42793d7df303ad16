-- Reads the body of a save as text back into tables.
local layout = require("behavior_tree.persist.text.layout")
local words = require("behavior_tree.persist.text.words")

local MALFORMED = "the save is damaged: its text is not in the format"

---@class bt.TextParser
---@field nextWord fun(): string?
---@field object (fun(id: string|number): any)?
---@field known any[] each table and object so far, in the order that they began
---@field open table<table, true> the tables that have not ended yet
---@field path any[] the keys that lead to the value that is being read
---@field refusal { path: any[], reason: string }? the first value that cannot be had

---Notes why a value cannot be had. Reading goes on, since the name of its action or event may come later in the text.
---@param parser bt.TextParser
---@param reason string
---@return table placeholder
local function refuse(parser, reason)
  if not parser.refusal then
    local path = {}
    for index = 1, #parser.path do
      path[index] = parser.path[index]
    end
    parser.refusal = { path = path, reason = reason }
  end
  return {}
end

---@param parser bt.TextParser
---@param word string
---@return any
local function parseWord(parser, word)
  local value, isTooLarge = words.decode(word)
  if isTooLarge then return refuse(parser, ("this Lua cannot hold the integer %s exactly"):format(word)) end
  return value
end

---@param parser bt.TextParser
---@param word string what stands for the object
---@return any
local function parseObject(parser, word)
  local id = parseWord(parser, word)
  if parser.refusal then return {} end
  if type(id) ~= "string" and type(id) ~= "number" then return nil end
  local object = parser.object and parser.object(id)
  if object then return object end
  local shown = type(id) == "string" and '"' .. id .. '"' or tostring(id)
  if parser.object then return refuse(parser, "the option `object` gave nothing for " .. shown) end
  return refuse(parser, ("it was saved as the object %s; give the option `object`, to find that again"):format(shown))
end

local parseValue

---@param parser bt.TextParser
---@param depth integer
---@return table?
local function parseTable(parser, depth)
  if depth > layout.MAX_DEPTH + layout.OWN_DEPTH then return nil end
  local result, path = {}, parser.path
  parser.known[#parser.known + 1], parser.open[result] = result, true
  local word = parser.nextWord()
  while word ~= "}" do
    -- While a key that is a table is read, the path has a placeholder for it.
    path[depth] = result
    local key = parseValue(parser, word, depth)
    if key == nil or key ~= key then return nil end
    path[depth] = key
    local value = parseValue(parser, parser.nextWord(), depth)
    if value == nil then return nil end
    result[key], word = value, parser.nextWord()
  end
  path[depth], parser.open[result] = nil, nil
  return result
end

---@param parser bt.TextParser
---@param word string?
---@param depth integer how many tables lie above it
---@return any value nil if the text is malformed
function parseValue(parser, word, depth)
  if not word then return nil end
  if word == "{" then return parseTable(parser, depth + 1) end
  local mark = word:sub(1, 1)
  if mark == "#" then
    local known = parser.known[tonumber(word:match("^#(%d+)$") or 0)]
    return not parser.open[known] and known or nil
  end
  if mark ~= "@" then return parseWord(parser, word) end
  local object = parseObject(parser, word:sub(2))
  parser.known[#parser.known + 1] = object
  return object
end

---@param body string
---@param object (fun(id: string|number): any)?
---@return table? saved
---@return string? problem
return function(body, object)
  local parser = { nextWord = body:gmatch("[^ ]+"), object = object, known = {}, open = {}, path = {} }
  local saved = parser.nextWord() == "{" and parseTable(parser, 1)
  if not saved or parser.nextWord() then return nil, MALFORMED end
  local refusal = parser.refusal
  if not refusal then return saved end
  return nil, ("%s cannot be restored: %s"):format(layout.describe(saved, refusal.path), refusal.reason)
end
