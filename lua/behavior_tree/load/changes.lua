-- What has changed since a load: in the files, and in the tables that the game gave it.
local blackboard = require("behavior_tree.blackboard")
local compat = require("behavior_tree.compat")
local files = require("behavior_tree.load.files")

local changes = {}

---The bytes of each path that a load tried, or false where it found none.
---@alias bt.Seen table<string, string|false>

---@param paths string[]?
---@return string
function changes.listing(paths) return table.concat(paths or {}, "\n") end

---Reads again all that the last attempt read.
---@param source bt.Source
---@return bt.Seen? now nothing if all is as it was
---@return string? listed the folder's files
function changes.look(source)
  local listed = source.isFolder and changes.listing((files.listTrees(source.path))) or nil
  local now, differs = {}, listed ~= source.listed
  for path, bytes in pairs(source.seen) do
    now[path] = files.read(path, source.options.read) or false
    differs = differs or now[path] ~= bytes
  end
  return differs and now or nil, listed
end

---@param before bt.Seen
---@param now bt.Seen
---@return string[]? paths those with other bytes, or nothing if a file has come or gone
function changes.edited(before, now)
  local paths = {}
  for path, bytes in pairs(before) do
    if now[path] ~= bytes then
      if not (bytes and now[path]) then return nil end
      paths[#paths + 1] = path
    end
  end
  return paths
end

---Shallow copies of the tables whose entries a program holds on to.
---@param options bt.LoadOptions
---@return table[]
function changes.offered(options)
  local copies = { compat.copy(blackboard.typesOf(options.shared) or {}) }
  for _, name in ipairs({ "actions", "sensors", "functions", "constants" }) do
    copies[#copies + 1] = compat.copy(options[name] or {})
  end
  return copies
end

---@param part table
---@param whole table
---@return boolean
local function isWithin(part, whole)
  for key, value in pairs(part) do
    if not rawequal(whole[key], value) then return false end
  end
  return true
end

---@param before table[] what `offered` gave
---@param options bt.LoadOptions
---@return boolean
function changes.offersTheSame(before, options)
  for index, now in ipairs(changes.offered(options)) do
    if not (isWithin(now, before[index]) and isWithin(before[index], now)) then return false end
  end
  return true
end

return changes
