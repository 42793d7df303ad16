local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local files = require("spec.support.files")
local scenario = require("spec.support.scenario")

local function squad(values) return bt.Blackboard.new(values, { kills = "int", target = "object" }) end

describe("a shared blackboard as text", function()
  it("is restored in place, where its agents see it", function()
    local board = squad({ alarm = 1 / 3, kills = 2 })
    local text = bt.Blackboard.saveText(board)
    local unit = scenario('<WaitUntil expression="kills == 2 and target == nil"/>', { load = { shared = board } })
    assert.equal("running", unit:set("kills", 5):set("alarm", 0):set("target", {}):tick().status)
    bt.Blackboard.restore(board, text)
    assert.same({ "success", 1 / 3 }, { unit:tick().status, board.alarm })
  end)

  it("has what is left of its cooldowns, in place of those that are cooling", function()
    local function bomber(board)
      local nodes = '<Cooldown name="bomb" shared="true" seconds="1"><Action behavior="Throw"/></Cooldown>'
      return scenario(nodes, { results = { Throw = "success" }, load = { shared = board } })
    end
    local board, fresh = squad(), squad()
    local unit, ready = bomber(board), bt.Blackboard.saveText(board)
    assert.same({ "success", "failure" }, unit:statuses(2))
    local cooling = bt.Blackboard.saveText(board)
    bt.Blackboard.restore(fresh, cooling)
    collectgarbage()
    assert.equal(cooling, bt.Blackboard.saveText(fresh))
    assert.same({ "failure", "failure", "success" }, bomber(fresh):statuses(3))
    bt.Blackboard.restore(board, ready)
    assert.same({ "success" }, unit:statuses(1))
    bt.Blackboard.restore(board, cooling)
    assert.same({ "failure", "failure", "success" }, unit:statuses(3))
    bt.Blackboard.restore(board, cooling)
    assert.same({ "failure", "failure", "success" }, bomber(board):statuses(3))
  end)

  describe("with variables that files declare", function()
    local function camp(kills, moods, options)
      local variables = '<Variable name="kills" type="%s"/><Variable name="mood" type="string" values="%s"/>'
      options.root = "<BlackBoard>" .. variables:format(kills, moods) .. "</BlackBoard>"
      return scenario("<WaitUntil expression=\"kills > 9 and mood == 'calm'\"/>", options)
    end
    local function saved()
      return bt.Blackboard.saveText(camp("int", "calm angry", {}):set("kills", 3):set("mood", "angry").tree.shared)
    end

    for _, option in ipairs({ "load", "spawn" }) do
      it("keeps their values until it is given to " .. option, function()
        local board = bt.Blackboard.new()
        bt.Blackboard.restore(board, saved())
        assert.equal(saved(), bt.Blackboard.saveText(board))
        local unit = camp("int", "calm angry", { [option] = { shared = board } })
        assert.same({ 3, "angry" }, { unit.blackboard.kills, unit.blackboard.mood })
        expect.raises(function() board:set("mood", "sad") end, "`mood`")
        assert.equal(saved(), bt.Blackboard.saveText(board))
      end)
    end

    it("leaves out a value that an edit has made wrong, before the spawn or after it", function()
      local board = bt.Blackboard.new()
      bt.Blackboard.restore(board, saved())
      camp("float", "calm sad", { spawn = { shared = board } })
      assert.same({ 0, "calm" }, { board.kills, board.mood })
      bt.Blackboard.restore(board, saved())
      assert.same({ 0, "calm" }, { board.kills, board.mood })
    end)
  end)

  it("names objects as the game says, and changes nothing unless it finds them all", function()
    local text = bt.Blackboard.saveText(squad({ kills = 2, target = print }), { object = function() return 7 end })
    local board = squad()
    expect.raises(function() bt.Blackboard.restore(board, text) end, "save_shared_spec.lua:", "`target`", "7")
    expect.raises(function() bt.Blackboard.restore(board, text:sub(1, -3)) end, "damaged")
    assert.equal(0, board.kills)
    bt.Blackboard.restore(board, text, { object = function(id) return id == 7 and print end })
    assert.same({ 2, print }, { board.kills, board.target })
  end)

  it("is not made of a wrong or unwritable value", function()
    local board = squad()
    board.kills = 1.5
    expect.raises(function() bt.Blackboard.saveText(board) end, "save_shared_spec.lua:", "`kills`", "an int")
    expect.raises(function() bt.Blackboard.saveText(squad({ target = print })) end, "`target`", "a function")
  end)

  it("of format version 1 is still read", function()
    local board = squad({ alarm = 0 })
    bt.Blackboard.restore(board, (files.read("spec/fixtures/save_text_v1_shared.txt"):gsub("\n$", "")))
    assert.same({ 1 / 3, 2, { x = 1 } }, { board.alarm, board.kills, board.target })
  end)

  it("is refused for anything but a shared blackboard and its text", function()
    local agent, board = scenario('<Wait seconds="1"/>').agent, squad()
    expect.raises(
      function() bt.Blackboard.saveText(agent.blackboard) end,
      "save_shared_spec.lua:",
      "a shared blackboard"
    )
    expect.raises(function() bt.Blackboard.restore(board, {}) end, "save_shared_spec.lua:", "a string")
    expect.raises(function() bt.Blackboard.restore(board, agent:saveText()) end, "give it to agent:restore()")
    expect.raises(function() bt.Blackboard.saveText(board, { objet = print }) end, "did you mean `object`")
  end)
end)
