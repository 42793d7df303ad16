-- Makes recordings, and reads from them what an agent named Ann did.
local bt = require("behavior_tree")
local files = require("spec.support.files")

-- The text of a recording of `play`.
local function recorded(play)
  local path = os.tmpname()
  assert(bt.record(path) == path)
  play()
  assert(bt.record(false) == path)
  local text = files.read(path)
  os.remove(path)
  return text
end

-- The lines of Ann's changes of mind, in order. A later frame of the same number replaces an earlier one.
local function changes(text)
  local id, frames, found = assert(text:match('{"id":(%d+),"name":"Ann"')), {}, {}
  for number, line in text:gmatch('"frame":{"agent":' .. id .. ',"number":(%d+),([^\n]*)') do
    frames[#frames + 1] = { number = tonumber(number), line = line }
  end
  for index, frame in ipairs(frames) do
    local isReplaced = frames[index + 1] and frames[index + 1].number == frame.number
    if not isReplaced and frame.line:find('"change":true') then found[#found + 1] = frame.line end
  end
  return found
end

local function doings(text)
  local found = changes(text)
  for index, line in ipairs(found) do
    found[index] = line:match('"doing":"(.-)"')
  end
  return found
end

-- "Flee: hp less 30 is true", for each change.
local function causes(text)
  local found = changes(text)
  for index, line in ipairs(found) do
    found[index] = line:match('"doing":"(.-)"') .. ": " .. (line:match('"cause":"(.-)"') or "")
  end
  return found
end

return { recorded = recorded, changes = changes, doings = doings, causes = causes }
