-- The debugger's public functions. `lua/types/behavior_tree.lua` documents them.
local agents = require("behavior_tree.agent")
local catalog = require("behavior_tree.load.catalog")
local commands = require("behavior_tree.debugger.commands")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")
local hold = require("behavior_tree.debugger.hold")
local misuse = require("behavior_tree.misuse")
local ticks = require("behavior_tree.debugger.ticks")
local trees = require("behavior_tree.tree")

local debugger = {}

local isOpen, isConnected, hasNewTrees = false, false, false

---The file being written.
---@type string?
local recording

---@return table? filesystem LÖVE's
local function gameFiles()
  local love = rawget(_G, "love")
  return type(love) == "table" and love.filesystem or nil
end

---Tells the editor of the actions, sensors and functions that the game has passed to any load.
local function offer()
  local all, described = { version = 2, actions = {}, sensors = {}, functions = {} }, {}
  for tree in pairs(agents.trees) do
    local options = tree._program.options
    local offered = described[options] and {} or catalog.describe(options)
    described[options] = true
    for _, group in ipairs({ "actions", "sensors", "functions" }) do
      for name, description in pairs(offered[group] or {}) do
        all[group][name] = description
      end
    end
  end
  core.offer(desk, all)
end

ticks.onMail = function(mail)
  if hasNewTrees and isConnected then
    hasNewTrees = false
    -- The game's tables may have changed since they were loaded, and that must not fail a tick.
    pcall(offer)
  end
  if not mail then return end
  for _, command in ipairs(mail) do
    if isConnected then commands[command["do"]](command) end
  end
end

---@param program bt.Program
local function follow(program)
  hasNewTrees = true
  ticks.follow(program)
end

local function open()
  if isOpen then return end
  for tree in pairs(agents.trees) do
    ticks.follow(tree._program, core.countAgents(tree._program.compiled))
  end
  isOpen, trees.onInstall, trees.onSpawn = true, follow, ticks.welcome
  core.openDesk(desk)
end

local function closeIfIdle()
  if not isOpen or isConnected or recording then return end
  isOpen, trees.onInstall, trees.onSpawn = false, nil, nil
  ticks.stop()
  core.closeDesk(desk)
end

local function dropLink()
  if not isConnected then return end
  isConnected = false
  core.disconnect(desk)
  hold.forget()
  ticks.watch(nil)
  ticks.rearm()
end

---What the editor calls this game.
---@return string
local function gameName()
  local files, arguments = gameFiles(), rawget(_G, "arg")
  local name = files and files.getIdentity and files.getIdentity() or type(arguments) == "table" and arguments[0]
  return type(name) == "string" and name:match("[^/\\]+$") or "Game"
end

---@param options { port: integer? }?
function debugger.connect(options)
  local problem = misuse.options(options, { port = "number" }, "bt.connect()")
  local port = not problem and options and options.port or nil
  if port and not (port % 1 == 0 and port >= 1 and port <= 65535) then
    problem = misuse.expected("the option `port`", "the one that `behavior-tree edit` printed, from 1 to 65535", port)
  end
  if problem then error(problem, 2) end
  dropLink()
  open()
  isConnected, hasNewTrees = true, true
  core.connect(desk, port, gameName())
end

function debugger.disconnect()
  dropLink()
  closeIfIdle()
end

---@return boolean
function debugger.isHeld()
  if not isConnected then return false end
  ticks.checkMail()
  hold.endFrame()
  return hold.isHeld
end

---@return string? path
---@return string? problem
local function stopRecording()
  local path = recording
  if not path then return nil, "nothing is being recorded" end
  recording = nil
  ticks.introduce()
  local problem = core.stopRecording(desk)
  if problem then return nil, ("%s: the recording stopped early: %s"):format(path, problem) end
  return path
end

---In LÖVE a relative path is in the save directory, the one place where a shipped game can write.
---@param path string
---@return string
local function resolve(path)
  local files = gameFiles()
  if not files or path:find("^[/\\]") or path:find("^%a:") then return path end
  -- LÖVE makes that directory when it first writes to it.
  files.write(path, "")
  return files.getSaveDirectory() .. "/" .. path
end

---@param path string|false
---@return string? path
---@return string? problem
function debugger.record(path)
  if path ~= false and type(path) ~= "string" then
    error(misuse.expected("the argument of bt.record()", "a file's path, or false to stop", path), 2)
  end
  local result, problem = stopRecording()
  if path then
    path = resolve(path)
    open()
    problem = core.record(desk, path)
    recording = not problem and path or nil
    result, problem = recording, problem and ("%s: cannot be written: %s"):format(path, problem)
  end
  closeIfIdle()
  return result, problem
end

-- This finalizer is newer than the core's, so it runs while the agents can still be asked.
local closer = compat.onClose(function()
  stopRecording()
  debugger.disconnect()
end)
core.keepUntilClose(closer, "debugger")

return debugger
