-- The heading of a save as text: `behavior_tree KIND VERSION LENGTH CHECKSUM`, then a space and the body.
local envelope = {}

local VERSION = 1

---@alias bt.TextKind "agent"|"blackboard"

local MAKERS = { agent = "agent:saveText()", blackboard = "bt.Blackboard.saveText()" }
local READERS = { agent = "agent:restore()", blackboard = "bt.Blackboard.restore()" }

---A polynomial hash of three bytes at a time. Every step stays below 2^53, so all Luas agree without a bit library.
---@param text string
---@return string
function envelope.checksum(text)
  local sum, byte = 1, string.byte
  for index = 1, #text, 3 do
    local a, b, c = byte(text, index, index + 2)
    sum = (sum * 1000003 + a * 65536 + (b or 0) * 256 + (c or 0)) % 2147483647
  end
  return ("%d"):format(sum)
end

---@param kind bt.TextKind
---@param body string
---@return string
function envelope.wrap(kind, body)
  return ("behavior_tree %s %d %d %s "):format(kind, VERSION, #body, envelope.checksum(body)) .. body
end

---@param kind bt.TextKind
---@param text string
---@return string? body
---@return string? problem
function envelope.unwrap(kind, text)
  local found, version, rest = text:match("^behavior_tree ([a-z]+) (%d+) ()")
  if found and tonumber(version) > VERSION then
    local message = "the save has text format version %s, and this behavior_tree reads up to %d; update it"
    return nil, message:format(version, VERSION)
  end
  if not MAKERS[found] or version ~= tostring(VERSION) then
    return nil, ("this is not a save from %s, or it is damaged: it has no heading"):format(MAKERS[kind])
  end
  if found ~= kind then return nil, ("this save is from %s; give it to %s"):format(MAKERS[found], READERS[found]) end
  local length, checksum, body = text:match("^(%d+) (%d+) (.*)", rest)
  if not body or #body < tonumber(length) then return nil, "the save is damaged: its end is missing" end
  if length ~= ("%d"):format(#body) or checksum ~= envelope.checksum(body) then
    return nil, "the save is damaged: its text has been changed"
  end
  return body
end

return envelope
