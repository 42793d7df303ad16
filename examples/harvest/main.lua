-- The harvest in LÖVE. The game itself is in game/, which knows nothing of LÖVE.

---@param arguments string[]
function love.load(arguments)
  local flags, problem = require("game.flags")(arguments)
  if not flags then
    io.stderr:write(problem, "\n")
    return love.event.quit(2)
  end

  require("loader")
  if flags.verify then
    local agree, report = require("game.verify")("trees", flags.file)
    print(report)
    return love.event.quit(agree and 0 or 1)
  end

  local session = require("game.session").new("trees", love.timer.getTime)
  if flags.connect then session:connect(flags.port) end
  local screen = require("view.screen").new(session)
  for _, callback in ipairs({ "update", "draw", "resize", "keypressed", "mousepressed", "wheelmoved" }) do
    love[callback] = function(...) screen[callback](screen, ...) end
  end
end

-- With no window to show an error in, LÖVE would open one, or else exit as if all were well.
if not love.graphics then
  ---@param message any
  function love.errorhandler(message)
    io.stderr:write(tostring(message), "\n")
    return function() return 1 end
  end
end
