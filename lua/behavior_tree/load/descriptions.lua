-- Turns the numbers that `src/binding/api/descriptions.rs` gives into the tables of a program. Tables that would be equal
-- are one table, since subtrees and shared blackboards repeat them up to a million times in a load.
local descriptions = {}

---@param numbers integer[]
---@param list table[] the load's descriptions
---@return table[]
function descriptions.lookUp(numbers, list)
  local found = {}
  for index, number in ipairs(numbers) do
    found[index] = list[number]
  end
  return found
end

---@param numbers integer[]?
---@param list table[]
---@return table<string, bt.Event>
function descriptions.events(numbers, list)
  local events = {}
  for _, event in ipairs(descriptions.lookUp(numbers or {}, list)) do
    events[event.name] = event
  end
  return events
end

---@param flat integer[] three numbers for each store
---@param list table[]
---@return bt.Store[]
local function stores(flat, list)
  local found = {}
  for at = 1, #flat, 3 do
    local store, variable, from = list[flat[at]], flat[at + 1], flat[at + 2]
    if variable ~= (store.variable or 0) or from ~= (store.from or 0) then
      local copy = { type = store.type, variable = variable > 0 and variable or nil }
      if store.parameter then copy.parameter = store.parameter end
      if store.constant then copy.constant = store.constant end
      if store.checked then copy.checked = store.checked end
      if from > 0 then copy.from = from end
      store = copy
    end
    found[#found + 1] = store
  end
  return found
end

---A program notes its behavior on each action, so two programs share none.
---@param flat integer[] two numbers for each action
---@param list table[]
---@return table<integer, table> by node
local function actions(flat, list)
  local found, copies = {}, {}
  for at = 1, #flat, 2 do
    local action = list[flat[at + 1]]
    copies[action] = copies[action]
      or { behavior = action.behavior, constants = action.constants, given = action.given }
    found[flat[at]] = copies[action]
  end
  return found
end

---A program notes on a variable where and how it uses it. All programs share those that they only carry along.
---@param program table
---@param list table[]
---@return bt.Variable[]
local function variables(program, list)
  local found, used = descriptions.lookUp(program.variables, list), {}
  for _, index in ipairs(program.inputs) do
    used[index] = true
  end
  for _, store in ipairs(program.stores) do
    used[store.from or 0] = true
  end
  for _, index in ipairs(program.written) do
    used[index] = true
  end
  for index, it in ipairs(found) do
    if used[index] or it.home == "private" or it.home == "temporary" or it.type == "trigger" or it.sensor then
      found[index] = { name = it.name, type = it.type, initial = it.initial, home = it.home, declared = it.declared }
      if it.values then found[index].values = it.values end
      if it.sensor then found[index].sensor = it.sensor end
    end
  end
  return found
end

---@param program table whose lists of numbers are replaced
---@param list table[] the load's descriptions
---@return bt.Program
function descriptions.expand(program, list)
  program.stores, program.actions = stores(program.stores, list), actions(program.actions, list)
  program.variables = variables(program, list)
  return program
end

return descriptions
