-- The events that wait for one agent. An agent for which none waits has no inbox.
local layout = require("behavior_tree.layout")
local variables = require("behavior_tree.variables")

local LOCALS, PROGRAM = layout.LOCALS, layout.PROGRAM

local inbox = {}

---Of one name. More drop the oldest.
local MOST_WAITING = 64

---As for every other time. See `Time` in `src/tree/rule.rs`.
local TOLERANCE = 1e-9

---@class bt.Event
---@field name string
---@field keep number
---@field fields bt.Typed[]

---@class bt.WaitingEvent
---@field fields table<string, any> never changed, as a whole squad may share it
---@field age number? the seconds since it was first seen
---@field isExpired boolean? whether its time is up at the end of the latest tick

---The events of one name, oldest first. They are in two lists, so that a send in mid-tick cannot move those that an On is
---looking through.
---@class bt.Queue
---@field name string
---@field seen bt.WaitingEvent[]
---@field unseen bt.WaitingEvent[]

---@param list bt.WaitingEvent[]
---@param event bt.WaitingEvent
local function append(list, event)
  list[#list + 1] = event
  if #list > MOST_WAITING then table.remove(list, 1) end
end

---@param agent bt.AgentState
---@param name string
---@return bt.Queue
local function queueOf(agent, name)
  local queues = agent._inbox or {}
  if not queues[name] then
    local queue = { name = name, seen = {}, unseen = {} }
    queues[#queues + 1], queues[name] = queue, queue
  end
  agent._inbox = queues
  return queues[name]
end

---@param agent bt.AgentState
---@param name string
---@param fields table<string, any>
function inbox.add(agent, name, fields) append(queueOf(agent, name).unseen, { fields = fields }) end

---Tells the core how many events of a name an On may take, so that it need not ask while there are none.
---@param agent bt.AgentState
---@param name string
---@param count integer
local function showCount(agent, name, count)
  local variable = agent[PROGRAM].waiting[name]
  if variable then agent[LOCALS][variable] = count end
end

---@param queue bt.Queue
---@param keep number
---@param dt number
local function advance(queue, keep, dt)
  local seen, unseen, count = queue.seen, queue.unseen, 0
  for index = 1, #seen do
    local event = seen[index]
    seen[index] = nil
    if not event.isExpired then
      count, event.age = count + 1, event.age + dt
      seen[count] = event
    end
  end
  for index = 1, #unseen do
    unseen[index].age = 0
    append(seen, unseen[index])
    unseen[index] = nil
  end
  for index = 1, #seen do
    seen[index].isExpired = seen[index].age >= keep - TOLERANCE
  end
end

---As a tick begins: drops the events whose time was up, and shows those that were sent since.
---@param agent bt.AgentState one that has an inbox
---@param dt number
function inbox.advance(agent, dt)
  local queues, events = agent._inbox or {}, agent[PROGRAM].events
  for index = #queues, 1, -1 do
    local queue, name = queues[index], queues[index].name
    if events[name] then advance(queue, events[name].keep, dt) end
    showCount(agent, name, #queue.seen)
    if #queue.seen == 0 then
      queues[name] = nil
      table.remove(queues, index)
    end
  end
  if #queues == 0 then agent._inbox = false end
end

---The BEGIN of a program that has an On.
---@type bt.Begin
function inbox.begin(handle, dt, blackboard, program, agent)
  if agent._inbox then inbox.advance(agent, dt) end
  return program.afterEvents(handle, dt, blackboard, program, agent)
end

---@param agent bt.AgentState
---@param name string
---@param index integer
---@return table<string, any>? fields those of one of the events that can be taken
function inbox.peek(agent, name, index)
  local queue = agent._inbox and agent._inbox[name]
  return queue and queue.seen[index] and queue.seen[index].fields or nil
end

---@param agent bt.AgentState
---@param name string
---@param index integer one that `peek` has found
function inbox.remove(agent, name, index)
  local seen = agent._inbox[name].seen
  table.remove(seen, index)
  showCount(agent, name, #seen)
end

---@param agent bt.AgentState
function inbox.clear(agent)
  if not agent._inbox then return end
  for _, queue in ipairs(agent._inbox) do
    showCount(agent, queue.name, 0)
  end
  agent._inbox = false
end

---@class bt.SavedEvent
---@field name string
---@field age number? nil for one that no tick has seen
---@field fields table<string, any>

---@param agent bt.AgentState
---@return bt.SavedEvent[]? saved by name and then oldest first, or nil if none waits
function inbox.save(agent)
  local names, saved = {}, {}
  for index, queue in ipairs(agent._inbox or {}) do
    names[index] = queue.name
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local queue, waiting = agent._inbox[name], {}
    for _, list in ipairs({ queue.seen, queue.unseen }) do
      for _, event in ipairs(list) do
        if not event.isExpired then append(waiting, event) end
      end
    end
    for _, event in ipairs(waiting) do
      local fields = {}
      for field, value in next, event.fields do
        fields[field] = value
      end
      saved[#saved + 1] = { name = name, age = event.age, fields = fields }
    end
  end
  return saved[1] and saved
end

---@param saved any
---@return boolean
function inbox.isSave(saved)
  if type(saved) ~= "table" then return saved == nil end
  for _, event in next, saved do
    if type(event) ~= "table" or type(event.name) ~= "string" or type(event.fields) ~= "table" then return false end
    if event.age ~= nil and not (type(event.age) == "number" and event.age >= 0) then return false end
  end
  return true
end

---Gives an agent that has just been given its program a new inbox. The files may have been edited, so events that no On
---takes are dropped, and a field that is new or has another type gets its default.
---@param agent bt.AgentState
---@param saved bt.SavedEvent[]?
function inbox.restore(agent, saved)
  if agent._inbox then agent._inbox = false end
  for _, event in ipairs(saved or {}) do
    local declared, fields = agent[PROGRAM].events[event.name], {}
    if agent[PROGRAM].waiting[event.name] then
      for _, field in ipairs(declared.fields) do
        fields[field.name] = field.initial
        if variables.accepts(field, event.fields[field.name]) then fields[field.name] = event.fields[field.name] end
      end
      append(queueOf(agent, event.name)[event.age and "seen" or "unseen"], { fields = fields, age = event.age })
    end
  end
end

return inbox
