-- What the property tests share.
local property = {}

-- Calls `check(seed)` for the seeds 1 to `count`, times BT_EFFORT if that is set. A failure names its seed.
function property.forSeeds(count, check)
  for seed = 1, math.ceil(count * tonumber(os.getenv("BT_EFFORT") or 1)) do
    local ok, problem = xpcall(
      function() check(seed) end,
      function(raised) return debug.traceback(tostring(raised), 2) end
    )
    if not ok then error(("with seed %d: %s"):format(seed, problem), 0) end
  end
end

-- Fails at the first line in which two logs differ.
function property.sameLog(expected, actual)
  for line = 1, math.max(#expected, #actual) do
    if expected[line] ~= actual[line] then
      local before = table.concat(expected, "\n", math.max(1, line - 8), line - 1)
      error(
        ("after\n%s\nexpected: %s\n   found: %s"):format(before, tostring(expected[line]), tostring(actual[line])),
        2
      )
    end
  end
end

-- Follows a random game's calls, and fails on any that an action's life does not allow. Gives its `open` runs, each
-- with its name and the tick of its last Update, and a function to call after each tick.
function property.watchRuns(game, onCall)
  local open, ended, broken = {}, {}, nil
  function game.observer(call, name, run)
    if call == "sense" then return end
    if call == "execute" then
      if open[run] or ended[run] then broken = name .. " reused a run" end
      open[run] = { name = name }
    elseif not open[run] then
      broken = ("%s got an %s outside its life"):format(name, call)
    elseif call == "update" then
      if open[run].updated == game.ticks then broken = name .. " was updated twice in a tick" end
      open[run].updated = game.ticks
    else
      open[run], ended[run] = nil, true
    end
    if onCall and call ~= "exit" then broken = broken or onCall(name, open) end
  end

  -- Raised here and not in the callback, where the tick would take it for the action's own error.
  local function verify()
    if broken then error(("on tick %d: %s"):format(game.ticks, broken), 2) end
  end
  return open, verify
end

return property
