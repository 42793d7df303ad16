-- Which tables of a save are its own structure and which are the game's values, and what messages call each place.
local layout = {}

---How deep the game's tables may lie in one another. Writing and reading recurse, and Lua's stack is not endless.
layout.MAX_DEPTH = 200

---A table of the save's own. It has a layout for each table of its own within it: by key, or at `ANY` for any other key.
---@alias bt.TextLayout table<any, table>

local ANY = {}
local HOLDS_VALUES = {}

---@type bt.TextLayout
layout.ROOT = {
  [ANY] = HOLDS_VALUES,
  runs = { [ANY] = { params = HOLDS_VALUES, fields = HOLDS_VALUES } },
  events = { [ANY] = { fields = HOLDS_VALUES } },
}

---How many of those can lie above a value of the game's.
layout.OWN_DEPTH = 4

---@param outer bt.TextLayout
---@param key any
---@return bt.TextLayout? inner nil if the value at that key is the game's
function layout.within(outer, key) return outer[key] or outer[ANY] end

local SHOWN_KEYS = 6

---The keys from `first` on, as Lua would index with them.
---@param path any[]
---@param first integer
---@return string
local function indexing(path, first)
  local text = ""
  for index = first, math.min(#path, first + SHOWN_KEYS - 1) do
    local key = path[index]
    if type(key) == "string" then
      text = text .. (key:find("^[%a_][%w_]*$") and "." .. key or '["' .. key .. '"]')
    else
      text = text .. ((type(key) == "number" or type(key) == "boolean") and "[" .. tostring(key) .. "]" or "[?]")
    end
  end
  return #path >= first + SHOWN_KEYS and text .. "..." or text
end

---@param path any[]
---@param first integer
---@return string
local function quoted(path, first)
  if type(path[first]) ~= "string" then return "`" .. indexing(path, first) .. "`" end
  return "`" .. path[first] .. indexing(path, first + 1) .. "`"
end

---A place in a save, in words: "the field `path[2]` of the action `Walk`".
---@param saved table
---@param path any[] the keys that lead there
---@return string
function layout.describe(saved, path)
  local part = path[1]
  if part == "variables" then return "the variable " .. quoted(path, 2) end
  if part == "private" then
    return ("the parameter `%s%s`"):format(tostring(path[2]):gsub("@%d+$", ""), indexing(path, 3))
  end
  local entry = (part == "runs" or part == "events") and #path >= 3 and saved[part][path[2]]
  if not entry then return quoted(path, 1) end
  local owner = part == "runs" and "the action `" .. tostring(entry.action) .. "`"
    or "the event `" .. tostring(entry.name) .. "`"
  if path[3] == "data" then return ("the result `Save()%s` of %s"):format(indexing(path, 4), owner) end
  return ("the %s %s of %s"):format(path[3] == "params" and "parameter" or "field", quoted(path, 4), owner)
end

return layout
