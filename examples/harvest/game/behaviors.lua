-- All that the trees may call on: the options for `bt.loadFolder` and `bt.catalog`.
local combat = require("game.combat")

local actions = {}
for _, group in ipairs({ require("game.harvest"), combat.actions }) do
  for name, action in pairs(group) do
    actions[name] = action
  end
end

return { actions = actions, sensors = combat.sensors, functions = combat.functions }
