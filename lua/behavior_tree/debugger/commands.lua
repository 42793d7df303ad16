-- What the editor can ask of the game. `src/debug/message.rs` has the list, and has checked their form.
local core = require("behavior_tree.core")
local hold = require("behavior_tree.debugger.hold")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local reloads = require("behavior_tree.debugger.reloads")
local roster = require("behavior_tree.debugger.roster")
local session = require("behavior_tree.debugger.session")
local snapshots = require("behavior_tree.debugger.snapshots")
local storage = require("behavior_tree.storage")
local ticks = require("behavior_tree.debugger.ticks")
local variables = require("behavior_tree.variables")

local PROGRAM = layout.PROGRAM

---@type table<string, fun(command: table)>
local commands = {}

function commands.pause() hold.defer("hold") end
function commands.step() hold.defer("step") end
function commands.resume() hold.defer("resume") end
function commands.breakpoints() ticks.updateBreakpoints() end
function commands.reload(command) reloads.afterSave(command.files) end

---Shows an agent without waiting for its next tick, which may be far off.
---@param agent bt.AgentState?
local function showNow(agent)
  if agent then members.endQuiet(agent) end
  if agent and not roster.isBusy(agent) then snapshots.take(agent, false, true) end
end

function commands.watch(command)
  local handles = {}
  for _, id in ipairs(command.agents) do
    local handle = core.handleOf(id)
    if handle then handles[handle] = true end
    showNow(roster.find(id))
  end
  ticks.watch(handles)
end

---@param agent bt.AgentState?
---@param name string
---@param value any
---@return string? problem
local function set(agent, name, value)
  if not agent then return "the agent is gone, or is not being ticked" end
  for _, variable in ipairs(agent[PROGRAM].variables) do
    if variable.name == name and (variable.home == "own" or variable.home == "shared") then
      if variable.type == "object" and value ~= nil then return "an object can only be set to nil from here" end
      if not variables.accepts(variable, value) then return variables.mismatch(variable, value) end
      rawset((storage.locate(agent, variable)), name, value)
      return showNow(agent)
    end
  end
  return ("the agent has no variable `%s`"):format(name)
end

function commands.set(command)
  local problem = set(roster.find(command.agent), command.name, command.value)
  if problem then core.notify(session, problem, true) end
end

return commands
