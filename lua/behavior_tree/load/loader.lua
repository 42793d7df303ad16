-- Reads, checks and compiles the files of a tree or a folder. It changes nothing that the game already has,
-- so that a failed reload leaves all as it was.
local Scripts = require("behavior_tree.load.scripts")
local bridge = require("behavior_tree.bridge.init")
local catalog = require("behavior_tree.load.catalog")
local changes = require("behavior_tree.load.changes")
local constants = require("behavior_tree.load.constants")
local core = require("behavior_tree.core")
local descriptions = require("behavior_tree.load.descriptions")
local files = require("behavior_tree.load.files")
local newProgram = require("behavior_tree.load.program")
local races = require("behavior_tree.load.races")

local loader = {}

---Only the specs change this.
loader.takesShortcuts = true

---What to load, and what the last attempt saw.
---@class bt.Source
---@field path string
---@field text string? the XML itself, in place of a file
---@field isFolder boolean?
---@field options bt.LoadOptions
---@field added? table<string, true> the variables that its files put on `options.shared`
---@field seen? bt.Seen
---@field former string? the template that the last good load gave, unless it is a folder
---@field listed string? the folder's files
---@field good bt.GoodLoad? unless it is no folder

---What is kept of a folder's last good load, so that the next can be of only a part.
---@class bt.GoodLoad
---@field summary userdata see `src/tree/load/summary.rs`
---@field seen bt.Seen
---@field listed string
---@field scripts table<string, bt.ScriptFile>
---@field offered? table[] see `changes.offered`
---@field raceUpdates { race: string, update: function }[]

---@class bt.Loaded
---@field programs bt.Program[]
---@field isPart boolean? whether the trees that it has no program for stay as they are
---@field warnings string[]
---@field shared table<string, bt.Variable[]> by race, "" for none
---@field raceUpdates { race: string, update: function }[]

---@param source bt.Source
---@param project userdata
---@return integer? file the entry file, unless it is a folder
---@return string? problem
local function open(source, project)
  if not source.isFolder then return core.open(project, source.path, source.text) end
  local paths, problem = files.listTrees(source.path)
  source.listed = changes.listing(paths)
  for _, path in ipairs(paths or {}) do
    core.open(project, path)
  end
  return nil, problem
end

---@param source bt.Source
---@param project userdata
---@param file integer?
---@param edited string[]? the paths whose change made `project` a part of the folder
---@return table? compiled as `src/binding/api/loading.rs` makes it; nothing if that part will not do
---@return string? problem
local function compile(source, project, file, edited)
  local options = source.options
  local actionNames, sensorNames, functionNames, constantNames = core.mentioned(project)
  local overrides = constants.gather(options.constants, constantNames, edited ~= nil)
  local problem = constants.check(overrides)
  if problem then return nil, problem end
  local offered, faults, warnings = catalog.describe(options, actionNames, sensorNames, functionNames)
  for name in pairs(source.added) do
    offered.shared[name] = nil
  end
  local order = {
    file = file,
    name = options.name,
    former = source.former,
    scripts = options.scripts ~= false,
    catalog = offered,
    constants = overrides,
    faults = faults,
    warnings = warnings,
    preload = bridge.preload,
    shortcuts = loader.takesShortcuts,
  }
  local compiled = core.compile(project, order, edited and source.good.summary, edited)
  core.raw.reportMemory()
  if not compiled then return nil end
  for race, numbers in pairs(compiled.shared) do
    compiled.shared[race] = descriptions.lookUp(numbers, compiled.descriptions)
  end
  return compiled
end

---@param source bt.Source
---@param compiled table
---@param scripts bt.Scripts
local function checkScripts(source, compiled, scripts)
  if source.options.scripts == false then return end
  local errors = compiled.errors
  for _, script in ipairs(source.isFolder and compiled.rootScripts or {}) do
    errors[#errors + 1] = scripts:check(script)
  end
  for _, script in ipairs(compiled.scripts) do
    if not (script.main and source.options.update) then errors[#errors + 1] = scripts:check(script) end
  end
end

---@param project userdata
---@param read bt.Read
local function supply(project, read)
  for path in function() return core.wanted(project) end do
    local bytes, reason, realPath = read(path)
    core.supply(project, path, bytes, reason or "", realPath)
  end
end

---Runs the scripts, and makes the programs.
---@param source bt.Source
---@param compiled table
---@param scripts bt.Scripts
---@return bt.Loaded? loaded
---@return string? problems
local function finish(source, compiled, scripts)
  local options = source.options
  checkScripts(source, compiled, scripts)
  for _, message in ipairs(source.isFolder and options.shared and races.clashes(compiled.shared) or {}) do
    table.insert(compiled.errors, source.path .. ": " .. message)
  end
  if #compiled.errors > 0 then return nil, table.concat(compiled.errors, "\n") end
  local loaded = { programs = {}, warnings = compiled.warnings, shared = compiled.shared, raceUpdates = {} }
  local events = descriptions.events(compiled.events, compiled.descriptions)
  for index, description in ipairs(compiled.programs) do
    description.events = events
    loaded.programs[index] = newProgram(descriptions.expand(description, compiled.descriptions), options, scripts)
  end
  return loaded
end

---@param source bt.Source
---@return bt.Loaded? loaded
---@return string? problems all of them
function loader.load(source)
  local project, options, seen = core.project(), source.options, {}
  source.seen = seen
  local function read(path)
    local bytes, problem = files.read(path, options.read)
    seen[path] = bytes or false
    return bytes, problem, bytes and files.realPath(path, options.read)
  end

  local file, problem = open(source, project)
  if problem then return nil, problem end
  supply(project, read)
  local compiled, wrongOption = compile(source, project, file)
  if not compiled then return nil, wrongOption end
  local scripts = Scripts.new(project, read, options.env or _G)
  local loaded, problems = finish(source, compiled, scripts)
  if not loaded then return nil, problems end
  if not source.isFolder then
    source.former = loaded.programs[1].name
    return loaded
  end
  loaded.raceUpdates = races.updates(compiled.shared, compiled.rootScripts, scripts)
  source.good = {
    summary = compiled.summary,
    seen = seen,
    listed = source.listed,
    scripts = scripts.files,
    raceUpdates = loaded.raceUpdates,
  }
  return loaded
end

---Loads only the trees of a folder that its edits reach.
---@param source bt.Source
---@param now bt.Seen
---@param listed string? the folder's files
---@return bt.Loaded? loaded nothing, and no problems, if it takes a whole load
---@return string? problems
function loader.loadPart(source, now, listed)
  local good, options = source.good, source.options
  if not (good and good.listed == listed and changes.offersTheSame(good.offered, options)) then return nil end
  local edited = changes.edited(good.seen, now)
  local project = edited and core.openPart(good.summary, edited)
  if not (edited and project) then return nil end
  local function read(path)
    local bytes = now[path] or nil
    return bytes, "no such file", bytes and files.realPath(path, options.read)
  end

  supply(project, read)
  local compiled = compile(source, project, nil, edited)
  if not compiled then return nil end
  source.seen, source.listed = now, listed
  local scripts = Scripts.new(project, read, options.env or _G)
  scripts:keep(good.scripts, edited)
  local loaded, problems = finish(source, compiled, scripts)
  if not loaded then return nil, problems end
  good.summary, good.seen, good.scripts = compiled.summary, now, scripts.files
  loaded.isPart, loaded.raceUpdates = true, good.raceUpdates
  return loaded
end

return loader
