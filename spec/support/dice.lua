-- Seeded chance that is the same on every Lua: Park and Miller's generator, whose products fit a double.
local MODULUS = 2147483647

local Dice = {}
Dice.__index = Dice

-- A whole number from 1 to `sides`.
function Dice:roll(sides)
  self.state = self.state * 48271 % MODULUS
  return math.floor(self.state / MODULUS * sides) + 1
end

function Dice:oneIn(sides) return self:roll(sides) == 1 end

function Dice:pick(list) return list[self:roll(#list)] end

-- Dice seeded by any number of small whole numbers.
return function(...)
  local dice = setmetatable({ state = 1 }, Dice)
  for _, seed in ipairs({ ... }) do
    -- Squaring keeps neighbouring seeds from giving rolls in step.
    local mixed = (dice.state + seed * 7919) % 65521
    dice.state = (mixed * mixed + dice.state + seed) % (MODULUS - 1) + 1
    dice:roll(1)
  end
  return dice
end
