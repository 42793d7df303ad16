-- What a node's rule may ask of Lua, since only Lua holds events and lists. `Call` in `src/tree/rule.rs` describes each.
local core = require("behavior_tree.core")
local errors = require("behavior_tree.tick.errors")
local inbox = require("behavior_tree.events.inbox")
local layout = require("behavior_tree.layout")
local misuse = require("behavior_tree.misuse")
local next = require("behavior_tree.next")
local send = require("behavior_tree.events.send")
local storage = require("behavior_tree.storage")
local variables = require("behavior_tree.variables")

local LOCALS, codes = layout.LOCALS, core.codes

---What a node that makes calls names. Variables go by their index.
---@class bt.Caller
---@field event string
---@field fields table<string, integer> an On's variable for each field
---@field constants table<string, any>? a Send's fields that are not evaluated
---@field toSquad boolean
---@field list integer
---@field item integer

---By request. Each gives whether it succeeded. `index` counts from 1.
---@type table<integer, fun(agent: bt.AgentState, program: bt.Program, node: bt.Caller, index: integer, params: table?): boolean>
local calls = {}

---@param agent bt.AgentState
---@param node bt.Caller
---@param fields table<string, any>
local function showFields(agent, node, fields)
  for name, variable in next, node.fields do
    agent[LOCALS][variable] = fields[name]
  end
end

calls[codes.SHOW_EVENT] = function(agent, _, node, index)
  if index == 1 then
    local taken = {}
    for name, variable in next, node.fields do
      taken[name] = agent[LOCALS][variable]
    end
    agent._takenFields = taken
  end
  local fields = inbox.peek(agent, node.event, index)
  showFields(agent, node, fields or agent._takenFields or {})
  if not fields then agent._takenFields = nil end
  return fields ~= nil
end

calls[codes.TAKE_EVENT] = function(agent, _, node, index)
  local fields = inbox.peek(agent, node.event, index)
  agent._takenFields = nil
  if not fields then return false end
  showFields(agent, node, fields)
  inbox.remove(agent, node.event, index)
  return true
end

calls[codes.SEND] = function(agent, _, node, _, params)
  local fields = params or node.constants
  for name, value in next, params and node.constants or {} do
    fields[name] = value
  end
  local problem
  if node.toSquad then
    problem = send.toSquad(agent[LOCALS][0], node.event, fields, agent)
  else
    problem = send.toAgent(agent, node.event, fields)
  end
  if problem then errors.fail(problem) end
  return true
end

---@param agent bt.AgentState
---@param node bt.Caller
---@param index integer
---@return any
local function itemAt(agent, node, index)
  local list = agent[LOCALS][node.list]
  if list == nil then return nil end
  if type(list) ~= "table" and type(list) ~= "userdata" then
    errors.fail(misuse.expected("`in`", "a list or nil", list))
  end
  return list[index]
end

calls[codes.HAS_ITEM] = function(agent, _, node, index) return itemAt(agent, node, index) ~= nil end

calls[codes.PUT_ITEM] = function(agent, program, node, index)
  local item, variable = itemAt(agent, node, index), program.variables[node.item]
  if item == nil then return false end
  if not variables.accepts(variable, item) then
    errors.fail(("at item %d of the list, %s"):format(index, variables.mismatch(variable, item)))
  end
  local holder, key = storage.locate(agent, variable)
  rawset(holder, key, item)
  return true
end

return calls
