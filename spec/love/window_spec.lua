local Game = require("spec.love.game")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")
local files = require("spec.support.files")

local function install(game)
  game:shell("mv main.lua played.lua")
  game:write("main.lua", files.read("spec/love/player.lua"))
end

-- Gives what the script printed.
local function play(game, script, expectedCode)
  game:write("script.lua", "local player = ...\n" .. script)
  local output, code = game:run()
  assert.equal(expectedCode or 0, code, output)
  return output
end

describe("the demo in a window", function()
  local function withDemo(body)
    Game.with({}, function(game)
      install(game)
      body(game)
    end, "examples/harvest")
  end

  it("shows its figures and the selected worker's tree, blackboard and reasons", function()
    withDemo(function(game)
      local screen = play(game, "player.wait(10) love.keypressed('a') love.keypressed('up') print(player.look())")
      assert.matches("MINERALS\n[1-9]%d+\nAGENTS\n136\nAI, MS/FRAME\n%d+%.%d+\nSPEED\n2×", screen)
      expect.contains(screen, "Worker 1", "MoveToRes", "IsGathering", "enemyDistance < fleeWithin is")
    end)
  end)

  it("shows the AI time before and after `think` is switched", function()
    withDemo(function(game)
      local script = "for _ = 1, 2 do player.wait(1) love.keypressed('t') print(player.look()) end"
      local seldom, always =
        "[%d.]+ ms, deciding 10 times a second[^\n]*\n", "[%d.]+ ms, deciding on every frame[^\n]*\n"
      local screens = play(game, script)
      assert.matches("NOW\n" .. seldom .. "BEFORE\n" .. always .. ".*NOW\n" .. always .. "BEFORE\n" .. seldom, screens)
    end)
  end)

  it("selects the unit under a click, in a window of another size", function()
    withDemo(function(game)
      local screen = play(
        game,
        [[local unit = require("game.world").new(32).units.Worker[9]
          love.resize(640, 360)
          love.mousepressed(unit.x / 2, unit.y / 2, 1)
          print(player.look())]]
      )
      expect.contains(screen, "Worker 9\n")
    end)
  end)

  it("draws a whole raid, whichever unit is selected", function()
    withDemo(function(game)
      local script =
        "player.wait(1) love.keypressed('r') for _ = 1, 12 do player.wait(1.5) love.keypressed('tab') print(player.look()) end"
      expect.contains(play(game, script), "Raid!", "Retreat", "Patrol")
    end)
  end)

  it("shows a broken file's message and plays on, until the file is mended", function()
    withDemo(function(game)
      local broken, mended = play(
        game,
        [[player.edit("trees/Harvest.xml", 'expression="IsNearRes"', 'expression="IsNeerRes"')
          player.wait(10)
          print(player.look(), "THEN")
          player.edit("trees/Harvest.xml", "IsNeerRes", "IsNearRes and true")
          player.wait(1)
          print(player.look())]]
      ):match("(.*)THEN(.*)")
      expect.contains(broken, "Not reloaded", "Harvest.xml:24:", "IsNeerRes")
      assert.matches("MINERALS\n[1-9]", broken)
      expect.contains(mended, "Trees reloaded", "IsNearRes and true")
      assert.is_nil(mended:find("Not reloaded"))
    end)
  end)

  it("loads a quick save after a restart", function()
    withDemo(function(game)
      local function state(screen) return { screen:match("MINERALS\n([1-9]%d+)"), screen:match("\nTREE\n.*") } end
      local saved = play(game, "player.wait(20) love.keypressed('f5') player.wait(1) print(player.look())")
      local loaded = play(game, "love.keypressed('f9') player.wait(1) print(player.look())")
      expect.contains(loaded, "Loaded")
      assert.same(state(saved), state(loaded))
    end)
  end)
end)

describe("the guide's LÖVE game", function()
  local PAGE = "docs/getting-started.md"
  local main = docs.example(PAGE, "In LÖVE", "lua")

  local function playGuide(source, script, expectedCode)
    local output
    Game.with({ ["main.lua"] = source, ["guard.xml"] = docs.example(PAGE, "A first tree", "xml") }, function(game)
      install(game)
      output = play(game, "love.mouse.getPosition = function() return 300, 100 end\n" .. script, expectedCode)
    end)
    return output
  end

  it("rests, then chases once its tree has been edited", function()
    local script = [[player.wait(1) print(player.look())
      player.edit("guard.xml", "150", "250") love.focus(true) player.wait(1) print(player.look())]]
    assert.matches("Rest.*distance < 150 is false.*Chase", playGuide(main, script))
  end)

  it("puts an action's error on LÖVE's error screen, with the action and its place in the tree", function()
    local source = main:gsub("Rest = {}", "Rest = function(unit) return unit.bed.x end")
    expect.contains(
      playGuide(source, "player.wait(1)", 1),
      "error screen",
      "played.lua:12:",
      "'bed'",
      "Rest",
      "guard.xml:8"
    )
  end)
end)
