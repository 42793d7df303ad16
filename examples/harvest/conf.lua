---@param config table
function love.conf(config) ---@diagnostic disable-line: duplicate-set-field
  config.identity = "behavior_tree_harvest"
  config.version = "11.4"
  config.window = {
    title = "Harvest",
    width = 1280,
    height = 720,
    minwidth = 640,
    minheight = 360,
    resizable = true,
    highdpi = true,
    msaa = 4,
  }
  for _, unused in ipairs({ "joystick", "physics", "video" }) do
    config.modules[unused] = false
  end
  -- The demo is silent, but love.js 11.4.1 crashes without these.
  local isInBrowser = rawget(love, "_os") == "Web"
  config.modules.audio, config.modules.sound = isInBrowser, isInBrowser

  -- Verifying, or being told of a wrong option, needs no display.
  ---@diagnostic disable-next-line: undefined-field (LÖVE's annotations leave out love.arg)
  local flags = require("game.flags")(love.arg.parseGameArguments(arg))
  if (not flags or flags.verify) and not isInBrowser then
    config.window = false
    for _, visual in ipairs({ "window", "graphics", "keyboard", "mouse", "touch" }) do
      config.modules[visual] = false
    end
  end
end
