-- The part of luassert that the specs use. Words chain as they do there: `assert.are.same`, `assert.is_not_nil`.

local function show(value, depth)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) ~= "table" or depth == 4 then return tostring(value) end
  local items, fields, deeper = {}, {}, (depth or 0) + 1
  for key, item in next, value do
    if type(key) == "number" and key == #items + 1 then
      items[key] = show(item, deeper)
    else
      fields[#fields + 1] = tostring(key) .. " = " .. show(item, deeper)
    end
  end
  table.sort(fields)
  for _, field in ipairs(fields) do
    items[#items + 1] = field
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

local function same(a, b, seen)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  seen = seen or {}
  if seen[a] == b then return true end
  seen[a] = b
  for key, value in pairs(a) do
    if not same(value, rawget(b, key), seen) then return false end
  end
  for key in pairs(b) do
    if rawget(a, key) == nil then return false end
  end
  return true
end

-- Each check gives: whether it holds, what was found, what was wanted, and the spec's own note.
local checks = {}

function checks.same(expected, actual, note) return same(expected, actual), actual, expected, note end
function checks.equal(expected, actual, note) return expected == actual, actual, expected, note end
function checks.truthy(value, note) return value, value, "a true value", note end
function checks.falsy(value, note) return not value, value, "nil or false", note end

function checks.near(expected, actual, tolerance, note)
  return math.abs(expected - actual) <= tolerance, actual, expected, note
end

function checks.matches(pattern, text, init, plain, note)
  if type(init) == "string" then
    note, init = init, nil
  end
  return type(text) == "string" and text:find(pattern, init, plain), text, pattern, note
end

function checks.error(action, expected, note)
  local ok, problem = pcall(action)
  if ok then return false, "no error", expected or "an error", note end
  if type(problem) == "string" and expected then problem = problem:gsub("^.-:%d+: ", "", 1) end
  return expected == nil or same(expected, problem), problem, expected or "an error", note
end

function checks.error_matches(action, pattern, init, plain)
  local ok, problem = pcall(action)
  return checks.matches(pattern, not ok and problem or nil, init, plain)
end

checks.equals, checks.match, checks.errors = checks.equal, checks.matches, checks.error

checks["true"] = function(value, note) return value == true, value, true, note end
checks["false"] = function(value, note) return value == false, value, false, note end
for _, name in ipairs({ "nil", "boolean", "number", "string", "table", "function", "userdata", "thread" }) do
  checks[name] = function(value, note) return type(value) == name, value, "a value of type " .. name, note end
end

local NEGATES = { is = false, are = false, was = false, has = false, does = false, no = true, ["not"] = true }

local function verifier(check, negated)
  return function(...)
    local holds, actual, expected, note = check(...)
    if (not holds) == negated then return ... end
    local wanted = (negated and "anything but " or "") .. show(expected)
    error(("%s\nexpected: %s\n   found: %s"):format(tostring(note or ""), wanted, show(actual)), 2)
  end
end

local function lookUp(words, negated)
  if checks[words] then return verifier(checks[words], negated) end
  local word, rest = words:match("^(%a*)_?(.*)$")
  if NEGATES[word] == nil then error("this runner has no assertion `" .. words .. "`: add it to assertions.lua", 2) end
  negated = negated ~= NEGATES[word]
  if rest ~= "" then return lookUp(rest, negated) end
  return setmetatable({}, { __index = function(_, more) return lookUp(more, negated) end })
end

return setmetatable({}, {
  __index = function(_, words) return lookUp(words, false) end,
  __call = function(_, value, ...)
    if not value then error(... or "assertion failed!", 2) end
    return value, ...
  end,
})
