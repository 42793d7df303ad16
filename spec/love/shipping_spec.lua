local Game = require("spec.love.game")
local docs = require("spec.support.docs")
local expect = require("spec.support.expect")

local PAGE = "docs/shipping.md"
local PACK = docs.example(PAGE, "Pack the game", "sh")
local QUIT = "love.event.quit()\n"

local function withDemo(body) Game.with({}, body, "examples/harvest") end

local function withProgram(main, body, thinker)
  Game.with({
    ["conf.lua"] = Game.NO_WINDOW,
    ["main.lua"] = main,
    ["thinker.lua"] = thinker,
    ["guard.xml"] = docs.example("docs/getting-started.md", "A first tree", "xml"),
  }, body)
end

describe("the demo verifies itself with no display", function()
  local function assertVerifies(game, command)
    local output, code = game:run("env -u DISPLAY " .. command .. " --verify")
    expect.contains(output, "OK:", "10000 frames")
    assert.equal(0, code)
  end

  it("as a folder", function()
    withDemo(function(game) assertVerifies(game, "love ../source") end)
  end)

  it("as a .love and fused, with the library inside", function()
    withDemo(function(game)
      game:shell(PACK .. "rm -r ../source")
      assertVerifies(game, "love ../game.love")
      assertVerifies(game, "../game")
    end)
  end)

  it("fused, with the library beside the program", function()
    withDemo(function(game)
      game:shell("mv behavior_tree.so ..\n" .. PACK .. "rm -r ../source")
      assertVerifies(game, "../game")
    end)
  end)

  it("and fails when the tree in the archive was changed", function()
    withDemo(function(game)
      game:write("trees/Harvest.xml", (game:read("trees/Harvest.xml"):gsub(">= 3%.0", ">= 4")))
      game:shell(PACK)
      local output, code = game:run("env -u DISPLAY love ../game.love --verify")
      expect.contains(output, "FAILED: on frame")
      assert.equal(1, code)
    end)
  end)

  it("and fails when there is no library, saying where it looked", function()
    withDemo(function(game)
      game:shell("rm behavior_tree.so")
      local output, code = game:run("env -u DISPLAY love ../source --verify")
      expect.contains(output, "could not be loaded", "./behavior_tree.so", "beside main.lua")
      assert.equal(1, code)
    end)
  end)
end)

describe("the loader", function()
  local main = docs.example(PAGE, "The loader", "lua") .. "assert(bt == require('behavior_tree'))\n" .. QUIT
  local EXPORT = "return { isExported = true, _VERSION = '0.0.0' }"

  it("takes the library before the export, and the export when no library loads, saying why", function()
    withProgram(main, function(game)
      game:write("behavior_tree_export.lua", EXPORT)
      assert.matches("^native", (game:run()))
      game:shell("echo 'not a library' > behavior_tree.so")
      assert.matches("^exported.*is there but did not load", (game:run()))
      game:shell("rm behavior_tree.so\n" .. PACK)
      assert.matches("^exported.*neither among the game's files", (game:run("love ../game.love")))
    end)
  end)

  it("finds a library that only `require` can, as it does one in an APK", function()
    withProgram('love.filesystem.setCRequirePath("lib/??")\n' .. main, function(game)
      game:write("behavior_tree_export.lua", EXPORT)
      game:shell("mkdir lib && mv behavior_tree.so lib")
      assert.matches("^native", (game:run()))
    end)
  end)

  it("reports a library that `require` finds and cannot open, and leaves no marker in its place", function()
    local failing = 'package.preload.behavior_tree = function() error("no memory", 0) end\n'
    withProgram(
      failing .. 'print(pcall(require, "loader"))\nprint(package.loaded.behavior_tree)\n' .. QUIT,
      function(game)
        game:shell("rm behavior_tree.so")
        assert.matches("^false.*\nno memory\n.*\nnil\n$", (game:run()))
      end
    )
  end)

  it("hashes in the form that LÖVE 12 wants", function()
    local twelve = [[
      local hash = love.data.hash
      function love.getVersion() return 12, 0, 0 end
      function love.data.hash(container, ...) return assert(container == "string") and hash(...) end
    ]]
    withProgram(twelve .. main, function(game)
      game:shell(PACK)
      assert.matches("^native", (game:run("love ../game.love")))
    end)
  end)

  it("gives the system's reason for a library that does not load, then takes the mended one", function()
    withProgram(main, function(game)
      local library = game:read("behavior_tree.so")
      game:write("behavior_tree.so", ("not a library "):rep(100))
      game:shell(PACK)
      expect.contains(game:run(), "source/behavior_tree.so is there but did not load", "invalid ELF header")
      expect.contains(game:run("love ../game.love"), "invalid ELF header")

      game:write("behavior_tree.so", library)
      game:shell("rm ../game.love\n" .. PACK)
      assert.matches("^native", (game:run("love ../game.love")))
    end)
  end)
end)

describe("threads", function()
  local thinker = docs.example(PAGE, "Threads", "lua", 1)

  it("unpack the library and run trees, two at once", function()
    withProgram(docs.example(PAGE, "Threads", "lua", 2) .. QUIT, function(game)
      game:shell(PACK)
      expect.contains(game:run("love ../game.love"), "north ran 100000", "south ran 100000")
    end, thinker)
  end)

  it("pass an action's error to love.threaderror", function()
    local main = [[
      love.thread.newThread("thinker.lua"):start("north")
      function love.threaderror(_, message) print("threaderror: " .. message) love.event.quit() end]]
    withProgram(
      main,
      function(game) expect.contains(game:run(), "threaderror: ", "thinker.lua:5:", "'y'", "Chase", "guard.xml:6") end,
      (thinker:gsub("unit%.x %+ dt", "unit.y + dt"))
    )
  end)
end)
