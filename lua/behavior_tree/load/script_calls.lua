-- The scripts that each tick of a program begins with, as a chain.
local layout = require("behavior_tree.layout")
local storage = require("behavior_tree.storage")

---A script's entry function, which is also the activity of an agent that is in it.
---@class bt.ScriptCall: bt.Activity
---@field call function
---@field isWanted (fun(agent: bt.AgentState): boolean)? for the script of a subtree that a variable chooses
---@field next bt.ScriptCall|false

---One of the templates that a SubTree chooses among.
---@class bt.Candidate
---@field variable integer
---@field name string
---@field above integer? the node of the candidate that it stands in

---@param agent bt.AgentState
---@param node integer?
---@return boolean
local function isChosen(agent, node)
  if not node then return true end
  local program = agent[layout.PROGRAM]
  local candidate = program.candidates[node]
  return storage.read(agent, program.variables[candidate.variable]) == candidate.name
    and isChosen(agent, candidate.above)
end

---@param nodes integer[]
---@return fun(agent: bt.AgentState): boolean
local function anyIsChosen(nodes)
  return function(agent)
    for index = 1, #nodes do
      if isChosen(agent, nodes[index]) then return true end
    end
    return false
  end
end

local function doNothing() end

---@param program bt.Program
---@param scripts bt.Scripts
---@return bt.ScriptCall|false
return function(program, scripts)
  local update = program.options.update
  ---@type bt.ScriptCall|false
  local first = false
  for index = #program.scripts, 1, -1 do
    local script = program.scripts[index]
    if not (script.main and update) then
      local call, context = scripts:find(script, script.entry)
      ---@cast call -nil
      first = { call = call, context = context, next = first, isWanted = script.under and anyIsChosen(script.under) }
    end
  end
  if update then
    local context = ("in the `update` function of `%s`"):format(program.name)
    return { call = update, context = context, next = first }
  end
  -- The step calls the first script without asking whether it is wanted.
  return first and first.isWanted and { call = doNothing, next = first } or first
end
