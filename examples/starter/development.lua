-- What helps while you make the game: the catalog, the link to the editor, and taking up edited trees.
local bt = require("loader")

local development = {}

local CATALOG, EXPORT = "trees/catalog.json", "behavior_tree_export.lua"
local SECONDS_BETWEEN_LOOKS = 0.5

local runningExport = love.filesystem.read(EXPORT)
local sinceLook = 0
---@type string?
local problem

---Tells `check`, `export` and the editor which actions there are. In a packed game, nothing is written.
---@param options bt.LoadOptions
local function writeCatalog(options)
  local catalog = bt.catalog(options)
  if catalog == love.filesystem.read(CATALOG) then return end
  local file = io.open(love.filesystem.getSource() .. "/" .. CATALOG, "wb")
  if not file then return end
  file:write(catalog)
  file:close()
end

---Call this before the trees are loaded.
---@param options bt.LoadOptions
function development.start(options)
  writeCatalog(options)
  for _, argument in ipairs(arg) do
    if argument == "--connect" then bt.connect() end
  end
end

---The native library reloads edited trees in place. An export cannot, so the game starts again when there is a new one.
---@param folder bt.Folder
---@param dt number
function development.update(folder, dt)
  sinceLook = sinceLook + dt
  if sinceLook < SECONDS_BETWEEN_LOOKS then return end
  sinceLook = 0
  if bt.isExported then
    local export = love.filesystem.read(EXPORT)
    if export and export ~= runningExport then love.event.quit("restart") end
  else
    local reloaded, why = folder:reloadIfChanged()
    if reloaded ~= false then problem = why end
  end
end

---@return string
function development.status()
  if bt.isExported then
    return "Running the export. After you edit trees/Guard.xml, run this in the game's folder:\n\n"
      .. ("behavior-tree export trees --out " .. EXPORT)
  end
  return problem or "Running the native library. Edit trees/Guard.xml and save it: the guard follows at once."
end

return development
