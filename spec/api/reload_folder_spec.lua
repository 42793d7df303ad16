local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local xml = require("spec.support.xml")

local function file(name, nodes, parts) return "<Root>" .. xml.template(name, nodes, parts) .. "</Root>" end

local function say(word) return '<Action behavior="Say" word="' .. word .. '"/>' end

local SCRIPTED = { script = '<Script filename="count.lua" entry="Count"/>' }

local TOWN = {
  ["Guard.xml"] = file("Guard", '<SubTree template="Walk"/>'),
  ["Walk.xml"] = file("Walk", say("step")),
  ["Cat.xml"] = file("Cat", say("purr"), SCRIPTED),
  ["Dog.xml"] = file("Dog", say("woof"), SCRIPTED),
  ["count.lua"] = "ticks = 0 function Count(owner) ticks = ticks + 1; owner.ticks = ticks end",
}

-- Calls `body(town)`, whose `edit` gives the names of the trees that were loaded again, or else the problems.
local function inTown(body)
  files.inFolder(TOWN, function(path)
    local town = { actions = { Say = function(owner, _, run) owner.word = run.params.word end } }
    local folder = bt.loadFolder(path, { actions = town.actions })
    function town.tick(name)
      local agent = folder.trees[name]:spawn({})
      agent:tick(0)
      return agent.owner
    end
    function town.edit(name, text)
      local before, loaded = {}, {}
      for _, tree in pairs(folder.trees) do
        before[tree] = tree._program
      end
      files.write(path .. "/" .. name, text)
      local _, problems = folder:reloadIfChanged()
      for _, tree in pairs(folder.trees) do
        loaded[#loaded + 1] = tree._program ~= before[tree] and tree.name or nil
      end
      table.sort(loaded)
      return problems or table.concat(loaded, " ")
    end
    body(town)
  end)
end

describe("a folder's reloadIfChanged", function()
  it("loads the edited trees and their users, and no others", function()
    inTown(function(town)
      assert.equal("Guard Walk", town.edit("Walk.xml", file("Walk", say("stride"))))
      assert.equal("stride", town.tick("Guard").word)
      assert.equal("Guard", town.edit("Guard.xml", file("Guard", '<Invert><SubTree template="Walk"/></Invert>')))
      assert.equal("Cat Dog", town.edit("count.lua", "function Count(owner) owner.ticks = 'many' end"))
      assert.equal("many", town.tick("Dog").ticks)
    end)
  end)

  it("leaves an edited tree sharing its script's globals with those that stay", function()
    inTown(function(town)
      town.tick("Dog")
      assert.equal("Cat", town.edit("Cat.xml", file("Cat", say("hiss"), SCRIPTED)))
      assert.same({ 2, 3 }, { town.tick("Cat").ticks, town.tick("Dog").ticks })
    end)
  end)

  it("keeps an edit that came with a mistake for when that is mended", function()
    inTown(function(town)
      expect.contains(town.edit("Guard.xml", file("Guard", '<SubTree template="Dgo"/>')), "did you mean `Dog`?")
      expect.contains(town.edit("Cat.xml", file("Cat", say("hiss"), SCRIPTED)), "`Dgo`")
      assert.equal("Cat", town.edit("Guard.xml", TOWN["Guard.xml"]))
      assert.equal("hiss", town.tick("Cat").word)
    end)
  end)

  it("loads everything when a file has come, or the game has replaced an action", function()
    inTown(function(town)
      assert.equal("Cat Dog Guard Hen Walk", town.edit("Hen.xml", file("Hen", say("cluck"))))
      town.actions.Say = function(owner) owner.word = "hush" end
      assert.equal("Cat Dog Guard Hen Walk", town.edit("Hen.xml", file("Hen", say("peck"))))
      assert.equal("hush", town.tick("Dog").word)
    end)
  end)
end)
