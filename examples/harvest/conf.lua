---@param config table
function love.conf(config)
  config.identity = "behavior_tree_harvest"
  config.version = "11.4"
  config.window.title = "Harvest"
  config.window.width, config.window.height = 1280, 720
  config.window.minwidth, config.window.minheight = 640, 360
  config.window.resizable, config.window.highdpi, config.window.msaa = true, true, 4
  for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video" }) do
    config.modules[unused] = false
  end

  -- Verifying, or being told of a wrong option, needs no display.
  local flags = require("game.flags")(love.arg.parseGameArguments(arg))
  if not flags or flags.verify then
    config.window = false
    for _, visual in ipairs({ "window", "graphics", "keyboard", "mouse", "touch" }) do
      config.modules[visual] = false
    end
  end
end
