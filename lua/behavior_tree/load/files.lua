-- Reading files. In LÖVE only `love.filesystem` finds a game's files wherever it is started from, so it goes first.
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")

local files = {}

---One byte past the limit is enough to refuse a file by.
local MOST = core.maxFileBytes + 1

---@param path string
---@param kind "file"|"directory"
---@return table? filesystem LÖVE's, if it has such a thing at that path
local function inGame(path, kind)
  local love = rawget(_G, "love")
  local filesystem = type(love) == "table" and love.filesystem
  local info = filesystem and filesystem.getInfo and filesystem.getInfo(path)
  return info and (info.type == kind or info.type == "symlink") and filesystem or nil
end

---@param path string
---@return string? bytes
---@return string? problem
local function readFromDisk(path)
  local io = rawget(_G, "io")
  if not (io and io.open) then return nil, "this Lua cannot open files; pass the option `read`" end
  if core.readFile then return core.readFile(path) end
  local file, problem = io.open(path, "rb")
  if not file then return nil, problem:sub(1, #path + 2) == path .. ": " and problem:sub(#path + 3) or problem end
  local parts, size = {}, 0
  repeat
    local part
    part, problem = file:read(65536)
    parts[#parts + 1], size = part, size + #(part or "")
  until not part or size >= MOST
  file:close()
  if problem then return nil, problem end
  return table.concat(parts)
end

---@param path string
---@param read function? the game's own way to read
---@return string? bytes
---@return string? problem
function files.read(path, read)
  local filesystem = not read and inGame(path, "file")
  local ok, bytes, problem
  if filesystem then
    ok, bytes, problem = pcall(filesystem.read, path, math.min(MOST, filesystem.getInfo(path).size or MOST))
  else
    ok, bytes, problem = pcall(read or readFromDisk, path)
  end
  if not ok then return nil, tostring(bytes) end
  if type(bytes) == "string" then return bytes end
  if bytes then return nil, misuse.expected("what the option `read` returns", "a string", bytes) end
  return nil, tostring(problem or "no such file")
end

---What is the same for every path that leads to one file. Files in an archive, or read by the game, have none.
---@param path string
---@param read function? the game's own way to read
---@return string?
function files.realPath(path, read)
  if read then return nil end
  local filesystem = inGame(path, "file")
  if not filesystem then return core.realPath(path) end
  local folder = filesystem.getRealDirectory and filesystem.getRealDirectory(path)
  return folder and core.realPath(folder .. "/" .. path)
end

---The paths of the tree files in a folder, sorted.
---@param folder string
---@return string[]? paths
---@return string? problem
function files.listTrees(folder)
  local inside = folder:gsub("\\", "/"):gsub("^%./", ""):gsub("^%.$", "")
  local filesystem = inGame(inside, "directory")
  local names, problem
  if filesystem then
    names = filesystem.getDirectoryItems(inside)
  else
    names, problem = core.list(folder == "" and "." or folder)
  end
  if not names then return nil, ("%s: the folder cannot be read: %s"):format(folder, problem) end
  local paths = {}
  local prefix = (inside == "" or inside:find("/$")) and inside or inside .. "/"
  for _, name in ipairs(names) do
    -- Editors and archivers leave hidden files such as `.#Guard.xml` and `._Guard.xml` beside the real ones.
    paths[#paths + 1] = name:lower():find("^[^.].*%.xml$") and prefix .. name or nil
  end
  if #paths == 0 then return nil, folder .. ": the folder has no .xml file" end
  table.sort(paths)
  return paths
end

return files
