-- A save as one line of ASCII, and back. `docs/saves.md` has the format, which every later release must read.
-- This folder uses only the string, table and math libraries, and nothing else of the module.
local capture = require("behavior_tree.persist.text.capture")
local envelope = require("behavior_tree.persist.text.envelope")
local parse = require("behavior_tree.persist.text.parse")

local text = {}

---The Lua type of each option of saving and restoring.
---@type table<string, type>
text.OPTIONS = { object = "function" }

---@param root bt.TextNode
---@return string
local function write(root)
  local parts, numbers, count = {}, {}, 0
  ---@param captured bt.Captured
  local function add(captured)
    if type(captured) == "string" or numbers[captured] then
      parts[#parts + 1] = numbers[captured] or captured
      return
    end
    count = count + 1
    numbers[captured] = ("#%d"):format(count)
    parts[#parts + 1] = captured.id and "@" .. captured.id or "{"
    if captured.id then return end
    for _, entry in ipairs(captured.entries) do
      add(entry.name)
      add(entry.value)
    end
    parts[#parts + 1] = "}"
  end
  add(root)
  return table.concat(parts, " ")
end

---@param kind bt.TextKind
---@param saved table
---@param options { object: function? }?
---@param optional table<table, true>? those of the save's own tables whose unwritable entries are left out
---@return string? text
---@return string? problem
function text.encode(kind, saved, options, optional)
  local root, problem = capture(saved, options and options.object, optional or {})
  if not root then return nil, problem end
  return envelope.wrap(kind, write(root))
end

---An agent's save. An action that has `Save` looks after its own state, so its unwritable fields are left out.
---@param saved bt.Save
---@param options { object: function? }?
---@param actions table<string, any> the game's
---@return string? text
---@return string? problem
function text.encodeAgent(saved, options, actions)
  local optional = {}
  for _, run in ipairs(saved.runs) do
    local action = actions[run.action]
    if run.fields.Save or (type(action) == "table" and action.Save) then optional[run.fields] = true end
  end
  return text.encode("agent", saved, options, optional)
end

---@param kind bt.TextKind
---@param source string
---@param options { object: function? }?
---@return table? saved
---@return string? problem
function text.decode(kind, source, options)
  local body, problem = envelope.unwrap(kind, source)
  if not body then return nil, problem end
  return parse(body, options and options.object)
end

return text
