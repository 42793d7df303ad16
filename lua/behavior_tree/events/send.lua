-- Checks an event against its declaration, and delivers it to an agent or a squad.
local activity = require("behavior_tree.tick.activity")
local blackboard = require("behavior_tree.blackboard")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local members = require("behavior_tree.crowd.member")
local misuse = require("behavior_tree.misuse")
local next = require("behavior_tree.next")
local squad = require("behavior_tree.squad")
local variables = require("behavior_tree.variables")

local STATE, LOCALS, PROGRAM = layout.STATE, layout.LOCALS, layout.PROGRAM

local send = {}

local NO_FIELDS = {}

---An agent moves to a reloaded tree before it sees another event, so it is the newest declarations that count.
---@param agent bt.AgentState
---@return table<string, bt.Event>
local function eventsOf(agent) return agent[PROGRAM].tree._program.events end

---@param agent bt.AgentState
---@param name string
---@param fields table<string, any>
local function deliver(agent, name, fields)
  -- An event that no On of the tree takes need not wait.
  if agent[PROGRAM].tree._program.waiting[name] then inbox.add(agent, name, fields) end
end

---@param event bt.Event
---@param given table
---@return table<string, any>? fields a copy, with the defaults
---@return string? problem
local function complete(event, given)
  local fields = {}
  for _, field in ipairs(event.fields) do
    local value = rawget(given, field.name)
    if value == nil then value = field.initial end
    if not variables.accepts(field, value) then
      return nil, ("in the event `%s`, %s"):format(event.name, variables.mismatch(field, value, "field"))
    end
    fields[field.name] = value
  end
  for name in next, given do
    if fields[name] == nil then
      local known = {}
      for _, field in ipairs(event.fields) do
        known[field.name] = true
      end
      local hint = misuse.suggest(name, known)
      return nil,
        ("the event `%s` has no field `%s`%s"):format(
          event.name,
          tostring(name),
          hint ~= "" and hint or "; declare it with <Field>"
        )
    end
  end
  return fields
end

---@param agent bt.AgentState
---@param name string
---@param given table?
---@return string? problem
function send.toAgent(agent, name, given)
  local event = eventsOf(agent)[name]
  if not event then
    local hint = misuse.suggest(name, eventsOf(agent))
    local message = "the files of `%s` declare no event `%s`%s"
    return message:format(agent[PROGRAM].name, name, hint ~= "" and hint or "; declare it with <Event> under <Root>")
  end
  local fields, problem = complete(event, given or NO_FIELDS)
  if fields and agent[STATE] ~= activity.DESTROYED then
    deliver(agent, name, fields)
    members.wake(agent)
  end
  return problem
end

---Either every agent that declares the event gets it, or none does.
---@param board table
---@param name string
---@param given table?
---@param sender bt.AgentState? is left out
---@return string? problem
function send.toSquad(board, name, given, sender)
  local listeners, completed, recipients = squad.listeners(board), {}, {}
  for agent in next, listeners do
    local event = eventsOf(agent)[name]
    if agent[STATE] == activity.DESTROYED or not rawequal(agent[LOCALS][0], board) then
      listeners[agent] = nil
    elseif event and agent ~= sender then
      if not completed[event] then
        local fields, problem = complete(event, given or NO_FIELDS)
        if not fields then return problem end
        completed[event] = fields
      end
      recipients[agent] = completed[event]
    end
  end
  local sleepers = {}
  for agent, fields in next, recipients do
    deliver(agent, name, fields)
    if agent._member and agent._member.interval then
      sleepers[#sleepers + 1] = agent
    else
      members.wake(agent)
    end
  end
  -- Their crowds tick them in the order in which they wake, which has to be the same in every run of a game.
  table.sort(sleepers, function(a, b) return listeners[a] < listeners[b] end)
  for _, agent in ipairs(sleepers) do
    members.wake(agent)
  end
end

---@param to any
---@param name any
---@param fields any
---@return string? problem
function send.send(to, name, fields)
  local isAgent = layout.isAgent(to)
  if not (isAgent or blackboard.schemaOf(to)) then
    return misuse.expected("what an event is sent to", "an agent, or a shared blackboard such as tree.shared", to)
  end
  if type(name) ~= "string" then return misuse.expected("the event's name", "a string", name) end
  if fields ~= nil and type(fields) ~= "table" then return misuse.expected("the event's fields", "a table", fields) end
  return (isAgent and send.toAgent or send.toSquad)(to, name, fields)
end

return send
