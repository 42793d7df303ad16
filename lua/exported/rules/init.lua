-- A rule for every kind of node, by its name. Each makes the function that ticks one node.

---@alias bt.Tick fun(agent: bt.AgentState, s: bt.State, b: table): string
---@alias bt.Build fun(node: bt.Node, nodes: bt.Node[], ticks: bt.Tick[]): bt.Tick

---A node's cells are its attributes, its `memory` and its columns. Saves hold them, so they are those of the native rule.
---@class bt.Rule
---@field build bt.Build?
---@field memory string[]? the names of its own numbers
---@field columns integer? how many numbers it keeps for each child, its `weight` or `score` first
---@field clearsColumns boolean?
---@field isLasting boolean? whether its memory outlives its run, and is not cleared on entry
---@field isConcurrent boolean? whether several children may run at once
---@field isAction boolean?
---@field reconsiders boolean? whether it may give up a running child on what it evaluates
---@field variant (fun(node: bt.Node): bt.Rule|false)? another rule, for a node with some option
---@field prepare fun(node: bt.Node)? comes before its cells are laid out
---@field interrupted fun(s: bt.State, node: bt.Node)?

local guards = require("exported.rules.guards")

---@type table<string, bt.Rule>
local rules = {
  Action = require("exported.rules.action"),
  Cooldown = require("exported.rules.cooldown"),
  Condition = guards,
  Priority = guards,
}

for _, group in ipairs({
  require("exported.rules.calling"),
  require("exported.rules.composites"),
  require("exported.rules.decorators"),
  require("exported.rules.leaves"),
  (require("exported.rules.subtrees")),
}) do
  for kind, rule in pairs(group) do
    rules[kind] = rule
  end
end

return rules
