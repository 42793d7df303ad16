-- Runs the exported scripts of one load. Each runs once, in an environment of its own.
local compat = require("behavior_tree.compat")
local contents = require("exported.contents")
local misuse = require("behavior_tree.misuse")

---@class bt.ExportedScript: bt.Script
---@field chunk integer its place among the export's scripts
---@field path string
---@field place string `file:line` of the `<Script>`

---@class bt.ExportedScripts
---@field private env table
---@field private files bt.ScriptFile[] by chunk
local Scripts = {}
Scripts.__index = Scripts

---@param env table
---@return bt.ExportedScripts
function Scripts.new(env) return setmetatable({ env = env, files = {} }, Scripts) end

---@param script bt.ExportedScript
---@return string? problem
function Scripts:check(script)
  local file = self.files[script.chunk]
  if not file then
    local globals = setmetatable({}, { __index = self.env })
    local chunk = contents.scripts[script.chunk](globals)
    local ok, raised = pcall(compat.setfenv and compat.setfenv(chunk, globals) or chunk)
    file = { globals = globals, problem = not ok and "raised an error as it loaded: " .. tostring(raised) or nil }
    self.files[script.chunk] = file
  end
  local entry, problem = script.entry, file.problem
  if not problem and entry and type(rawget(file.globals, entry)) ~= "function" then
    problem = ("defines no global function `%s`%s"):format(entry, misuse.suggest(entry, file.globals))
  end
  return problem and ("the script `%s` %s"):format(script.path, problem)
end

---A function of a script that has passed its check, and the words that say where an error in it arose.
---@param script bt.ExportedScript
---@param name string
---@return function? entry
---@return string context
function Scripts:find(script, name)
  local entry = rawget(self.files[script.chunk].globals, name)
  return type(entry) == "function" and entry or nil,
    ("%s: in script function `%s` of `%s`"):format(script.place, name, script.path)
end

return Scripts
