---@param config table
function love.conf(config) ---@diagnostic disable-line: duplicate-set-field
  config.window.title = "Guard"
  config.window.width, config.window.height = 800, 600
end
