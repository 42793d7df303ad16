-- What only Lua knows of an agent's decisions: strings that its tree does not spell, and events. `src/explain` words it.
-- It calls no sensor and no metamethod.
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")

local LOCALS, PROGRAM = layout.LOCALS, layout.PROGRAM

local explain = {}

---Any value as a designer is shown it. An object goes by its `name` field, if it has one.
---@param value any
---@return string|number
function explain.describe(value)
  local kind = type(value)
  if kind == "number" then return value end
  if kind == "string" then return "'" .. value .. "'" end
  if kind == "nil" or kind == "boolean" then return tostring(value) end
  local name = kind == "table" and rawget(value, "name")
  return type(name) == "string" and name or "a " .. kind
end

---The variables of a program whose values `explain.texts` gives: its strings, and the fields of the events that it takes.
---@param program bt.Program
---@return table<integer, bt.Type>
function explain.textVariables(program)
  local types = {}
  for index, initial in pairs(program.locals or {}) do
    if type(initial) == "string" then types[index] = "string" end
  end
  for _, caller in pairs(program.callers) do
    for _, index in pairs(caller.fields or {}) do
      types[index] = program.variables[index].type
    end
  end
  return types
end

---By variable: the string that it last gave an expression, or a description of a taken event's field.
---@param agent bt.AgentState
---@return table<integer, string|number>
function explain.texts(agent)
  local texts = {}
  for index, kind in pairs(explain.textVariables(agent[PROGRAM])) do
    local value = agent[LOCALS][index]
    texts[index] = kind == "string" and type(value) == "string" and value or explain.describe(value)
  end
  return texts
end

---The events that the next tick could take, by name.
---@param agent bt.AgentState
---@return { name: string, count: integer, fields: string[], values: (string|number)[] }[]?
function explain.waiting(agent)
  local saved, all = agent._inbox and inbox.save(agent), {}
  if not saved then return nil end
  local count = 0
  for index, event in ipairs(saved) do
    count = count + 1
    if not saved[index + 1] or saved[index + 1].name ~= event.name then
      local declared, fields, values = agent[PROGRAM].events[event.name], {}, {}
      for at, field in ipairs(declared and declared.fields or {}) do
        fields[at], values[at] = field.name, explain.describe(event.fields[field.name])
      end
      all[#all + 1], count = { name = event.name, count = count, fields = fields, values = values }, 0
    end
  end
  return all
end

return explain
