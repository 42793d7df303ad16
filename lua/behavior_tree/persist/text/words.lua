-- Booleans, numbers and strings as words of printable ASCII with no space in them.
--
-- A float is written as a whole number and a power of two: `3p-1` is 1.5. That takes only exact arithmetic, whereas
-- decimals would depend on the locale and on how each C library rounds.
local words = {}

local mathType = rawget(math, "type")

local INFINITY = math.huge
local MAX_EXACT = 2 ^ 53
local CONSTANTS = { ["true"] = true, ["false"] = false, inf = INFINITY, ["-inf"] = -INFINITY }
CONSTANTS.nan, CONSTANTS["-0"] = 0 / 0, -1 / INFINITY

---The powers of two by which a float is scaled, largest first. They are multiplied out, as `^` need not be exact.
---@type { exponent: integer, factor: number }[]
local STEPS = { { exponent = 1, factor = 2.0 } }
while STEPS[1].exponent < 512 do
  table.insert(STEPS, 1, { exponent = STEPS[1].exponent * 2, factor = STEPS[1].factor * STEPS[1].factor })
end

---@param size number finite, and not negative
---@return number whole at most 2^53
---@return integer exponent
local function split(size)
  local exponent = 0
  if size <= MAX_EXACT and size % 1 == 0 then return size, exponent end
  for _, step in ipairs(STEPS) do
    while size * step.factor < MAX_EXACT do
      size, exponent = size * step.factor, exponent - step.exponent
    end
  end
  for _, step in ipairs(STEPS) do
    while size >= step.factor and size / step.factor % 1 == 0 do
      size, exponent = size / step.factor, exponent + step.exponent
    end
  end
  return size, exponent
end

---@param whole number
---@param exponent number
---@return number
local function join(whole, exponent)
  local result, left = whole + 0.0, math.abs(exponent)
  for _, step in ipairs(STEPS) do
    while left >= step.exponent do
      result, left = exponent < 0 and result / step.factor or result * step.factor, left - step.exponent
    end
  end
  return result
end

---@param number number
---@return string
local function fromNumber(number)
  if mathType and mathType(number) == "integer" then return ("%d"):format(number) end
  if number ~= number then return "nan" end
  if number == INFINITY or number == -INFINITY then return number > 0 and "inf" or "-inf" end
  if number == 0 and 1 / number < 0 then return "-0" end
  local whole, exponent = split(math.abs(number))
  local digits = (number < 0 and "-%.0f" or "%.0f"):format(whole)
  -- Where Lua has one kind of number, a whole one stands for an integer.
  if exponent == 0 and not mathType then return digits end
  return ("%sp%d"):format(digits, exponent)
end

local ESCAPES, UNESCAPES = {}, {}
for byte = 0, 255 do
  local char, escape = string.char(byte), ("%%%02X"):format(byte)
  ESCAPES[char], UNESCAPES[escape] = escape, char
end

---Every byte but printable ASCII, and among that the space, `%` and the backslash. Classes such as `%w` follow the locale.
local NEEDS_ESCAPE = "[^!-$&-Z%[%]^_`a-~]"

---@param value boolean|number|string
---@return string
function words.encode(value)
  if type(value) == "string" then return "$" .. value:gsub(NEEDS_ESCAPE, ESCAPES) end
  if type(value) == "number" then return fromNumber(value) end
  return tostring(value)
end

---@param word string
---@return boolean|number|string|nil value nil if it is no such word
---@return boolean? isTooLarge it is an integer that this Lua cannot hold exactly
function words.decode(word)
  if word:sub(1, 1) == "$" then return (word:sub(2):gsub("%%..", UNESCAPES)) end
  if CONSTANTS[word] ~= nil then return CONSTANTS[word] end
  local whole, exponent = word:match("^(%-?%d+)p(%-?%d%d?%d?%d?)$")
  if whole then
    return join(tonumber(whole) --[[@as number]], tonumber(exponent) --[[@as number]])
  end
  local integer = word:find("^%-?%d+$") and tonumber(word)
  if not integer then return nil end
  if (mathType and mathType(integer) == "integer" and "%d" or "%.0f"):format(integer) ~= word then return nil, true end
  return integer
end

---Orders words by their bytes. The operator `<` follows the locale.
---@param a string
---@param b string
---@return boolean
function words.isBefore(a, b)
  for index = 1, math.min(#a, #b) do
    local first, second = a:byte(index), b:byte(index)
    if first ~= second then return first < second end
  end
  return #a < #b
end

return words
