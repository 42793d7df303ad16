-- The built-in functions of expressions, as `src/expression/function.rs` defines them. All take and give floats.
local chance = require("exported.numbers.chance")

local builtIn = { abs = math.abs, sqrt = math.sqrt, exp = math.exp }

---From Lua 5.3 on, `math.floor` and `math.ceil` give integers, whose zero has no sign.
---@param whole number
---@param original number
---@return number
local function asFloat(whole, original) return whole == 0 and original * 0 or whole + 0.0 end

---@param x number
---@return number
local function floor(x) return asFloat(math.floor(x), x) end

---@param x number
---@return number
local function ceil(x) return asFloat(math.ceil(x), x) end

---A NaN spreads, and a tie keeps the first.
---@type fun(a: number, b: number): number
local function min(a, b) return (b < a or b ~= b) and b or a end

---@type fun(a: number, b: number): number
local function max(a, b) return (b > a or b ~= b) and b or a end

builtIn.floor, builtIn.ceil, builtIn.min, builtIn.max = floor, ceil, min, max

---@param x number
---@return number
function builtIn.round(x)
  local toward = x < 0 and ceil(x) or floor(x)
  if math.abs(x - toward) >= 0.5 then return toward + (x < 0 and -1 or 1) end
  return toward
end

---@type fun(x: number, low: number, high: number): number
function builtIn.clamp(x, low, high) return min(max(x, low), high) end

---@type fun(x: number, power: number): number
function builtIn.pow(x, power) return x ^ power end

---@type fun(a: number, b: number): number
function builtIn.remainder(a, b) return a - floor(a / b) * b end

---@type fun(a: number, b: number, share: number): number
function builtIn.lerp(a, b, share) return a + (b - a) * share end

---@type fun(low: number, high: number, x: number): number
function builtIn.smoothstep(low, high, x)
  if low == high and x == low then return 1.0 end
  local share = builtIn.clamp((x - low) / (high - low), 0.0, 1.0)
  return share * share * (3 - 2 * share)
end

builtIn.random = chance.unit

---@type fun(s: bt.State, low: number, high: number): number
function builtIn.between(s, low, high) return low + (high - low) * chance.unit(s) end

---@type fun(s: bt.State, a: number, b: number): number
function builtIn.wholeBetween(s, a, b)
  local low, high = ceil(b < a and b or a), floor(b < a and a or b)
  return low + floor((high - low + 1) * chance.unit(s))
end

return builtIn
