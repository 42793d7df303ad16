-- The debugger's public functions. `lua/types/behavior_tree.lua` documents them.
local agents = require("behavior_tree.agent")
local catalog = require("behavior_tree.load.catalog")
local commands = require("behavior_tree.debugger.commands")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local hold = require("behavior_tree.debugger.hold")
local lifecycle = require("behavior_tree.tick.lifecycle")
local misuse = require("behavior_tree.misuse")
local reloads = require("behavior_tree.debugger.reloads")
local roster = require("behavior_tree.debugger.roster")
local session = require("behavior_tree.debugger.session")
local snapshots = require("behavior_tree.debugger.snapshots")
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
local function sendCatalog()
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
  core.setCatalog(session, all)
end

---@param program bt.Program
local function onInstall(program)
  hasNewTrees = true
  ticks.follow(program)
  reloads.accept(program.tree._load)
end

---@param agent bt.AgentState
---@param deferred bt.Deferred
---@param problems table
local function onStop(agent, deferred, problems)
  -- A destroyed agent can no longer be named.
  pcall(roster.sendNames, agent)
  pcall(snapshots.takeStop, agent, deferred, problems)
end

local function open()
  if isOpen then return end
  for tree in pairs(agents.trees) do
    ticks.follow(tree._program)
  end
  isOpen, trees.onInstall, trees.onSpawn, lifecycle.onStop = true, onInstall, roster.add, onStop
  core.openDebugger(session)
end

local function closeIfIdle()
  if not isOpen or isConnected or recording then return end
  isOpen, trees.onInstall, trees.onSpawn, lifecycle.onStop = false, nil, nil, nil
  ticks.stop()
  roster.clear()
  snapshots.clear()
  core.closeDebugger(session)
end

local function dropLink()
  if not isConnected then return end
  isConnected = false
  core.disconnect(session)
  hold.release()
  reloads.clear()
  ticks.watch({})
  ticks.clearBreakpoints()
end

---In a forked child, the link and the recording are the parent's. The child goes on without them.
local function closeIfForked()
  if not isOpen or core.isDebuggerOpen(session) then return end
  recording = nil
  dropLink()
  closeIfIdle()
end

---@return number seconds
local function poll()
  roster.sendNames()
  local now, isStillOpen, received = core.pollDebugger(session)
  if not isStillOpen then closeIfForked() end
  if hasNewTrees and isConnected then
    hasNewTrees = false
    -- The game's tables may have changed since they were loaded, and that must not fail a tick.
    pcall(sendCatalog)
  end
  for index = 1, received and #received or 0 do
    if isConnected then commands[received[index]["do"]](received[index]) end
  end
  reloads.retry(now)
  return now
end
ticks.pollWith(poll)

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
  closeIfForked()
  dropLink()
  open()
  isConnected, hasNewTrees = true, true
  core.connect(session, port, gameName())
end

function debugger.disconnect()
  dropLink()
  closeIfIdle()
end

---@return boolean
function debugger.isHeld()
  if not isConnected then return false end
  poll()
  roster.endFrame()
  hold.applyDeferred()
  return hold.isHeld
end

---@return string? path
---@return string? problem
local function stopRecording()
  closeIfForked()
  local path = recording
  if not path then return nil, "nothing is being recorded" end
  recording = nil
  roster.sendNames()
  local problem = core.stopRecording(session)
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
    problem = core.record(session, path)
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
