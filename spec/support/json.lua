-- Enough JSON for a spec's own data on every host. Like the common libraries, it keeps 14 digits of a number.
local json = {}

function json.encode(value)
  if type(value) == "number" then return ("%.14g"):format(value) end
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
  end
  local items, isList = {}, value[1] ~= nil
  for key, item in (isList and ipairs or pairs)(value) do
    items[#items + 1] = (isList and "" or json.encode(key) .. ":") .. json.encode(item)
  end
  return (isList and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

-- Reads what `encode` writes, by turning it into Lua.
function json.decode(text)
  local source = (text .. '""'):gsub('([^"]*)("[^"]*")(:?)', function(between, quoted, colon)
    quoted = quoted:gsub("\\u(%x%x%x%x)", function(hex) return ("\\%03d"):format(tonumber(hex, 16)) end)
    return between:gsub("%[", "{"):gsub("%]", "}") .. (colon == "" and quoted or "[" .. quoted .. "]=")
  end)
  return assert((loadstring or load)("return " .. source:sub(1, -3)))()
end

return json
