-- A game from `behavior-tree new`, with nothing of the checkout in reach.
local Game = require("spec.love.game")
local expect = require("spec.support.expect")
local export = require("spec.support.export")

-- After a few frames it prints what the guard does. Then it has the tree edited and exported, and goes on.
local PLAYER = [[
local frames, update, print = 0, love.update, love.graphics.print
function love.graphics.print(text, ...)
  if frames == 3 then io.write(text, "\n") end
  return print(text, ...)
end
function love.mouse.getPosition() return 0, 0 end
function love.update()
  frames = frames + 1
  update(0.2)
  if frames == 4 and not love.filesystem.read("trees/Guard.xml"):find('"Rest"') then love.event.quit() end
  if frames == 4 then os.execute("cd ../source && " .. os.getenv("EDIT")) end
end
]]

it("a new game runs at once from its export, and takes up a changed tree", function()
  Game.with({}, function(game)
    game:shell("rm *\n" .. export.program .. " new .")
    local catalog = game:read("trees/catalog.json")
    game:write("main.lua", game:read("main.lua") .. PLAYER .. Game.EXIT_ON_ERROR)
    game:write(
      "edit",
      ("sed -i s/Rest/Chase/ trees/Guard.xml; %s export trees --out behavior_tree_export.lua"):format(export.program)
    )
    local printed, code = game:run("env EDIT='sh edit' love ../source")
    expect.contains(printed, "Running Rest", "Running Chase")
    assert.same({ 0, catalog }, { code, game:read("trees/catalog.json") })
  end)
end)
