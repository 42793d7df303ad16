-- Loads behavior_tree in LÖVE, however the game is packed and wherever it is started from.
-- Copy this file beside your main.lua, and write there and in each love.thread:
--
--   local bt = require("loader")
--
-- After that, `require("behavior_tree")` gives the same module.
local NAME = "behavior_tree"
if package.loaded[NAME] then return package.loaded[NAME] end

local data, filesystem, system = require("love.data"), require("love.filesystem"), require("love.system")
local EXTENSIONS = { Windows = { ".dll" }, ["OS X"] = { ".dylib", ".so" } }

---@param path string
---@return boolean
local function isOnDisk(path)
  local file = io.open(path, "rb")
  if file then file:close() end
  return file ~= nil
end

---The system cannot load a library from an archive, so it is copied to the save directory. A name
---made from its contents means that an update never meets an old copy, nor overwrites one in use.
---@param file string
---@return string? path
---@return string? problem
local function unpackLibrary(file)
  local bytes, problem = filesystem.read(file)
  if not bytes then return nil, problem end
  local copy = data.encode("string", "hex", data.hash("md5", bytes)) .. "-" .. file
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

local paths, problems = {}, {}

-- The game's own copy comes first: among its files, then beside its .love or fused program.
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

-- Not `require`, which in LÖVE reports a library that it cannot load as "not found".
for _, path in ipairs(paths) do
  if isOnDisk(path) then
    local open, problem = package.loadlib(path, "luaopen_" .. NAME)
    if open then
      local ok, result = pcall(open, NAME, path)
      if ok then
        package.loaded[NAME] = result
        return result
      end
      problem = tostring(result)
    end
    problems[#problems + 1] = ("%s is there but did not load:\n%s"):format(path, problem)
  end
end

if #problems == 0 then problems[1] = "It is neither among the game's files nor at:\n" .. table.concat(paths, "\n") end
local advice = "LÖVE needs the build for Lua 5.1, made for this system, beside main.lua."
error(("The %s library could not be loaded.\n\n%s\n\n%s"):format(NAME, table.concat(problems, "\n\n"), advice), 0)
