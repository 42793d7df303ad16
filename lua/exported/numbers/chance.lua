-- An agent's chance, bit for bit as `src/random.rs` and `src/tree/kinds/random.rs` have it.
local word = require("exported.numbers.word")

local chance = {}

-- SplitMix64's.
local STEP = { 0x7c15, 0x7f4a, 0x79b9, 0x9e37 }
local FIRST_FACTOR, SECOND_FACTOR = { 0xe5b9, 0x1ce4, 0x476d, 0xbf58 }, { 0x11eb, 0x1331, 0x49bb, 0x94d0 }
local ALL_BITS = { 0xffff, 0xffff, 0xffff, 0xffff }

---@param state bt.Word
---@return bt.Word drawn
---@return bt.Word state the next
local function draw(state)
  state = word.add(state, STEP)
  local mixed = word.multiply(word.xor(state, word.divide(state, 0x40000000)), FIRST_FACTOR)
  mixed = word.multiply(word.xor(mixed, word.divide(mixed, 0x8000000)), SECOND_FACTOR)
  return word.xor(mixed, word.divide(mixed, 0x80000000)), state
end

---@param seed number
---@return bt.Word state
function chance.fromSeed(seed) return (draw(word.fromDouble(seed == 0 and 0 or seed))) end

---A number from 0 up to 1.
---@param holder { random: bt.Word }
---@return number
function chance.unit(holder)
  local drawn
  drawn, holder.random = draw(holder.random)
  return (((drawn[4] * 65536 + drawn[3]) * 65536 + drawn[2]) * 32 + math.floor(drawn[1] / 2048)) / 9007199254740992
end

---The share by which `stagger` shortens a first interval. It is drawn from another sequence than the agent's.
---@param state bt.Word
---@return number
function chance.stagger(state) return chance.unit({ random = word.xor(state, ALL_BITS) }) end

local LN2_HIGH, LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
local C1, C2, C3, C4 =
  6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01, 2.222219843214978396e-01
local C5, C6, C7 = 1.818357216161805012e-01, 1.531383769920937332e-01, 1.479819860511658591e-01

---Just below the root of a half.
local LEAST_FRACTION = (1 + 0x6a09e / 0x100000) / 2

---The logarithm by the same series as the native core's. `math.log` differs in the last bit between C libraries.
---@param number number above 0, and at most 1
---@return number
function chance.log(number)
  local exponent = 0.0
  while number < LEAST_FRACTION do
    number, exponent = number * 2, exponent - 1
  end
  local excess = number - 1
  local halfSquare, ratio = 0.5 * excess * excess, excess / (2 + excess)
  local square = ratio * ratio
  local fourth = square * square
  local series = square * (C1 + fourth * (C3 + fourth * (C5 + fourth * C7)))
    + fourth * (C2 + fourth * (C4 + fourth * C6))
  return ratio * (halfSquare + series) + exponent * LN2_LOW - halfSquare + excess + exponent * LN2_HIGH
end

return chance
