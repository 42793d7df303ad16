-- Entering a node, and evaluating its attributes into its cells. A bool is kept as 0 or 1.
local misuse = require("behavior_tree.misuse")
local values = require("exported.values")
local variables = require("behavior_tree.variables")

local attributes = {}

---A value for one cell. They form chains, as LuaJIT would not compile a loop here into the game's own.
---@class bt.Setting
---@field cell integer
---@field value number|boolean|bt.Evaluate
---@field name string?
---@field holds string?
---@field node integer? the one on which it is written
---@field next bt.Setting|false

---As `Holds::check` in `src/tree/kind.rs`.
---@type table<string, { wanted: string, fits: fun(number: number): boolean }>
local RANGES = {
  seconds = { wanted = "a number of seconds, 0 or more", fits = function(number) return number >= 0 end },
  count = {
    wanted = "a whole number, 0 or more",
    fits = function(number) return number >= 0 and variables.fits("int", number) end,
  },
  weight = {
    wanted = "a finite number, 0 or more",
    fits = function(number) return number >= 0 and number < math.huge end,
  },
  number = { wanted = "a number", fits = function(number) return number == number end },
}

---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param setting bt.Setting|false
local function evaluate(agent, s, b, setting)
  if not setting then return end
  local value = setting.value
  if setting.node then
    local range = RANGES[setting.holds]
    value = value(agent, s, b)
    if not range then
      value = value == true and 1.0 or value or 0.0
    elseif not range.fits(value) then
      values.fail(
        s,
        setting.node,
        ("`%s` must be %s, but came to %s"):format(setting.name, range.wanted, misuse.show(value))
      )
    end
  end
  s[setting.cell] = value
  return evaluate(agent, s, b, setting.next)
end
attributes.evaluate = evaluate

---Starts a node afresh.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@return integer|false interruptedAt the child that it was at, if it was interrupted the last time
function attributes.enter(agent, s, b, node)
  evaluate(agent, s, b, node.onEntry)
  local cell = node.cell
  local interruptedAt = s[cell.phase] == "interrupted" and s[cell.child]
  s[cell.phase], s[cell.child] = "running", false
  return interruptedAt
end

---Evaluates one of those that a rule asks for when it needs them.
---@param agent bt.AgentState
---@param s bt.State
---@param b table
---@param node bt.Node
---@param name string
---@return number
function attributes.request(agent, s, b, node, name)
  evaluate(agent, s, b, node.onRequest[name])
  return s[node.cell[name]]
end

return attributes
