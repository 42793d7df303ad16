-- Stands in for a game's main.lua (renamed played.lua) and plays it by script.lua, in a real window.
local player = { texts = "" }

-- Whatever a frame writes on the screen, in order.
for _, name in ipairs({ "print", "printf" }) do
  local original = love.graphics[name]
  love.graphics[name] = function(text, ...)
    player.texts = player.texts .. text .. (#text > 1 and "\n" or "")
    return original(text, ...)
  end
end

function player.wait(seconds)
  for _ = 1, seconds * 20 do
    love.update(1 / 20)
  end
end

function player.look()
  player.texts = ""
  love.draw()
  love.graphics.present()
  return player.texts
end

function player.edit(file, pattern, replacement)
  local text = love.filesystem.read(file):gsub(pattern, replacement)
  local output = assert(io.open(love.filesystem.getSource() .. "/" .. file, "wb"))
  output:write(text)
  output:close()
end

-- Runs LÖVE's own error screen for a frame, and prints what it says.
local showError = love.errhand
function love.errorhandler(message)
  player.texts = ""
  showError(message)()
  print("error screen: " .. player.texts)
  return function() return 1 end
end

function love.run()
  require("played")
  if love.load then love.load({}) end
  love.filesystem.load("script.lua")(player)
  return function() return 0 end
end
