-- Trees past each limit of the FFI bridge decide as any other.
local bt = require("behavior_tree")

-- One branch for each variable, whose action leaves the variable's number on the owner.
local function ladder(count, kind, test)
  local branches, variables = {}, {}
  for index = 1, count do
    branches[index] = ('<Condition expression="v%d %s"><Action behavior="Note" n="%d"/></Condition>'):format(
      index,
      test,
      index
    )
    variables[index] = ('<Variable name="v%d" type="%s"/>'):format(index, kind)
  end
  local xml = '<Root><BehaviorTemplate name="T"><BehaviorTree><Priority>%s</Priority></BehaviorTree>'
    .. "<BlackBoard>%s</BlackBoard></BehaviorTemplate></Root>"
  local Note = { Update = function(self, owner) owner.chosen = self.params.n end }
  return bt.loadTreeFromString(
    xml:format(table.concat(branches), table.concat(variables)),
    { actions = { Note = Note } }
  )
end

describe("a tree with many variables", function()
  for _, count in ipairs({ 7, 8, 9, 48, 49, 97, 900 }) do
    it("reads each of " .. count .. " floats, and names one of the wrong type", function()
      local agent = ladder(count, "float", "> 0"):spawn({})
      for index = count, 1, -1 do
        agent.blackboard["v" .. index] = index
        agent:tick(0)
        assert.equal(index, agent.owner.chosen)
      end
      agent.blackboard.v1 = "1"
      assert.truthy(select(2, pcall(agent.tick, agent, 0)):find("`v1` must be a float", 1, true))
    end)
  end

  for kind, case in pairs({ bool = { "", true, false }, string = { "== 'on'", "on", "off" }, object = { "!= nil", {} } }) do
    it("follows every combination of eight of type " .. kind, function()
      local agent = ladder(8, kind, case[1]):spawn({})
      for pattern = 1, 255 do
        local first
        for index = 8, 1, -1 do
          local isSet = math.floor(pattern / 2 ^ (index - 1)) % 2 == 1
          agent.blackboard["v" .. index], first = case[isSet and 2 or 3], isSet and index or first
        end
        agent:tick(0)
        assert.equal(first, agent.owner.chosen)
      end
    end)
  end
end)
