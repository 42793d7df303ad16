local Game = require("spec.love.game")
local files = require("spec.support.files")

local PLAY = [[
local name = ...
local bt = require("loader")
bt.connect({ port = 1 })
local path = assert(bt.record(name .. ".btrec"))
local xml = '<Root><BehaviorTemplate name="T"><BehaviorTree><Wait seconds="9"/></BehaviorTree></BehaviorTemplate></Root>'
bt.loadTreeFromString(xml):spawn({}, { name = name }):tick(1)
print(path)
]]

local MAIN = [[
local thread = love.thread.newThread("play.lua")
thread:start("other")
love.filesystem.load("play.lua")("main")
thread:wait()
love.event.quit(thread:getError() and 1 or 0)
]]

describe("in LÖVE", function()
  it("each thread records into the save directory, and has finished its file when the game quits", function()
    Game.with({ ["conf.lua"] = Game.NO_WINDOW, ["main.lua"] = MAIN, ["play.lua"] = PLAY }, function(game)
      local output, code = game:run()
      assert.equal(0, code, output)
      for _, name in ipairs({ "main", "other" }) do
        local path = game.root .. assert(output:match("/saves/[^\n]-/" .. name .. "%.btrec"), output)
        assert.matches('"name":"' .. name .. '","tree":0,"doing":"Wait"', files.read(path), 1, true)
      end
    end)
  end)
end)
