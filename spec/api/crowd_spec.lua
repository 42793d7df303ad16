local bt = require("behavior_tree")
local expect = require("spec.support.expect")
local xml = require("spec.support.xml")

-- Agents of one action, which counts its ticks and their time on its owner, and then calls `update(agent, owner)`.
local function herd(count, crowdOptions, options, update)
  local graze = {}
  function graze:Update(owner, dt)
    owner.ticks, owner.time = owner.ticks + 1, owner.time + dt
    if update then update(self.agent, owner) end
  end
  function graze.Exit(_, owner) owner.exits = (owner.exits or 0) + 1 end
  local nodes = '<Priority><On event="call"><Check expression="false"/></On><Action behavior="Graze"/></Priority>'
  local tree =
    bt.loadTreeFromString(xml.file(nodes, { root = '<Event name="call"/>' }), { actions = { Graze = graze } })
  local crowd, agents = bt.Crowd.new(crowdOptions), {}
  for id = 1, count do
    agents[id] = tree:spawn({ id = id, ticks = 0, time = 0 })
    crowd:add(agents[id], options)
  end
  return crowd, agents, tree
end

local function frames(crowd, count, dt)
  local ticked = {}
  for frame = 1, count do
    ticked[frame] = crowd:tick(dt or 0.125)
  end
  return ticked
end

local function each(agents, field)
  local values = {}
  for index, agent in ipairs(agents) do
    values[index] = agent.owner[field] or 0
  end
  return values
end

local KINDS = {
  plain = {},
  thinking = { think = 9 },
  ["thinking often"] = { think = 0.25 },
  ["with an interval"] = { interval = 1e-6 },
}

