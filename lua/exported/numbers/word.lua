-- Unsigned 64-bit words, for chance and checksums. A word is four digits of 16 bits, the lowest first, so every step is
-- exact in a double and no Lua needs a bit library. Words are never changed.
local word = {}

---@alias bt.Word number[]

local BASE, floor = 65536, math.floor

---The exclusive or of `a` and `b`, from 0 to 15, at `a * 16 + b`.
local XOR = { [0] = 0 }
for index = 1, 255 do
  local a, b = floor(index / 16), index % 16
  XOR[index] = 2 * XOR[floor(a / 2) * 16 + floor(b / 2)] + (a + b) % 2
end

---@param a number
---@param b number
---@return number
local function xorDigits(a, b)
  if a == 0 or b == 0 then return a + b end
  return XOR[a % 16 * 16 + b % 16] + 16 * xorDigits(floor(a / 16), floor(b / 16))
end

---The word whose digits are these, before they have been carried.
---@param a number
---@param b number
---@param c number
---@param d number
---@return bt.Word
local function carried(a, b, c, d)
  b = b + floor(a / BASE)
  c = c + floor(b / BASE)
  return { a % BASE, b % BASE, c % BASE, (d + floor(c / BASE)) % BASE }
end

---@param a bt.Word
---@param b bt.Word
---@return bt.Word
function word.add(a, b) return carried(a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4]) end

---@param a bt.Word
---@param b bt.Word
---@return bt.Word
function word.multiply(a, b)
  return carried(
    a[1] * b[1],
    a[1] * b[2] + a[2] * b[1],
    a[1] * b[3] + a[2] * b[2] + a[3] * b[1],
    a[1] * b[4] + a[2] * b[3] + a[3] * b[2] + a[4] * b[1]
  )
end

---@param a bt.Word
---@param b bt.Word
---@return bt.Word
function word.xor(a, b)
  return { xorDigits(a[1], b[1]), xorDigits(a[2], b[2]), xorDigits(a[3], b[3]), xorDigits(a[4], b[4]) }
end

---@param a bt.Word
---@param divisor number a power of two, from 2^16 to 2^32
---@return bt.Word
function word.divide(a, divisor)
  local low = divisor / BASE
  local high = BASE / low
  return {
    floor(a[2] / low + a[3] % low * high),
    floor(a[3] / low + a[4] % low * high),
    floor(a[4] / low),
    0,
  }
end

---@param text string decimal digits
---@return bt.Word
function word.fromDecimal(text)
  local a = { 0, 0, 0, 0 }
  for index = 1, #text do
    a = carried(a[1] * 10 + text:byte(index) - 48, a[2] * 10, a[3] * 10, a[4] * 10)
  end
  return a
end

---@param a bt.Word
---@return string
function word.toDecimal(a)
  local rest, text = { a[1], a[2], a[3], a[4] }, ""
  repeat
    local remainder = 0
    for index = 4, 1, -1 do
      local part = remainder * BASE + rest[index]
      rest[index], remainder = floor(part / 10), part % 10
    end
    text = string.char(48 + remainder) .. text
  until rest[1] + rest[2] + rest[3] + rest[4] == 0
  return text
end

---@param a bt.Word
---@return string
function word.toHex(a) return ("%04x%04x%04x%04x"):format(a[4], a[3], a[2], a[1]) end

---The bits of a double.
---@param number number
---@return bt.Word
function word.fromDouble(number)
  if number ~= number then return { 0, 0, 0, 0x7ff8 } end
  local sign, size = (number < 0 or 1 / number < 0) and 0x8000 or 0, math.abs(number + 0.0)
  if size == 0 or size == math.huge then return { 0, 0, 0, sign + (size == 0 and 0 or 0x7ff0) } end
  local exponent = 1023
  while size >= 2 do
    size, exponent = size / 2, exponent + 1
  end
  while size < 1 and exponent > 1 do
    size, exponent = size * 2, exponent - 1
  end
  -- The leading 1 is carried into the exponent. The smallest numbers lack it.
  return carried(floor(size * 4503599627370496), 0, 0, sign + (exponent - 1) * 16)
end

return word
