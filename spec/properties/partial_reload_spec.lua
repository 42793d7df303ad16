local bt = require("behavior_tree")
local files = require("spec.support.files")
local property = require("spec.support.property")
local randomFolder = require("spec.support.random_folder")

local function sortedKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- A game that has loaded the folder, with a log of all that it can see of it.
local function newGame(path, constants)
  local game = { log = {}, agents = {} }
  local function say(...) game.log[#game.log + 1] = table.concat({ ... }, " ") end
  local action = {}
  function action:Execute(owner) say(owner.name, "execute", tostring(self.params.show)) end
  function action:Exit(owner, status) say(owner.name, "exit", status) end
  local options = { actions = { Act = action }, sensors = { Sees = function() return true end }, constants = constants }
  game.folder = bt.loadFolder(path, options)

  function game.note(ok, problems)
    say("reloaded", tostring(ok), tostring(problems))
    for _, name in ipairs(sortedKeys(game.folder.trees)) do
      local tree = game.folder.trees[name]
      say(name, tostring(tree.race), table.concat(tree.warnings, "\n"))
      game.agents[name] = game.agents[name] or tree:spawn({ name = name }, { seed = 1 })
      for _, agent in ipairs({ game.agents[name], tree:spawn({ name = "new " .. name }, { seed = 1 }) }) do
        say(tostring(select(2, pcall(agent.tick, agent, 0.25))):match("[^\n]*"), agent:explain())
      end
    end
    game.folder:update(0.25)
    for _, race in ipairs(sortedKeys(game.folder.shared)) do
      say(race)
    end
  end
  return game
end

describe("in random folders", function()
  it("reloading what an edit reaches gives what reloading everything does", function()
    local parts, wholes = 0, 0
    property.forSeeds(25, function(seed)
      local folder = randomFolder(seed)
      files.inFolder(folder:texts(), function(path)
        local constants = seed % 2 == 0 and { pace = 7 } or nil
        local quick, plain = newGame(path, constants), newGame(path, constants)
        for _ = 1, 30 do
          local before = {}
          for _, tree in pairs(quick.folder.trees) do
            before[tree] = tree._program
          end
          local name, text = folder:edit()
          files.write(path .. "/" .. name, text)
          local ok, problems = quick.folder:reloadIfChanged()
          if ok ~= false then
            quick.note(ok, problems)
            plain.note(plain.folder:reload())
            property.sameLog(plain.log, quick.log)
            plain.log, quick.log = {}, {}
          end
          local hasKept = false
          for tree, program in pairs(before) do
            hasKept = hasKept or (quick.folder.trees[tree.name] and tree._program == program)
          end
          parts, wholes = parts + (ok and hasKept and 1 or 0), wholes + (ok and not hasKept and 1 or 0)
          if problems then files.write(path .. "/" .. name, folder:undo()) end
        end
      end)
    end)
    assert.is_true(parts > 100 and wholes > 100, parts .. " partial reloads, " .. wholes .. " whole ones")
  end)
end)
