-- Plain values as Lua source text, which every Lua reads back the same. Anything else is an error.
local function serialize(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) == "boolean" then return tostring(value) end
  if type(value) == "number" and value - value == 0 then return ("%.17g"):format(value) end
  if type(value) ~= "table" or getmetatable(value) then error(tostring(value) .. " is not a plain value") end

  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = ("[%s] = %s"):format(serialize(key), serialize(item))
  end
  table.sort(fields)
  return "{ " .. table.concat(fields, ", ") .. " }"
end

return serialize
