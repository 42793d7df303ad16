-- Turns tables into text and back. A table reached twice comes back as one
-- table, so the units in an agent's save are still the world's units.
--
-- After a header, line N holds the keys and values of table N, as words.
local Serialize = {}

local HEADER = "harvest save 1, %d bytes\n"
local CONSTANTS = { ["true"] = true, ["false"] = false, inf = math.huge, ["-inf"] = -math.huge }

---@param value boolean|number|string
---@return string
local function toWord(value)
  if type(value) == "string" then
    return "$" .. value:gsub("[^%w_]", function(char) return ("%%%02x"):format(char:byte()) end)
  end
  if type(value) == "number" then return ("%.17g"):format(value) end
  assert(type(value) == "boolean", "only plain data can be saved")
  return tostring(value)
end

---@param word string
---@param tables table[]
---@return any
local function fromWord(word, tables)
  local mark, rest = word:sub(1, 1), word:sub(2)
  if mark == "#" then return tables[tonumber(rest)] end
  if mark == "$" then return (rest:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)) end
  if CONSTANTS[word] ~= nil then return CONSTANTS[word] end
  return tonumber(word)
end

---@param root table
---@return string
function Serialize.encode(root)
  local tables, numbers, lines = { root }, { [root] = 1 }, {}
  local function encode(value)
    if type(value) ~= "table" then return toWord(value) end
    if not numbers[value] then
      tables[#tables + 1] = value
      numbers[value] = #tables
    end
    return "#" .. numbers[value]
  end
  while #lines < #tables do
    local words = {}
    for key, value in pairs(tables[#lines + 1]) do
      words[#words + 1] = encode(key) .. " " .. encode(value)
    end
    lines[#lines + 1] = table.concat(words, " ") .. "\n"
  end
  local body = table.concat(lines)
  return HEADER:format(#body) .. body
end

---Raises an error unless the text is whole.
---@param text string
---@return table
function Serialize.decode(text)
  local header, body = text:match("^([^\n]*\n)(.+)$")
  if not header or header ~= HEADER:format(#body) then error("the file is damaged, or is not a save", 0) end
  local tables, lines = {}, {}
  for line in body:gmatch("([^\n]*)\n") do
    tables[#tables + 1], lines[#lines + 1] = {}, line
  end
  for number, line in ipairs(lines) do
    for key, value in line:gmatch("(%S+) (%S+)") do
      tables[number][fromWord(key, tables)] = fromWord(value, tables)
    end
  end
  return tables[1]
end

return Serialize
