-- Stands in for reading and compiling files: it finds the trees that were exported from a path, and joins them to the game.
local Scripts = require("exported.load.scripts")
local builtIn = require("exported.numbers.built_in")
local compat = require("behavior_tree.compat")
local contents = require("exported.contents")
local game = require("exported.load.game")
local layout = require("behavior_tree.layout")
local misuse = require("behavior_tree.misuse")
local newProgram = require("behavior_tree.load.program")
local prepareTree = require("exported.load.tree")
local races = require("behavior_tree.load.races")
local values = require("exported.values")

local loader = {}

---What a native load of one file or folder would give. `src/export/loads.rs` writes it.
---@class bt.ExportedLoad
---@field problem string?
---@field trees { name: string, program: integer }[] a file's first is the one that it begins with
---@field warnings string[]
---@field events bt.Event[]
---@field shared table<string, bt.Variable[]>
---@field constants table<string, true>
---@field rootScripts bt.ExportedScript[]

---What compiled code can call. `HELPERS` in `src/export/program.rs` names the same.
local helpers = compat.copy(builtIn)
helpers.read, helpers.sense, helpers.call, helpers.whole = values.read, values.sense, values.call, values.whole
helpers.LOCALS = layout.LOCALS

---A table that is too large for one function comes in pages.
---@param pages (fun(): table)[]
---@return table
function helpers.merge(pages)
  local merged = {}
  for _, page in ipairs(pages) do
    for key, value in pairs(page()) do
      merged[key] = value
    end
  end
  return merged
end

---As `src/tree/load/paths.rs` does.
---@param path string
---@return string
local function normalize(path)
  local parts = {}
  for part in path:gmatch("[^/\\]+") do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return path:match("^[/\\]?[/\\]?"):gsub("\\", "/") .. table.concat(parts, "/")
end

---@param source bt.Source
---@param exported table
---@return bt.ExportedLoad? load with only the trees that are wanted
---@return string? problem
local function find(source, exported)
  if source.text then return nil, "an exported file cannot read XML; export that tree, and use bt.loadTree()" end
  if source.good then return nil, "an exported file cannot reload; export the trees again, and restart the game" end
  local path, known = normalize(source.path), source.isFolder and exported.folders or exported.files
  if not known[path] then
    local hint, noun = misuse.suggest(path, known), source.isFolder and "folder" or "file"
    local advice = hint ~= "" and hint or "; give its path as it was given to `behavior-tree export`"
    return nil, ("%s: the export has no such %s%s"):format(source.path, noun, advice)
  end
  local load, name, byName = known[path](), source.options.name, {}
  if load.problem or source.isFolder then return not load.problem and load or nil, load.problem end
  for _, tree in ipairs(load.trees) do
    byName[tree.name] = tree
  end
  load.trees = { not name and load.trees[1] or byName[name] }
  -- Only a folder runs these, but `scripts = false` refuses them anywhere.
  if source.options.scripts ~= false then load.rootScripts = {} end
  if load.trees[1] then return load end
  return nil, ("%s: there is no template `%s`%s"):format(path, tostring(name), misuse.suggest(name, byName))
end

---@param load bt.ExportedLoad
---@param programs bt.Program[]
---@param given table? the option
---@param report fun(message: string)
local function setConstants(load, programs, given, report)
  for name in pairs(given or {}) do
    if not load.constants[name] then
      local message = "the option `constants` has `%s`, but there is no such constant%s"
      report(message:format(name, misuse.suggest(name, load.constants)))
    end
  end
  for _, list in pairs(load.shared) do
    game.setConstants(list, given, report)
  end
  for _, program in ipairs(programs) do
    local tree = program.compiled --[[@as bt.ExportedTree]]
    game.setConstants(program.variables, given, report)
    for index, variable in ipairs(program.variables) do
      local value = variable.initial
      if variable.home == "constant" then tree.constants[index] = type(value) == "number" and value * 1.0 or value end
    end
  end
end

---@param list bt.ExportedScript[]
---@param scripts bt.ExportedScripts
---@param options bt.LoadOptions
---@param report bt.Report
local function runScripts(list, scripts, options, report)
  for _, script in ipairs(list) do
    local problem = options.scripts == false and "scripts are not allowed here; remove this <Script>"
      or not (script.main and options.update) and scripts:check(script)
    if problem then report(script.place, problem) end
  end
end

---@param description bt.Program
---@param events bt.Event[]
---@param kinds bt.Kinds
---@param options bt.LoadOptions
---@param scripts bt.ExportedScripts
---@return bt.Program
local function finish(description, events, kinds, options, scripts)
  local tree = description.compiled --[[@as bt.ExportedTree]]
  description.events, tree.variables = {}, description.variables
  for _, event in ipairs(events) do
    description.events[event.name] = event
  end
  prepareTree(tree, kinds)
  local program = newProgram(description, options, scripts --[[@as bt.Scripts]])
  program.root = tree.root
  if program[layout.BEGIN] == program.cross then program[layout.BEGIN] = false end
  return program
end

---@param source bt.Source
---@return bt.Loaded? loaded
---@return string? problems all of them
function loader.load(source)
  local exported, options = contents.trees(helpers), source.options
  local load, unfound = find(source, exported)
  if not load then return nil, unfound end
  local problems, programs, scripts = {}, {}, Scripts.new(options.env or compat.globals)
  local function report(place, message)
    local problem = place .. ": " .. message
    if not problems[problem] then
      problems[#problems + 1], problems[problem] = problem, true
    end
  end

  runScripts(load.rootScripts, scripts, options, report)
  for index, tree in ipairs(load.trees) do
    programs[index] = exported.programs[tree.program]()
    game.join(programs[index], options, report)
    runScripts(programs[index].scripts, scripts, options, report)
  end
  setConstants(load, programs, options.constants, function(message) report(source.path, message) end)
  for _, message in ipairs(source.isFolder and options.shared and races.clashes(load.shared) or {}) do
    report(source.path, message)
  end
  if problems[1] then return nil, table.concat(problems, "\n") end

  for index, description in ipairs(programs) do
    programs[index] = finish(description, load.events, exported.kinds, options, scripts)
  end
  source.good = {} --[[@as any]]
  local raceUpdates = races.updates(load.shared, load.rootScripts, scripts --[[@as bt.Scripts]])
  return { programs = programs, warnings = load.warnings, shared = load.shared, raceUpdates = raceUpdates }
end

return loader
