-- Checks on the text of messages. The parts are plain text, not patterns.
local expect = {}

local function checkParts(text, ...)
  if type(text) ~= "string" then error("expected a string, found " .. tostring(text), 3) end
  for _, part in ipairs({ ... }) do
    if not text:find(part, 1, true) then error(("expected `%s` in:\n%s"):format(part, text), 3) end
  end
end

function expect.contains(text, ...) checkParts(text, ...) end

-- `action` raises a string with every part in it. Gives that string.
function expect.raises(action, ...)
  local ok, message = pcall(action)
  if ok then error("expected an error with: " .. table.concat({ ... }, ", "), 2) end
  checkParts(message, ...)
  return message
end

return expect