describe("a crowd", function()
  it("ticks its agents in the order they were added, and keeps that order when options are given again", function()
    local order = {}
    local crowd, agents = herd(3, nil, nil, function(_, owner) order[#order + 1] = owner.id end)
    crowd:add(agents[1])
    crowd:remove(agents[2])
    crowd:add(agents[2])
    assert.same({ 3, { 1, 3, 2 } }, { crowd:tick(0), order })
  end)

  it("ticks each that thinks once and in order, whether it is quiet, due or woken", function()
    local order = {}
    local crowd, agents = herd(12, nil, { think = 0.375 }, function(_, owner) table.insert(order, owner.id) end)
    for frame = 1, 24 do
      order = {}
      agents[frame * 5 % 12 + 1]:send("call")
      assert.equal(12, crowd:tick(0.125))
      assert.same({ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }, order)
    end
    for _, time in ipairs(each(agents, "time")) do
      assert.equal(3, time)
    end
  end)

  it("gives each that thinks its time once, however its period and the frames round", function()
    for _, think in ipairs({ 1e-20, 0.01, 0.02, 0.05, 0.1 }) do
      local crowd, agents = herd(3, nil, { think = think })
      for frame = 1, 100 do
        agents[frame % 3 + 1]:send("call")
        crowd:tick(0.1)
      end
      for _, time in ipairs(each(agents, "time")) do
        assert.near(10, time, 1e-9)
      end
    end
  end)

  it("gives an agent up to another crowd that adds it", function()
    local crowd, agents = herd(2)
    local other = bt.Crowd.new()
    other:add(agents[1])
    crowd:remove(agents[1])
    assert.same({ 1, 1, 1, 1 }, { crowd:count(), other:count(), crowd:tick(0), other:tick(0) })
  end)

  it("refuses wrong calls at the caller's line", function()
    local crowd, agents = herd(1)
    expect.raises(function() crowd:add(agents[1], { thinks = 1 }) end, "crowd_spec.lua", "did you mean `think`")
    expect.raises(function() crowd:add(agents[1], { interval = -1 }) end, "`interval`", "0 or more")
    expect.raises(function() crowd:add(agents[1], { think = 0 / 0 }) end, "`think`", "NaN")
    expect.raises(function() crowd:add({}) end, "crowd_spec.lua", "an agent")
    expect.raises(function() crowd.tick(0.1) end, "colon")
    expect.raises(function() crowd:tick(-1) end, "crowd_spec.lua", "dt")
    expect.raises(function() bt.Crowd.new({ most = 0.5 }) end, "crowd_spec.lua", "`most`")
  end)

  for kind, options in pairs(KINDS) do
    for limit, crowdOptions in pairs({ [""] = {}, [" and a limit"] = { most = 99 } }) do
      describe("of agents " .. kind .. limit, function()
        it("lets callbacks add, remove and destroy", function()
          local crowd, agents, tree, late
          crowd, agents, tree = herd(4, crowdOptions, options, function(agent, owner)
            if owner.ticks < 3 or late then return end
            late = tree:spawn({ ticks = 0, time = 0 })
            crowd:add(late, options)
            agent:destroy()
            assert.is_nil(owner.exits)
            for _, other in ipairs(agents) do
              if other.owner.ticks == 2 and crowd:count() == 5 then crowd:remove(other) end
            end
          end)
          assert.same({ 4, 4, 3, 3 }, frames(crowd, 4))
          assert.same({ 3, 1, 0.125 }, { crowd:count(), late.owner.ticks, late.owner.time })
        end)

        it("raises the first error once all have had their tick, and goes on afterwards", function()
          local crowd, agents = herd(3, crowdOptions, options, function(_, owner)
            if owner.ticks == 3 then error("boom") end
          end)
          frames(crowd, 2)
          expect.raises(function() crowd:tick(0.125) end, "string:1: in action `Graze`", "boom")
          assert.same({ { 3, 3, 3 }, { 1, 1, 1 } }, { each(agents, "ticks"), each(agents, "exits") })
          assert.same({ 3, 3 }, frames(crowd, 2))
        end)

        it("cannot be ticked from its own callbacks", function()
          local crowd
          crowd = herd(1, crowdOptions, options, function(_, owner) return owner.ticks == 3 and crowd:tick(0) end)
          expect.raises(function() frames(crowd, 3) end, "its own callbacks")
          assert.equal(1, crowd:tick(0.125))
        end)
      end)
    end
  end

  it("ticks an agent that a callback has ticked alone, saved or looked at #native", function()
    local agents, crowd
    crowd, agents = herd(3, nil, { think = 9 }, function(agent, owner)
      if owner.id ~= 2 then return end
      assert.has_error(function() agent:save() end)
      agents[1]:tick(0)
      agents[3]:save()
      assert.matches(("for %g s"):format(owner.time - 0.25), agent:explain(), 1, true)
    end)
    assert.same({ 3, 3, 3, 3, 3 }, frames(crowd, 5, 0.25))
    assert.same({ 10, 5, 5 }, each(agents, "ticks"))
  end)

  it("gives each error to `onError`, whatever its type", function()
    local blamed, problem = {}, {}
    local function onError(agent, raised) blamed[agent.owner.id] = raised end
    herd(2, { onError = onError }, nil, function() error(problem) end):tick(0)
    assert.is_true(blamed[1] == problem and blamed[2] == problem)
  end)

  it("can be ticked again once the agent of a call that was left in a yield is reset", function()
    local crowd, agents = herd(
      2,
      nil,
      nil,
      function(_, owner) return owner.ticks + owner.id == 2 and coroutine.yield() end
    )
    local thread = coroutine.create(function() crowd:tick(0) end)
    coroutine.resume(thread)
    -- Lua 5.1 cannot yield there at all, which is an error like any other.
    if coroutine.status(thread) == "suspended" then expect.raises(function() crowd:tick(0) end, "yielded") end
    agents[1]:reset()
    assert.equal(2, crowd:tick(0))
  end)
end)

describe("a crowd's `interval`", function()
  it("spreads agents over the frames, and gives each all its time", function()
    local crowd, agents = herd(80, nil, { interval = 1 })
    for _, ticked in ipairs(frames(crowd, 40)) do
      assert.near(10, ticked, 2)
    end
    for _, agent in ipairs(agents) do
      assert.equal(5, agent.owner.ticks)
      crowd:add(agent)
    end
    crowd:tick(0.125)
    for _, agent in ipairs(agents) do
      assert.equal(5.125, agent.owner.time)
    end
  end)

  it("may be longer than a minute, and ticks an agent once however long a frame is", function()
    local crowd, agents = herd(5, nil, { interval = 100 })
    frames(crowd, 300, 1)
    assert.same({ 3, 3, 3, 3, 3 }, each(agents, "ticks"))
    assert.same({ 5, 5 }, frames(crowd, 2, 1e4))
  end)

  it("may be set anew in every frame", function()
    local crowd, agents = herd(1)
    for frame = 1, 80 do
      crowd:add(agents[1], { interval = 1 + frame % 2 / 100 })
      crowd:tick(0.125)
    end
    assert.near(10, agents[1].owner.ticks, 1)
  end)

  it("is cut short by an event, in the same order in every run", function()
    local order = {}
    local crowd, _, tree = herd(20, nil, { interval = math.huge }, function(_, owner) order[#order + 1] = owner.id end)
    bt.send(tree.shared, "call")
    assert.same({ 20, 0 }, frames(crowd, 2))
    for index, id in ipairs(order) do
      assert.equal(index, id)
    end
  end)
end)

describe("a crowd's limit", function()
  it("`most` has those left over go first, with all their time", function()
    local crowd, agents = herd(3, { most = 2 })
    assert.same({ 2, 2, 2 }, frames(crowd, 3))
    assert.same({ { 2, 2, 2 }, { 0.25, 0.375, 0.375 } }, { each(agents, "ticks"), each(agents, "time") })
  end)

  it("`budget` always ticks one, and all if there is time", function()
    assert.same({ 1, 1 }, frames(herd(3, { budget = 0 }), 2))
    assert.same({ 3, 3 }, frames(herd(3, { budget = math.huge }), 2))
  end)
end)
