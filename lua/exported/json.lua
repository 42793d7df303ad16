-- The JSON of saves and catalogs, spelt as the native core spells it.
local json = {}

---JSON text that is written as it is. A whole number too large for a double is read as one.
---@class bt.Verbatim
---@field text string
local Verbatim = {}

---A table that is written with its keys in the order of its array part.
local Object = {}

---@param text string
---@return bt.Verbatim
function json.verbatim(text) return setmetatable({ text = text }, Verbatim) end

---@param keys string[] those that `values` lacks are left out
---@param values table
---@return table
function json.object(keys, values) return setmetatable({ keys = keys, values = values }, Object) end

local ESCAPES = { ['"'] = '"', ["\\"] = "\\", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

---@param character string
---@return string
local function escape(character)
  for letter, meant in pairs(ESCAPES) do
    if meant == character then return "\\" .. letter end
  end
  return character:byte() < 32 and ("\\u%04x"):format(character:byte()) or character
end

---Without a decimal point, which would depend on the locale.
---@param digits string
---@param exponent number that of the last digit
---@return number
local function toNumber(digits, exponent) return tonumber(("%se%d"):format(digits, exponent)) or (0 / 0) end

---The fewest digits that give the number back.
---@param number number finite
---@return string
local function float(number)
  if number == 0 then return 1 / number < 0 and "-0.0" or "0.0" end
  if number < 0 then return "-" .. float(-number) end
  local digits, exponent
  for places = 14, 16 do
    local first, rest, power = ("%." .. places .. "e"):format(number):match("^(%d)%D+(%d+)e(.*)")
    digits, exponent = first .. rest:gsub("0+$", ""), tonumber(power) --[[@as integer]]
    if toNumber(digits, exponent + 1 - #digits) == number then break end
  end
  if exponent < -5 or exponent >= 16 then return ("%se%+d"):format(digits:gsub("^(%d)(%d)", "%1.%2"), exponent) end
  if exponent < 0 then return "0." .. ("0"):rep(-exponent - 1) .. digits end
  digits = digits .. ("0"):rep(exponent + 2 - #digits)
  return digits:sub(1, exponent + 1) .. "." .. digits:sub(exponent + 2)
end

---A plain table is a list, and a number is a float.
---@param value any
---@param indent string? for text with a line for each item: the start of this one's lines
---@return string
function json.encode(value, indent)
  if type(value) == "string" then return '"' .. value:gsub('[%c"\\]', escape) .. '"' end
  if type(value) == "number" then return float(value) end
  if type(value) ~= "table" then return tostring(value) end
  if getmetatable(value) == Verbatim then return value.text end
  local isObject, inner, items = getmetatable(value) == Object, indent and indent .. "  ", {}
  for _, item in ipairs(isObject and value.keys or value) do
    if not isObject then
      items[#items + 1] = json.encode(item, inner)
    elseif value.values[item] ~= nil then
      items[#items + 1] = json.encode(item) .. (indent and ": " or ":") .. json.encode(value.values[item], inner)
    end
  end
  local text = table.concat(items, "," .. (inner or ""))
  if indent and items[1] then text = inner .. text .. indent end
  return isObject and "{" .. text .. "}" or "[" .. text .. "]"
end

local WORDS = { ["true"] = true, ["false"] = false }

---Saves have no spaces, and no escapes but for ASCII.
---@param text string
---@param at integer
---@return any value
---@return integer after
local function read(text, at)
  local first = text:sub(at, at)
  if first == "{" or first == "[" then
    local items, closer, count = {}, first == "{" and "}" or "]", 0
    if text:sub(at + 1, at + 1) == closer then return items, at + 2 end
    repeat
      count = count + 1
      local key = count --[[@as any]]
      if first == "{" then
        key, at = read(text, at + 1)
      end
      items[key], at = read(text, at + 1)
    until text:sub(at, at) ~= ","
    assert(text:sub(at, at) == closer)
    return items, at + 1
  elseif first == '"' then
    local parts = {}
    while true do
      local plain, mark, after = text:match('^([^"\\]*)(.)()', at + 1)
      parts[#parts + 1] = plain
      if mark == '"' then return table.concat(parts), after end
      local code = text:match("^u00(%x%x)", after)
      parts[#parts + 1] = code and string.char(tonumber(code, 16)) or assert(ESCAPES[text:sub(after, after)])
      at = after + (code and 4 or 0)
    end
  end
  local word, after = text:match("^([%w.+-]+)()", at)
  if word == "null" or WORDS[word] ~= nil then return WORDS[word], after end
  if #word > 15 and word:find("^%d+$") then return json.verbatim(word), after end
  if word:find("^%d+$") then return tonumber(word), after end
  local whole, fraction, power = word:match("^(-?%d+)%.?(%d*)e?([+-]?%d*)$")
  return toNumber(whole .. fraction, (tonumber(power) or 0) - #fraction), after
end

---Raises for text that is not JSON.
---@param text string
---@return any
function json.decode(text)
  local value, after = read(text, 1)
  assert(after == #text + 1)
  return value
end

return json
