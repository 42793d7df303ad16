-- Seeded values for saves as text: the same on every Lua, with awkward numbers, any bytes, and tables held twice.
local newDice = require("spec.support.dice")

local randomValue = {}

local EDGES = { 0, -1 / math.huge, math.huge, -math.huge, 0 / 0, 2 ^ 53, -2 ^ 53, 2 ^ 63, 0.1, 1 / 3 }
EDGES[#EDGES + 1], EDGES[#EDGES + 2], EDGES[#EDGES + 3] = 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308

local function float(dice)
  local number = (dice:roll(2 ^ 26) * 2.0 ^ 27 - dice:roll(2 ^ 27)) * dice:pick({ 1, -1 })
  local factor = dice:pick({ 2, 0.5, 0.5 })
  for _ = 1, dice:roll(dice:pick({ 60, 1130 })) do
    number = number * factor
  end
  return number
end

local function bytes(dice)
  local text = dice:pick({ "", "", "{", "} ", "#1", "@1", "%41", "$", "nan", "狼" })
  for _ = 2, dice:roll(6) do
    text = text .. string.char(dice:roll(256) - 1)
  end
  return text
end

local function simple(dice)
  local kind = dice:roll(5)
  if kind == 1 then return dice:oneIn(2) end
  if kind == 2 then return dice:roll(20) - 5 end
  if kind == 3 then return dice:pick(EDGES) end
  return kind == 4 and float(dice) or bytes(dice)
end

local function value(dice, depth, finished)
  if depth > 1 and (depth > 4 or not dice:oneIn(3)) then return simple(dice) end
  if #finished > 0 and dice:oneIn(3) then return dice:pick(finished) end
  local result = {}
  for _ = 1, dice:roll(9) - 1 do
    local key = simple(dice)
    local item = value(dice, depth + 1, finished)
    if key == key and key ~= 0 then result[key] = item end
  end
  finished[#finished + 1] = result
  return result
end

function randomValue.new(seed) return value(newDice(seed, 10), 1, {}) end

-- Fails unless two values are alike, down to the sign of zero and to which of their tables are one table. With
-- `subtypes`, an integer is not like a float.
function randomValue.check(expected, actual, subtypes)
  local twins = {}
  local function compare(a, b)
    if type(a) == "table" then
      if twins[a] or twins[b] then return assert(twins[a] == b, "tables were joined or parted") end
      twins[a], twins[b] = b, a
      for key, item in pairs(a) do
        compare(item, b[key])
      end
      for key in pairs(b) do
        assert(a[key] ~= nil, "a key was added")
      end
    elseif type(a) == "number" and type(b) == "number" then
      assert(a == b and 1 / a == 1 / b or (a ~= a and b ~= b), ("%.17g became %.17g"):format(a, b))
      assert(not (subtypes and math.type) or math.type(a) == math.type(b), "a number changed its subtype")
    else
      assert(a == b, tostring(a) .. " became " .. tostring(b))
    end
  end
  compare(expected, actual)
end

return randomValue
