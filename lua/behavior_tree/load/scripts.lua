-- Finds and runs the `<Script>`s of one load. Each file runs once, in an environment of its own.
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local misuse = require("behavior_tree.misuse")

---@class bt.Script
---@field paths string[]
---@field entry string?
---@field main boolean
---@field span integer[]
---@field under integer[]? the candidates of chosen subtrees, of which one has to be named for it to run

---@alias bt.Read fun(path: string): bytes: string?, problem: string?, realPath: string?

---@class bt.ScriptFile
---@field globals table?
---@field problem string?

---@class bt.Scripts
---@field private project userdata
---@field private read bt.Read
---@field private env table
---@field files table<string, bt.ScriptFile> by path
local Scripts = {}
Scripts.__index = Scripts

---@param project userdata
---@param read bt.Read
---@param env table
---@return bt.Scripts
function Scripts.new(project, read, env)
  return setmetatable({ project = project, read = read, env = env, files = {} }, Scripts)
end

---Takes over the scripts of an earlier load, which then do not run again: trees that stay share their globals.
---@param earlier table<string, bt.ScriptFile>
---@param edited string[] paths to leave out
function Scripts:keep(earlier, edited)
  self.files = compat.copy(earlier)
  for _, path in ipairs(edited) do
    self.files[path] = nil
  end
end

---@param path string
---@param bytes string
---@param env table
---@return table? globals
---@return string? problem
local function run(path, bytes, env)
  if #bytes > core.maxFileBytes then
    return nil, ("the script `%s` is over the limit of %d MiB"):format(path, core.maxFileBytes / 2 ^ 20)
  end
  local text = core.withoutMark(bytes):gsub("^#", "--", 1)
  if text:byte(1) == 27 then return nil, ("the script `%s` is compiled bytecode; give its source text"):format(path) end
  local globals = setmetatable({}, { __index = env })
  local chunk, problem = compat.load(text, "@" .. path, globals)
  if not chunk then return nil, ("the script `%s` does not compile: %s"):format(path, problem) end
  local ok, raised = pcall(chunk)
  if not ok then return nil, ("the script `%s` raised an error as it loaded: %s"):format(path, tostring(raised)) end
  return globals
end

---@param script bt.Script
---@return table? globals
---@return string pathOrProblem
function Scripts:globals(script)
  local firstReason
  for _, path in ipairs(script.paths) do
    if not self.files[path] then
      local bytes, reason, realPath = self.read(path)
      firstReason = firstReason or reason
      local firstPath = bytes and core.firstScriptPath(self.project, path, bytes, realPath)
      if firstPath then
        self.files[path] = self.files[firstPath]
      elseif bytes then
        local globals, problem = run(path, bytes, self.env)
        self.files[path] = { globals = globals, problem = problem }
      end
    end
    local file = self.files[path]
    if file then return file.globals, file.problem or path end
  end
  return nil, ("the script cannot be read from `%s`: %s"):format(table.concat(script.paths, "` or `"), firstReason)
end

---@param script bt.Script
---@return string? problem with the line of the `<Script>` and a caret
function Scripts:check(script)
  local globals, problem = self:globals(script)
  if globals then
    local entry = script.entry
    if not entry or type(rawget(globals, entry)) == "function" then return nil end
    local hint = misuse.suggest(entry, globals)
    problem = ("the script `%s` defines no global function `%s`%s"):format(problem, entry, hint)
  end
  return (core.locate(self.project, script.span, problem))
end

---A function of a script that has passed its check, and the words that say where an error in it arose.
---@param script bt.Script
---@param name string
---@return function? entry
---@return string context
function Scripts:find(script, name)
  local entry = rawget(self:globals(script) or {}, name)
  local _, place = core.locate(self.project, script.span, "")
  return type(entry) == "function" and entry or nil, ("%s: in script function `%s`"):format(place, name)
end

return Scripts
