-- Loads behavior_tree in LÖVE, however the game is packed and wherever it is started from.
-- Copy this file beside your main.lua, and write there and in each love.thread:
--
--   local bt = require("loader")
--
-- That gives the native library where one loads, and otherwise the trees exported to behavior_tree_export.lua.
-- `bt.isExported` is true for the export, and `bt.nativeProblem` then says why no library loaded.
-- After that, `require("behavior_tree")` gives the same module.
local NAME, EXPORT = "behavior_tree", "behavior_tree_export"
if package.loaded[NAME] then return package.loaded[NAME] end

local data, filesystem, system = require("love.data"), require("love.filesystem"), require("love.system")
local EXTENSIONS = { Windows = { ".dll" }, ["OS X"] = { ".dylib", ".so" }, iOS = {}, Web = {} }

---@param path string
---@return boolean
local function isOnDisk(path)
  local file = io.open(path, "rb")
  if file then file:close() end
  return file ~= nil
end

---@param bytes string
---@return string
local function digest(bytes)
  ---@diagnostic disable-next-line: redundant-parameter, param-type-mismatch (the annotations are those of LÖVE 11)
  local hash = love.getVersion() >= 12 and data.hash("string", "md5", bytes) or data.hash("md5", bytes)
  return data.encode("string", "hex", hash)
end

---The system cannot load a library from an archive, so it is copied to the save directory. A name
---made from its contents means that an update never meets an old copy, nor overwrites one in use.
---@param file string
---@return string? path
---@return string? problem
local function unpackLibrary(file)
  local bytes, problem = filesystem.read(file)
  if not bytes then return nil, problem end
  local copy = digest(bytes) .. "-" .. file
  local folder = filesystem.getSaveDirectory() .. "/"
  if filesystem.read(copy) ~= bytes then
    -- Another thread may be doing the same, and must never load half a file.
    local draft = copy .. "." .. tostring({}):match("%x+$")
    local written, writeProblem = filesystem.write(draft, bytes)
    if not written then return nil, writeProblem end
    if not os.rename(folder .. draft, folder .. copy) then filesystem.remove(draft) end
  end
  return folder .. copy
end

---The game's own copy comes first: among its files, then beside its .love or fused program.
---@return string[] paths
---@return string[] problems
local function libraryPaths()
  local paths, problems = {}, {}
  for _, extension in ipairs(EXTENSIONS[system.getOS()] or { ".so" }) do
    local file = NAME .. extension
    if filesystem.getInfo(file) then
      local path, problem = filesystem.getRealDirectory(file) .. "/" .. file, nil
      if not isOnDisk(path) then
        path, problem = unpackLibrary(file)
      end
      paths[#paths + 1] = path
      problems[#problems + 1] = problem and ("%s could not be unpacked: %s"):format(file, problem)
    end
    paths[#paths + 1] = filesystem.getSourceBaseDirectory() .. "/" .. file
  end
  for pattern in package.cpath:gmatch("[^;]*%?[^;]*") do
    paths[#paths + 1] = pattern:gsub("%?", NAME)
  end
  return paths, problems
end

---@return table? module
---@return string? problem
local function loadNative()
  local paths, problems = libraryPaths()
  -- By path first, as LÖVE's `require` reports a library that it cannot load as "not found".
  for _, path in ipairs(paths) do
    if isOnDisk(path) then
      local open, problem = package.loadlib(path, "luaopen_" .. NAME)
      if open then
        local ok, result = pcall(open, NAME, path)
        if ok then return result end
        problem = tostring(result)
      end
      problems[#problems + 1] = ("%s is there but did not load:\n%s"):format(path, problem)
    end
  end

  -- Only `require` searches an APK's libraries, and `package.preload` for one that is linked into LÖVE.
  local ok, result = pcall(require, NAME)
  if ok then return result end
  -- A library that raises an error as it opens leaves a marker here, which would pass for the module.
  package.loaded[NAME] = nil

  if #problems > 0 then return nil, table.concat(problems, "\n\n") end
  if not tostring(result):find(("module '%s' not found"):format(NAME), 1, true) then return nil, tostring(result) end
  return nil, "It is neither among the game's files nor at:\n" .. table.concat(paths, "\n")
end

local bt, problem = loadNative()
if not bt then
  if not filesystem.getInfo(EXPORT .. ".lua") then
    local advice = "LÖVE needs one of these beside main.lua: the library for Lua 5.1, built for this system, or the "
      .. ("file that `behavior-tree export trees --out %s.lua` writes."):format(EXPORT)
    error(("The %s library could not be loaded.\n\n%s\n\n%s"):format(NAME, problem, advice), 0)
  end
  bt = require(EXPORT)
  bt.nativeProblem = problem
end
package.loaded[NAME] = bt
return bt
