-- Checks names, and finds the nearest to a misspelt one, as `src/suggest.rs` does. It counts bytes, and not characters.
local contents = require("exported.contents")

local names = {}

---The distance takes quadratic time.
local MOST_BYTES = 128

---How many letters have to be added, dropped, replaced or swapped with their neighbour.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local rows = {}
  for i = 0, #a do
    rows[i] = { [0] = i }
    for j = 1, #b do
      local least = j
      if i > 0 then
        least =
          math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
      end
      if i > 1 and j > 1 and a:sub(i - 1, i) == b:sub(j - 1, j):reverse() then
        least = math.min(least, rows[i - 2][j - 2] + 1)
      end
      rows[i][j] = least
    end
  end
  return rows[#a][#b]
end

---@param name string
---@param candidates string[]
---@return string hint "; did you mean `x`?", or nothing
function names.suggest(name, candidates)
  local allowed, nearest = math.max(1, math.ceil(#name / 3)), nil
  for _, candidate in ipairs(#name <= MOST_BYTES and candidates or {}) do
    local found = math.abs(#candidate - #name) <= allowed and distance(name:lower(), candidate:lower()) or math.huge
    if found < allowed or found == allowed and (not nearest or candidate < nearest) then
      allowed, nearest = found, candidate
    end
  end
  return nearest and ("; did you mean `%s`?"):format(nearest) or ""
end

---@param name string
---@return string? problem why no variable may have it
function names.check(name)
  if name == "get" or name == "set" then
    return ("`%s` cannot name a variable, as it is a method of blackboards; choose another name"):format(name)
  elseif contents.keywords[name:lower()] then
    return ("`%s` cannot name a variable, as it is a keyword; choose another name"):format(name)
  elseif not name:find("^[%a_\128-\255][%w_\128-\255]*$") then
    return ("`%s` cannot name a variable: use letters, digits and `_`, and do not start with a digit"):format(name)
  end
end

return names
