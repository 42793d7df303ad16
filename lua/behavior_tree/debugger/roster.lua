-- The agents that the debugger has met: their names, and the frame in which each last came for a tick.
--
-- The game does not tell us of its frames. One ends where it asks `bt.isHeld()`, or else where an agent comes for a
-- second tick. They are counted all the time, since a hold may be asked for in the middle of one.
local core = require("behavior_tree.core")
local layout = require("behavior_tree.layout")
local session = require("behavior_tree.debugger.session")

local STATE, HANDLE = layout.STATE, layout.HANDLE

local roster = {}

local WEAK = { __mode = "k" }

---@type table<bt.AgentState, integer>
local lastFrames = setmetatable({}, WEAK)
local frame = 1

---The agents whose names Rust has yet to be told. They cannot be collected while they are here.
---@type bt.AgentState[]
local unnamed = {}

---It makes no call into C, so that a crowd of new agents does not stop LuaJIT from compiling the game's loop.
---@param agent bt.AgentState
function roster.add(agent)
  lastFrames[agent] = 0
  if type(agent.name) == "string" then unnamed[#unnamed + 1] = agent end
end

---Notes that an agent has come for a tick. Nothing lists those that are older than the debugger, so they are met here.
---@param agent bt.AgentState
---@return boolean isNewFrame
function roster.arrive(agent)
  local last = lastFrames[agent]
  if not last then roster.add(agent) end
  local isNewFrame = last == frame
  if isNewFrame then frame = frame + 1 end
  lastFrames[agent] = frame
  return isNewFrame
end

---Whether an agent is in a tick, or destroyed.
---@param agent bt.AgentState
---@return boolean
function roster.isBusy(agent) return agent[STATE] ~= false end

function roster.endFrame() frame = frame + 1 end

---@param agent bt.AgentState? one to include, if it has not been met yet
function roster.sendNames(agent)
  if agent and not lastFrames[agent] then roster.add(agent) end
  if not unnamed[1] then return end
  local handles, names = {}, {}
  for index, named in ipairs(unnamed) do
    handles[index], names[index] = named[HANDLE], tostring(named.name)
  end
  core.nameAgents(session, handles, names)
  unnamed = {}
end

---@param id integer the number by which the editor knows it
---@return bt.AgentState? agent nil if it is gone, or has not been met yet
function roster.find(id)
  local handle = core.handleOf(id)
  for agent in pairs(lastFrames) do
    if agent[HANDLE] == handle then return agent end
  end
end

function roster.clear()
  lastFrames, unnamed = setmetatable({}, WEAK), {}
end

return roster
