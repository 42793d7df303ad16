-- The wording for calls that are wrong. These functions return the message, and the public function
-- raises it, so that it points at the caller's line.
local core = require("behavior_tree.core")

local misuse = {}

---A value as a message shows it. It runs no metamethod.
---@param value any
---@return string
function misuse.show(value)
  local kind = type(value)
  if kind == "string" then return ('the string "%s"'):format(#value > 40 and value:sub(1, 40) .. "..." or value) end
  if value ~= value then return "NaN" end
  if kind == "number" or kind == "boolean" or kind == "nil" then return tostring(value) end
  return "a " .. kind
end

---"; did you mean `x`?", or nothing.
---@param name any
---@param ... table tables whose keys are the names that exist
---@return string
function misuse.suggest(name, ...)
  local names = {}
  for _, known in ipairs({ ... }) do
    for key in next, known do
      names[#names + 1] = type(key) == "string" and key or nil
    end
  end
  return type(name) == "string" and core.suggest(name, names) or ""
end

---@param what string
---@param wanted string
---@param value any
---@return string
function misuse.expected(what, wanted, value) return ("%s must be %s, not %s"):format(what, wanted, misuse.show(value)) end

---@param call string such as "agent:reset()"
---@param value any what came as `self`
---@return string
function misuse.notSelf(call, value)
  return ("%s was called on %s; call it with a colon, on a real %s"):format(
    call,
    misuse.show(value),
    call:match("^%a+")
  )
end

---@param dt any
---@return boolean
function misuse.isDt(dt) return type(dt) == "number" and dt >= 0 and dt < 1 / 0 end

---@param dt any
---@return string
function misuse.badDt(dt) return misuse.expected("dt", "the seconds that have passed: a finite number, 0 or more", dt) end

---Checks a table of options against the Lua type of each.
---@param options any
---@param types table<string, type>
---@param call string
---@return string? problem
function misuse.options(options, types, call)
  if options == nil then return nil end
  if type(options) ~= "table" then return misuse.expected("the options of " .. call, "a table", options) end
  for name, value in pairs(options) do
    if not types[name] then
      local hint = misuse.suggest(name, types)
      if hint == "" then
        local names = {}
        for known in pairs(types) do
          names[#names + 1] = known
        end
        table.sort(names)
        hint = "; its options are " .. table.concat(names, ", ")
      end
      return ("%s has no option `%s`%s"):format(call, tostring(name), hint)
    end
    if type(value) ~= types[name] then
      return misuse.expected("the option `" .. name .. "`", "a " .. types[name], value)
    end
  end
end

return misuse
