-- A LÖVE game in a folder of its own, with the module and the loader in it.
local files = require("spec.support.files")
local process = require("spec.support.process")

local quote = process.quote
local MODULE = assert(os.getenv("BT_LOVE_MODULE"), "run these specs with spec/love/run")

local Game = {}
Game.__index = Game

-- LÖVE's own error screen never exits.
Game.EXIT_ON_ERROR = "function love.errorhandler(message) print(message) return function() return 1 end end\n"
Game.NO_WINDOW = "function love.conf(t) t.window, t.modules.audio = false, false end\n" .. Game.EXIT_ON_ERROR

function Game:write(name, bytes) files.write(self.folder .. "/" .. name, bytes) end

function Game:read(name) return files.read(self.folder .. "/" .. name) end

-- Runs a shell command that has to succeed, in the game's folder.
function Game:shell(command)
  local output, code = process.shell(("set -e; cd %s\n%s"):format(quote(self.folder), command))
  assert(code == 0, output)
end

-- Runs `command` (default: love on the folder) from an empty directory beside the game's, with its own save directory
-- and no module but the game's. Gives all that it printed, and its exit code.
function Game:run(command)
  local environment = "env -u LUA_PATH LUA_CPATH='./?.so' XDG_DATA_HOME=" .. quote(self.root .. "/saves")
  local start = ("cd %s/elsewhere && %s timeout 120 "):format(quote(self.root), environment)
  return process.shell(start .. (command or "love ../source"))
end

-- Calls `body(game)` with a game made of `contents`, laid over the folder `base` if there is one.
function Game.with(contents, body, base)
  files.inFolder({}, function(temporary)
    local root = temporary .. "/my 游戏"
    local game = setmetatable({ root = root, folder = root .. "/source" }, Game)
    process.shell(("mkdir -p %s %s/elsewhere"):format(quote(game.folder), quote(root)))
    if base then process.shell(("cp -R %s/. %s"):format(base, quote(game.folder))) end
    game:write("behavior_tree.so", files.read(MODULE))
    game:write("loader.lua", files.read("examples/harvest/loader.lua"))
    for name, bytes in pairs(contents) do
      game:write(name, bytes)
    end
    body(game)
  end)
end

return Game
