-- What the editor can ask of the game. `src/debug/message.rs` has the list, and has checked their form.
local agents = require("behavior_tree.agent")
local compat = require("behavior_tree.compat")
local core = require("behavior_tree.core")
local desk = require("behavior_tree.debugger.desk")
local hold = require("behavior_tree.debugger.hold")
local layout = require("behavior_tree.layout")
local look = require("behavior_tree.debugger.look")
local storage = require("behavior_tree.storage")
local ticks = require("behavior_tree.debugger.ticks")
local variables = require("behavior_tree.variables")

local STATE, PROGRAM = layout.STATE, layout.PROGRAM

---@type table<string, fun(command: table)>
local commands = {}

function commands.pause() hold.wish("hold") end
function commands.step() hold.wish("step") end
function commands.resume() hold.wish("go") end
function commands.breakpoints() ticks.rearm() end

---Shows an agent now, as a held one has no next tick to wait for.
---@param agent bt.AgentState?
local function showIfHeld(agent)
  if agent and hold.isHeld and not agent[STATE] then look.at(agent) end
end

function commands.watch(command)
  local handle = command.agent and core.handleOf(command.agent)
  ticks.watch(handle)
  showIfHeld(ticks.find(handle))
end

---@param agent bt.AgentState?
---@param name string
---@param value any
---@return string? problem
local function set(agent, name, value)
  if not agent then return "the agent is gone, or is not being ticked" end
  for _, variable in ipairs(agent[PROGRAM].variables) do
    if variable.name == name and variable.home ~= "private" then
      if variable.type == "object" and value ~= nil then return "an object can only be set to nil from here" end
      if not variables.accepts(variable, value) then return variables.mismatch(variable, value) end
      rawset((storage.locate(agent, variable)), name, value)
      return showIfHeld(agent)
    end
  end
  return ("the agent has no variable `%s`"):format(name)
end

function commands.set(command)
  local problem = set(ticks.find(core.handleOf(command.agent)), command.name, command.value)
  if problem then core.tell(desk, problem, true) end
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
---@param files { name: string, fingerprint: string }[]
---@param unread table<string, string> loses the files that this load now has as they were saved
---@return string? problem
local function reloadOne(load, files, unread)
  local source, isConcerned = load.source, load.source.isFolder
  for _, file in ipairs(files) do
    isConcerned = isConcerned or #contents(source, file.name) > 0
  end
  if not isConcerned then return nil end
  local before, target = compat.copy(source), load.folder or load.trees[""]
  local ok, reloaded, problem = pcall(target.reload, target)
  for _, file in ipairs(files) do
    for _, bytes in ipairs(contents(source, file.name)) do
      if core.fingerprint(bytes) == file.fingerprint then unread[file.name] = nil end
    end
  end
  -- A game that calls `reloadIfChanged` still hears of the change, and can show or clear its own message.
  source.seen, source.listed = before.seen, before.listed
  if not ok then return type(reloaded) == "string" and reloaded or "the reload raised an error" end
  return problem
end

function commands.reload(command)
  local loads, unread, problems = {}, {}, {}
  for tree in pairs(agents.trees) do
    loads[tree._load] = true
  end
  for _, file in ipairs(command.files) do
    unread[file.name] = file.name
  end
  for load in pairs(loads) do
    local problem = reloadOne(load, command.files, unread)
    if problem and not problems[problem] then
      problems[#problems + 1], problems[problem] = problem, true
    end
  end
  if #problems > 0 then
    core.tell(desk, "The game kept its old trees.\n" .. table.concat(problems, "\n"), true)
  elseif next(unread) then
    local text = "The game did not read the saved %s. It does not use that file, or has its own copy elsewhere."
    core.tell(desk, text:format((next(unread))), true)
  else
    core.tell(desk, "The game has reloaded.", false)
  end
end

return commands
