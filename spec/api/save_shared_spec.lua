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
