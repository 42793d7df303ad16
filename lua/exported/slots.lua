-- The first cells of an agent's state, which every tick uses. As with those of `layout.lua`, an export has the number
-- wherever one of these names stands alone in brackets. Stamps are values of TICK.
return {
  CLOCK = 1, -- compiled expressions know this one and the next by their number
  DT = 2,
  TICK = 3, -- counts from 1
  HOLDS_AT = 4, -- stamps a tick in which some nodes are held at their running child
  AT = 5, -- the node that is calling the game or has failed, for an error's message
  FIRST_WAITING = 6, -- the run whose Exit is next
}
