-- Trees and folders: the lasting objects that the game holds, whose programs a reload replaces.
local agents = require("behavior_tree.agent")
local blackboard = require("behavior_tree.blackboard")
local changes = require("behavior_tree.load.changes")
local compat = require("behavior_tree.compat")
local loader = require("behavior_tree.load.loader")
local misuse = require("behavior_tree.misuse")
local reload = require("behavior_tree.persist.reload")

local trees = {}

---Is told of each new program while the game is connected or recording.
---@type fun(program: bt.Program)?
trees.onInstall = nil

---Likewise, of each new agent.
---@type fun(agent: bt.AgentState)?
trees.onSpawn = nil

---@class bt.TreeState: bt.Tree
---@field _program bt.Program
---@field _spawned integer
---@field _load bt.Load

---One call of `loadTree` or `loadFolder`, through all its reloads.
---@class bt.Load
---@field source bt.Source
---@field origin table stands for it where holding the load itself would keep it alive
---@field trees table<string, bt.TreeState> all it ever had: by name for a folder, else under ""
---@field boards table<string, table> by race for a folder, else under ""
---@field folder bt.FolderState?
---@field raceUpdates { race: string, update: function }[]

---@class bt.FolderState: bt.Folder
---@field _load bt.Load

local Tree, Folder = {}, {}
local treeMeta, folderMeta = { __index = Tree }, { __index = Folder }
local folders = setmetatable({}, { __mode = "k" })

---The shared blackboard of a race, with these variables on it.
---@param load bt.Load
---@param race string?
---@param declared bt.Variable[]
---@return table
local function boardFor(load, race, declared)
  local key, given = load.folder and race or "", load.source.options.shared
  local board = load.boards[key] or given or blackboard.new()
  load.boards[key] = board
  if load.folder and key ~= "" then load.folder.shared[key] = board end
  for _, variable in ipairs(declared) do
    if variable.declared then
      if given and not blackboard.typesOf(given)[variable.name] then load.source.added[variable.name] = true end
      blackboard.declare(board, variable, load.origin)
    end
  end
  return board
end

---@param load bt.Load
---@param program bt.Program
---@param warnings string[]
local function install(load, program, warnings)
  local key = load.folder and program.name or ""
  local tree = load.trees[key] or setmetatable({ _spawned = 0, _load = load }, treeMeta)
  load.trees[key], agents.trees[tree] = tree, true
  local old = tree._program
  if old then reload.retire(old) end
  program.tree, program.origin, program.board = tree, load.origin, boardFor(load, program.race, program.shared)
  tree._program, tree.name, tree.race, tree.shared = program, program.name, program.race, program.board
  tree.warnings = compat.copy(warnings)
  for _, warning in ipairs(old and reload.editedValues(old, program) or {}) do
    table.insert(tree.warnings, warning)
  end
  if load.folder then load.folder.trees[key] = tree end
  if trees.onInstall then trees.onInstall(program) end
end

---Takes out of a folder the trees that a whole load no longer has.
---@param load bt.Load
---@param loaded bt.Loaded
---@param needed string? a template that must still be there
---@return string? problem
local function dropMissing(load, loaded, needed)
  local found = {}
  for _, program in ipairs(loaded.programs) do
    found[program.name] = true
  end
  if needed and not found[needed] then
    return ("%s: there is no template `%s` any more%s"):format(load.source.path, needed, misuse.suggest(needed, found))
  end
  for name in pairs(load.folder.trees) do
    if not found[name] then load.folder.trees[name] = nil end
  end
end

---Puts the result of a load in place of what there was, unless something is wrong.
---@param load bt.Load
---@param needed string? a template that must still be there
---@param loaded bt.Loaded?
---@param problems string?
---@return true? ok
---@return string? problems
local function adopt(load, needed, loaded, problems)
  if not loaded then return nil, problems end
  local folder, source = load.folder, load.source
  if folder then
    local problem = not loaded.isPart and dropMissing(load, loaded, needed)
    if problem then
      source.good = nil
      return nil, problem
    end
    for race, declared in pairs(loaded.shared) do
      boardFor(load, race, declared)
    end
    for _, tree in pairs(loaded.isPart and folder.trees or {}) do
      tree.warnings = compat.copy(loaded.warnings)
    end
  end
  for _, program in ipairs(loaded.programs) do
    -- These include what the template's own variables hide from it.
    boardFor(load, program.race, loaded.shared[program.race or ""] or {})
    install(load, program, loaded.warnings)
  end
  load.raceUpdates = loaded.raceUpdates
  -- Only now does the option `shared` have all the variables that the files put on it.
  if folder then source.good.offered = changes.offered(source.options) end
  return true
end

---@param source bt.Source
---@return bt.TreeState|bt.FolderState
function trees.load(source)
  source.options, source.added = compat.copy(source.options), {}
  local load = { source = source, origin = {}, trees = {}, boards = {}, raceUpdates = {} }
  if source.isFolder then
    load.folder = setmetatable({ trees = {}, shared = {}, _load = load }, folderMeta)
    folders[load.folder] = true
  end
  local ok, problems = adopt(load, nil, loader.load(source))
  if not ok then error(problems, 0) end
  return load.folder or load.trees[""]
end

---@param tree bt.TreeState
---@param owner any
---@param options bt.SpawnOptions?
---@return bt.Agent
function Tree.spawn(tree, owner, options)
  if not agents.trees[tree] then error(misuse.notSelf("tree:spawn()", tree), 2) end
  local agent, problem = agents.spawn(tree, owner, options)
  if agent and trees.onSpawn then trees.onSpawn(agent) end
  return agent or error(problem, 2)
end

for noun, class in pairs({ tree = { Tree, agents.trees }, folder = { Folder, folders } }) do
  local methods, known = class[1], class[2]

  ---@param self bt.TreeState|bt.FolderState
  function methods.reload(self)
    if not known[self] then error(misuse.notSelf(noun .. ":reload()", self), 2) end
    return adopt(self._load, self._program and self._program.name, loader.load(self._load.source))
  end

  ---@param self bt.TreeState|bt.FolderState
  function methods.reloadIfChanged(self)
    if not known[self] then error(misuse.notSelf(noun .. ":reloadIfChanged()", self), 2) end
    local load, needed = self._load, self._program and self._program.name
    local now, listed = changes.look(load.source)
    if not now then return false end
    local loaded, problems
    -- A tree that has left its folder is told so by a whole load.
    if load.folder and (not needed or load.folder.trees[needed]) then
      loaded, problems = loader.loadPart(load.source, now, listed)
    end
    if not (loaded or problems) then return methods.reload(self) end
    return adopt(load, needed, loaded, problems)
  end
end

---@param folder bt.FolderState
---@param dt number
function Folder.update(folder, dt)
  if not folders[folder] then error(misuse.notSelf("folder:update()", folder), 2) end
  if not misuse.isDt(dt) then error(misuse.badDt(dt), 2) end
  local load = folder._load
  for _, race in ipairs(load.raceUpdates) do
    race.update(load.boards[race.race], dt)
  end
end

return trees
