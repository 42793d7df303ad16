-- Reloads what the editor has saved, and tells it why the game is not running those files, for as long as that holds.
local agents = require("behavior_tree.agent")
local changes = require("behavior_tree.load.changes")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local session = require("behavior_tree.debugger.session")

local reloads = {}

local WEAK = { __mode = "k" }

---How often a load that was refused looks for changes in its files.
local RETRY_SECONDS = 1

---The loads that refused their files: why.
---@type table<bt.Load, string>
local refused = setmetatable({}, WEAK)

---What each load read in its last reload from here. Its own source is kept as the game last saw it.
---@type table<bt.Load, bt.Source>
local lastRead = setmetatable({}, WEAK)

---A file of the last save that no load has read as it was saved.
---@type string?
local unreadFile

local retried = 0

local function sendRefusal()
  local problems, isListed = {}, {}
  for _, problem in pairs(refused) do
    if not isListed[problem] then problems[#problems + 1] = problem end
    isListed[problem] = true
  end
  table.sort(problems)
  local unread = "The game did not read the saved %s. It does not use that file, or has its own copy elsewhere."
  local text = problems[1] and "The game kept its old trees.\n" .. table.concat(problems, "\n")
  core.setRefusal(session, text or unreadFile and unread:format(unreadFile))
end

---What a load last read under a file name, in any folder.
---@param source bt.Source
---@param name string
---@return string[]
local function contents(source, name)
  local found = {}
  for path, bytes in pairs(source.seen) do
    if path:match("[^/\\]*$"):lower() == name:lower() then found[#found + 1] = bytes or "" end
  end
  return found
end

---@param load bt.Load
---@return bt.Source source with what it has now read
local function reloadOne(load)
  local source, target = load.source, load.folder or load.trees[""]
  local before = compat.copy(source)
  -- No folder lists as this, so the files count as changed, and yet only the trees that an edit reaches are loaded.
  source.listed = "\0"
  local ok, reloaded, problem = pcall(target.reloadIfChanged, target)
  if not source.isFolder then source.listed = nil end
  local after = compat.copy(source)
  -- A game that calls `reloadIfChanged` still hears of the change, and can show or clear its own message.
  source.seen, source.listed = before.seen, before.listed
  if not ok then problem = type(reloaded) == "string" and reloaded or "the reload raised an error" end
  refused[load], lastRead[load] = problem or nil, after
  return after
end

---@param load bt.Load
---@param name string
local function mayRead(load, name)
  local source = load.source
  return source.isFolder or refused[load] or contents(source, name)[1] or contents(lastRead[load] or source, name)[1]
end

---@param files { name: string, fingerprint: string }[]
function reloads.afterSave(files)
  local loads, isRead = {}, {}
  for tree in pairs(agents.trees) do
    local load = tree._load
    for _, file in ipairs(files) do
      if mayRead(load, file.name) then loads[load] = true end
    end
  end
  for load in pairs(loads) do
    local source = reloadOne(load)
    for _, file in ipairs(files) do
      for _, bytes in ipairs(contents(source, file.name)) do
        isRead[file] = isRead[file] or core.fingerprint(bytes) == file.fingerprint
      end
    end
  end
  unreadFile = nil
  for _, file in ipairs(files) do
    if not isRead[file] then unreadFile = file.name end
  end
  sendRefusal()
  if not (next(refused) or unreadFile) then core.notify(session, "The game has reloaded.", false) end
end

---A refused file may be mended by another program than the editor.
---@param now number
function reloads.retry(now)
  if not next(refused) or now - retried < RETRY_SECONDS then return end
  retried = now
  for load in pairs(compat.copy(refused)) do
    local ok, hasChanged = pcall(changes.look, lastRead[load])
    if ok and hasChanged then reloadOne(load) end
  end
  sendRefusal()
end

---For a load that has succeeded, whoever asked for it.
---@param load bt.Load
function reloads.accept(load)
  if not refused[load] then return end
  refused[load] = nil
  sendRefusal()
end

function reloads.clear()
  refused, unreadFile = setmetatable({}, WEAK), nil
end

return reloads
