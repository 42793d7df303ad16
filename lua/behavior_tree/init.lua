-- The public module. `lua/types/behavior_tree.lua` documents it.
local blackboard = require("behavior_tree.blackboard")
local catalog = require("behavior_tree.load.catalog")
local compat = require("behavior_tree.compat")
local constants = require("behavior_tree.load.constants")
local core = require("behavior_tree.core")
local coroutines = require("behavior_tree.coroutine")
local crowds = require("behavior_tree.crowd.init")
local debugger = require("behavior_tree.debugger.init")
local loader = require("behavior_tree.load.loader")
local misuse = require("behavior_tree.misuse")
local shared = require("behavior_tree.persist.shared")
local send = require("behavior_tree.events.send")
local tick = require("behavior_tree.tick.init")
local trees = require("behavior_tree.tree")

local bt = {
  _VERSION = core.version,
  RUNNING = "running",
  SUCCESS = "success",
  FAILURE = "failure",
  INTERRUPTED = "interrupted",
  Blackboard = { new = blackboard.new, saveText = shared.saveText, restore = shared.restore },
  Crowd = crowds,
  tick = tick,
  coroutine = coroutines.action,
  wait = coroutines.wait,
  setCoroutineLibrary = coroutines.setLibrary,
  connect = debugger.connect,
  disconnect = debugger.disconnect,
  isHeld = debugger.isHeld,
  record = debugger.record,
}

-- Only the build that the specs use has the feature `test-hooks`.
if core.panicAt then
  bt._testing = { panicAt = core.panicAt, takeShortcuts = function(does) loader.takesShortcuts = does end }
end

local FOLDER_OPTIONS = {
  actions = "table",
  sensors = "table",
  functions = "table",
  constants = "table",
  update = "function",
  shared = "table",
  env = "table",
  scripts = "boolean",
  read = "function",
}
local TREE_OPTIONS = compat.copy(FOLDER_OPTIONS)
TREE_OPTIONS.name = "string"

---Raises at the line that called the function that calls this.
---@param call string
---@param first any
---@param options any
---@param known table<string, type>
local function checkCall(call, first, options, known)
  if type(first) ~= "string" then error(misuse.expected("the first argument of " .. call, "a string", first), 3) end
  local problem = misuse.options(options, known, call)
    or blackboard.checkOption(options)
    or constants.check(options and options.constants)
  if problem then error(problem, 3) end
end

---@param path string
---@param options bt.LoadOptions?
function bt.loadTree(path, options)
  checkCall("bt.loadTree()", path, options, TREE_OPTIONS)
  if path:find("^%s*<") then error("bt.loadTree() takes a path; use bt.loadTreeFromString() for XML", 2) end
  return trees.load({ path = path, options = options or {} })
end

---@param xml string
---@param options bt.LoadOptions?
function bt.loadTreeFromString(xml, options)
  checkCall("bt.loadTreeFromString()", xml, options, TREE_OPTIONS)
  return trees.load({ path = "string", text = xml, options = options or {} })
end

---@param path string
---@param options bt.LoadOptions?
function bt.loadFolder(path, options)
  checkCall("bt.loadFolder()", path, options, FOLDER_OPTIONS)
  return trees.load({ path = path, isFolder = true, options = options or {} })
end

---@param to bt.Agent|table
---@param name string
---@param fields table<string, any>?
function bt.send(to, name, fields)
  local problem = send.send(to, name, fields)
  if problem then error(problem, 2) end
end

---@param options bt.LoadOptions
---@return string json
function bt.catalog(options)
  checkCall("bt.catalog()", "", options, TREE_OPTIONS)
  local json, problem = catalog.json(options or {})
  return json or error(problem, 2)
end

return bt
