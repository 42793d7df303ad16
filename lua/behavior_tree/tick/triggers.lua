-- Takes and clears an agent's triggers as the traversal begins.
local LOCALS = require("behavior_tree.layout").LOCALS

local triggers = {}

---@class bt.Trigger
---@field name string
---@field index integer
---@field next bt.Trigger?

---It calls itself, as LuaJIT would not compile a loop here into the game's own.
---@param trigger bt.Trigger
---@param blackboard table
---@param locals table
local function take(trigger, blackboard, locals)
  locals[trigger.index], blackboard[trigger.name] = blackboard[trigger.name], false
  if trigger.next then return take(trigger.next, blackboard, locals) end
end

---The BEGIN of a program that has triggers.
---@type bt.Begin
function triggers.begin(handle, dt, blackboard, program, agent)
  take(program.trigger, blackboard, agent[LOCALS])
  return program.cross(handle, dt, blackboard, program, agent)
end

---For a tick that leaves them waiting: none counts as set in it.
---@param trigger bt.Trigger?
---@param locals table
function triggers.hide(trigger, locals)
  if not trigger then return end
  locals[trigger.index] = false
  return triggers.hide(trigger.next, locals)
end

---@param variables bt.Variable[]
---@return bt.Trigger? first
function triggers.list(variables)
  local first
  for _, variable in ipairs(variables) do
    if variable.type == "trigger" then first = { name = variable.name, index = variable.index, next = first } end
  end
  return first
end

return triggers
