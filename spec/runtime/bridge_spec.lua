-- A variable is read alike whether it is preloaded or looked up.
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
  for _, count in ipairs({ 7, 8, 9, 64, 65, 97, 900 }) do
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

  it("reads each agent's latest values in a loop that is hot, while the collector runs", function()
    local tree, agents, wrong = ladder(40, "bool", ""), {}, 0
    for index = 1, 7 do
      agents[index] = tree:spawn({})
    end
    for turn = 1, 6000 do
      local agent, index = agents[turn % 7 + 1], math.floor(turn / 70) * 11 % 38 + 3
      agent.blackboard["v" .. index] = true
      bt.tick(agent, 0)
      agent.blackboard["v" .. index] = false
      if agent.owner.chosen ~= index then wrong = wrong + 1 end
      if turn % 500 == 0 then collectgarbage() end
    end
    assert.equal(0, wrong)
  end)

  it("reads an int of any size that fits, and names one that is too large", function()
    local agent = ladder(2, "int", "> 0"):spawn({}, { blackboard = { v2 = 1 } })
    for _, size in ipairs({ 1, 2 ^ 31, 2 ^ 52 + 1, 2 ^ 53 }) do
      for chosen, value in ipairs({ size, -size }) do
        agent.blackboard.v1 = value
        agent:tick(0)
        assert.equal(chosen, agent.owner.chosen)
      end
    end
    for _, value in ipairs({ 2 ^ 53 + 2, -2 ^ 53 - 2, math.huge, 0 / 0 }) do
      agent.blackboard.v1 = 0
      agent:tick(0)
      agent.blackboard.v1 = value
      assert.matches("`v1` must be", select(2, pcall(agent.tick, agent, 0)))
    end
  end)

  it("explains by the latest bools, also when a tick in between has had to look them up", function()
    local xml = [[<Root><BehaviorTemplate name="T"><BehaviorTree><Priority>
      <Condition expression="a or b"><Action behavior="Stay"/></Condition>
      <Condition expression="unread > 0"><Action behavior="Stay"/></Condition>
      </Priority></BehaviorTree><BlackBoard>
      <Variable name="a" type="bool"/><Variable name="b" type="bool" value="true"/><Variable name="unread" type="float"/>
      </BlackBoard></BehaviorTemplate></Root>]]
    local agent = bt.loadTreeFromString(xml, { actions = { Stay = {} } }):spawn({})
    local function explain(a, unread)
      agent.blackboard.a, agent.blackboard.unread = a, unread
      agent:tick(0)
      return agent:explain()
    end
    explain(false, 0)
    local byB = explain(false, 0)
    assert.are_not.equal(byB, explain(true, "no number"))
    assert.equal(byB, explain(false, 0))
    assert.are_not.equal(byB, explain(true, 0))
  end)

  it("keeps nothing alive that it has read", function()
    local alive = setmetatable({}, { __mode = "k" })
    coroutine.wrap(function()
      local agent, thing = ladder(1, "object", "!= nil"):spawn({}), {}
      agent.blackboard.v1, alive[thing] = thing, true
      agent:tick(0)
    end)()
    for _ = 1, 4 do
      collectgarbage()
    end
    assert.is_nil(next(alive))
  end)

  for kind, values in pairs({ bool = { "", 0, "true" }, int = { "> 0", 0.5, "1", true }, float = { "> 0", "1", false } }) do
    it("refuses what is not " .. kind .. " in a steady tick, however far down it is read", function()
      for _, index in ipairs({ 1, 80 }) do
        for wrong = 2, #values + 1 do
          local agent = ladder(81, kind, values[1]):spawn({})
          agent.blackboard.v81 = kind == "bool" or 1
          agent:tick(0)
          agent.blackboard["v" .. index] = values[wrong]
          assert.matches("`v" .. index .. "` must be", select(2, pcall(agent.tick, agent, 0)))
        end
      end
    end)
  end
end)

describe("a script that writes preloaded bools", function()
  local XML = [[<Root><BehaviorTemplate name="T"><BehaviorTree><Priority>
    <Condition expression="a and b"><Action behavior="Note" n="3"/></Condition>
    <Condition expression="b"><Action behavior="Note" n="2"/></Condition>
    <Condition expression="a"><Action behavior="Note" n="1"/></Condition>
    <Action behavior="Note" n="0"/>
  </Priority></BehaviorTree><BlackBoard>
    <Variable name="a" type="bool"/><Variable name="b" type="bool"/>
  </BlackBoard></BehaviorTemplate></Root>]]
  local actions = { Note = { Update = function(self, owner) owner.chosen = self.params.n end } }

  local function load(update)
    local function read(path) return path == "t.xml" and XML or nil end
    return bt.loadTree("t.xml", { actions = actions, update = update, read = read })
  end

  it("is its own tree's, and gets its three arguments, in a loop that is hot", function()
    local agents, wrong = {}, 0
    for shift = 1, 4 do
      agents[shift] = load(function(owner, blackboard, ...)
        local pattern = (owner.pattern + shift) % 4
        blackboard.a, blackboard.b = pattern % 2 == 1, pattern >= 2
        if select("#", ...) ~= 1 or ... ~= 0.5 then wrong = wrong + 1 end
      end):spawn({})
    end
    for turn = 1, 4000 do
      local shift, pattern = turn % 4 + 1, math.floor(turn / 50)
      agents[shift].owner.pattern = pattern
      agents[shift]:tick(0.5)
      if agents[shift].owner.chosen ~= (pattern + shift) % 4 then wrong = wrong + 1 end
    end
    assert.equal(0, wrong)
  end)

  it("is called through the same function after a reload, so that LuaJIT need compile nothing again", function()
    local FIRST_SCRIPT = 2
    local tree = load(function() end)
    local program = tree._program
    collectgarbage()
    collectgarbage()
    assert(tree:reload())
    assert.is_false(program == tree._program)
    assert.is_function(program[FIRST_SCRIPT])
    assert.equal(program[FIRST_SCRIPT], tree._program[FIRST_SCRIPT])
  end)
end)
