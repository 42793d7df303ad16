local bt = require("behavior_tree")
local interpreted = require("spec.support.interpreted")
local xml = require("spec.support.xml")

local Idle = { Update = function() end }
local Track = { parameters = { at = { type = "object", live = true }, found = { type = "float", output = true } } }
function Track:Update() self.params.found = self.params.found + 1 end

local function agentOf(nodes, parts, options)
  options = options or {}
  options.actions = {
    Idle = Idle,
    Track = Track,
    Busy = function() return bt.RUNNING end,
    Nap = bt.coroutine(function() bt.wait(1e9) end),
  }
  return bt.loadTreeFromString(xml.file(nodes, parts), options):spawn({})
end

-- The least of several rounds, since LuaJIT's compiler takes memory from the same heap now and then.
local function bytesPerRound(agent)
  local least = math.huge
  collectgarbage("stop")
  for _ = 1, 12 do
    local before = collectgarbage("count")
    for _ = 1, 200 do
      agent:tick(0.01)
    end
    least = math.min(least, collectgarbage("count") - before)
  end
  collectgarbage("restart")
  assert.is_true(agent.count ~= nil or agent:tick(0) == "running")
  return least * 1024
end

describe("a tick in which no action starts allocates nothing in Lua", function()
  it("with guards over changing variables of every type", function()
    local words = { [true] = "left", [false] = "right" }
    local function update(_, board, dt)
      board.x, board.flag = board.x + dt, not board.flag
      board.word = words[board.flag]
    end
    local agent = agentOf(
      [[<Priority>
      <Check expression="x less 0 or (flag and word == 'up') or thing != nil or hit or alarm"/><Action behavior="Idle"/>
    </Priority>]],
      { variables = "float x, bool flag, string word, object thing, trigger hit" },
      {
        update = update,
        shared = bt.Blackboard.new({ alarm = false }),
      }
    )
    assert.equal(0, bytesPerRound(agent))
  end)

  it("with actions of every form at once, under a timer", function()
    local actions = '<Action behavior="Idle" pace="{1 + 1}"/><Action behavior="Busy"/><Action behavior="Nap"/>'
    assert.equal(0, bytesPerRound(agentOf('<Timeout seconds="1e9"><Parallel>' .. actions .. "</Parallel></Timeout>")))
  end)

  it("with functions, live parameters, outputs, a Commit and an On that waits", function()
    local agent = agentOf(
      [[<Priority><On event="noise"><Wait seconds="1"/></On>
      <Slot name="melee"><Commit unless="far(foe, x + 1) > 9"><Action behavior="Track" at="{foe}" found="{x}"/></Commit></Slot>
    </Priority>]],
      {
        variables = "object foe, float x",
        root = '<Event name="noise"/><Function name="far" takes="object float" type="float"/>',
      },
      { functions = { far = function() return 1 end } }
    )
    assert.equal(0, bytesPerRound(agent))
  end)

  it("in a crowd, with every option", function()
    for _, limits in ipairs({ {}, { most = 7, budget = 9 } }) do
      local crowd = bt.Crowd.new(limits)
      for _, options in ipairs({ {}, { think = 0.05 }, { interval = 0.1 }, { think = 0.3, interval = 0.02 } }) do
        crowd:add(agentOf('<Action behavior="Idle"/>'), options)
        crowd:add(
          agentOf('<Race><Wait seconds="1e9"/><Action behavior="Idle"/><Action behavior="Busy"/></Race>'),
          options
        )
      end
      assert.equal(0, bytesPerRound(crowd))
    end
  end)

  it("in a crowd, as a member with an interval is first due", function()
    local crowd = bt.Crowd.new()
    for _ = 1, 100 do
      local agent = agentOf('<Action behavior="Idle"/>')
      agent:tick(0)
      crowd:add(agent, { interval = 100 })
    end
    interpreted(function()
      collectgarbage("stop")
      crowd:tick(10)
      local before = collectgarbage("count")
      local ticked = crowd:tick(10)
      local bytes = (collectgarbage("count") - before) * 1024
      collectgarbage("restart")
      assert.same({ 10, 0 }, { ticked, bytes })
    end)
  end)

  it("with sensors, Sets, scores and chance", function()
    local agent = agentOf(
      [[<Repeat><Utility>
      <Check score="2" expression="sight"/>
      <Random score="n"><Set variable="n" value="(n + 1) % 3"/><Wait seconds="random(0, 0.05)"/></Random>
    </Utility></Repeat>]],
      { variables = "int n", declarations = '<Variable name="sight" type="bool" sensor="Look"/>' },
      {
        sensors = { Look = function() return false end },
      }
    )
    assert.equal(0, bytesPerRound(agent))
  end)
end)
