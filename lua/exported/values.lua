-- What compiled expressions call to read a variable or to reach the game, and how their results are stored.
local activity = require("behavior_tree.tick.activity")
local compat = require("behavior_tree.compat")
local errors = require("behavior_tree.tick.errors")
local layout = require("behavior_tree.layout")
local misuse = require("behavior_tree.misuse")
local slots = require("exported.slots")
local state = require("exported.state")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local CLOCK, TICK, AT = slots.CLOCK, slots.TICK, slots.AT
local FIRST_WAITING = slots.FIRST_WAITING
local STATE, HANDLE, OWNER = layout.STATE, layout.HANDLE, layout.OWNER
local BLACKBOARD, LOCALS, PROGRAM = layout.BLACKBOARD, layout.LOCALS, layout.PROGRAM
local ACTING, HALTED, TOLERANCE, accepts = activity.ACTING, activity.HALTED, state.TOLERANCE, variables.accepts

local values = {}

---@alias bt.Evaluate fun(agent: bt.AgentState, s: bt.State, b: table): any

---Ends the tick with an error about a node.
---@param s bt.State
---@param node integer
---@param message string
function values.fail(s, node, message)
  s[AT] = s.tree.nodes[node]
  errors.fail(message)
end
local fail = values.fail

---A variable's value, which has its type.
---@param agent bt.AgentState
---@param s bt.State
---@param node integer
---@param index integer
---@return any
function values.read(agent, s, node, index)
  local variable = agent[PROGRAM].variables[index]
  local value
  if variable.type == "trigger" then
    value = agent[LOCALS][index]
  else
    value = storage.read(agent, variable)
  end
  if not accepts(variable, value) then fail(s, node, variables.mismatch(variable, value)) end
  return value
end

---An expression tests the type of one of the agent's own floats by comparing it, as a call of `type` would cost more than
---all else in it. So the error for a wrong one is Lua's, and here it gets our words.
---@param agent bt.AgentState
---@return string? problem
function errors.findCause(agent)
  local s = agent[HANDLE]
  if agent[STATE] ~= ACTING or s[AT] then return nil end
  for _, node in ipairs(s.tree.nodes) do
    for _, index in ipairs(node.floats or {}) do
      local variable = agent[PROGRAM].variables[index]
      local value = rawget(agent[BLACKBOARD], variable.name)
      if not accepts(variable, value) then
        s[AT] = node
        return variables.mismatch(variable, value)
      end
    end
  end
end

---Calls a variable's sensor: at most once a tick, and not again until its interval has passed.
---@param agent bt.AgentState
---@param s bt.State
---@param node integer
---@param due integer the first of the sensor's cells
---@return true
function values.sense(agent, s, node, due)
  if s[CLOCK] < s[due] - TOLERANCE or s[due + 1] == s[TICK] then return true end
  local sensor = s.tree.sensors[(due + 1 - FIRST_WAITING) / 2]
  local variable = agent[PROGRAM].variables[sensor.variable]
  -- Before the first call, the time is minus the share by which `stagger` shortens the first interval.
  s[due], s[due + 1] = s[CLOCK] + sensor.interval * (1 + math.min(s[due], 0)), s[TICK]
  agent[STATE], s[AT] = variable.sensing, s.tree.nodes[node]
  local value = variable.sense(agent[OWNER], agent[BLACKBOARD])
  if agent[STATE] ~= variable.sensing then error(HALTED) end
  if not accepts(variable, value) then errors.fail(variables.mismatch(variable, value)) end
  rawset(agent[BLACKBOARD], variable.name, value)
  agent[STATE], s[AT] = ACTING, false
  return true
end

---Calls one of the game's functions.
---@param agent bt.AgentState
---@param s bt.State
---@param node integer
---@param index integer
---@param ... any
---@return any
function values.call(agent, s, node, index, ...)
  local call = agent[PROGRAM].functionCalls[index]
  agent[STATE], s[AT] = call, s.tree.nodes[node]
  local value = call.run(agent[OWNER], ...)
  if agent[STATE] ~= call then error(HALTED) end
  if not accepts(call, value) then errors.fail(variables.mismatch(call, value, "result of")) end
  agent[STATE], s[AT] = ACTING, false
  return value
end

---Expressions compute ints as floats. This makes one an int again.
---@param s bt.State
---@param node integer
---@param name string what it is for
---@param noun string?
---@param number number
---@return integer
function values.whole(s, node, name, noun, number)
  if not variables.fits("int", number) then
    local message = "%s`%s` must be an int: a whole number within ±2^53, but came to %s"
    fail(s, node, message:format(noun and "the " .. noun .. " " or "", name, misuse.show(number)))
  end
  return compat.toInteger(number)
end

---An expression, with what its value is for.
---@class bt.Given
---@field evaluate bt.Evaluate
---@field type bt.Type the expression's
---@field target bt.Typed
---@field noun string?
---@field variable integer? the one that is the target

---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@param given bt.Given
---@return any value as the target takes it
function values.give(agent, s, b, node, given)
  local value, target = given.evaluate(agent, s, b), given.target
  if (target.type == "object" and given.type or target.type) == "int" then
    return values.whole(s, node.id, target.name, given.noun, value)
  end
  if target.values and not accepts(target, value) then
    fail(s, node.id, variables.mismatch(target, value, given.noun))
  end
  return value
end

---Evaluates a node's `given`, in file order. Each goes to its variable, or else into `params`.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@param list bt.Given[]
---@param params table?
function values.store(agent, s, b, node, list, params)
  for _, given in ipairs(list) do
    local value = values.give(agent, s, b, node, given)
    if given.variable then
      local holder, key = storage.locate(agent, agent[PROGRAM].variables[given.variable])
      rawset(holder, key, value)
    elseif params then
      params[given.target.name] = value
    end
  end
end

return values
