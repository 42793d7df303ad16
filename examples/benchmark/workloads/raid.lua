-- A guard in a raid: sequences, a race, timers, a sensor, and actions that end every few ticks.
local work = { values = { hp = 100, seesEnemy = false }, actions = {}, sensors = {} }

work.xml = [[
<Root><BehaviorTemplate name="Guard">
  <BehaviorTree><Priority>
    <Condition expression="hp &lt; 30">
      <Sequence><Action behavior="Flee"/><Wait seconds="0.5"/><Action behavior="Heal"/></Sequence>
    </Condition>
    <Condition expression="seesEnemy">
      <Parallel success="1">
        <Action behavior="Aim"/>
        <Sequence>
          <AlwaysSucceed><Timeout seconds="0.25"><Action behavior="Chase"/></Timeout></AlwaysSucceed>
          <Action behavior="Strike"/>
          <Wait seconds="0.1"/>
        </Sequence>
      </Parallel>
    </Condition>
    <Sequence><Action behavior="Patrol"/><Wait seconds="0.25"/></Sequence>
  </Priority></BehaviorTree>
  <BlackBoard>
    <Variable name="hp" type="float" value="100"/>
    <Variable name="seesEnemy" type="bool" sensor="SeesEnemy" interval="0.25"/>
  </BlackBoard>
</BehaviorTemplate></Root>]]

---An action that takes about so many ticks.
---@param ticks integer
---@param effect fun(guard: table)?
local function lasting(ticks, effect)
  return {
    Execute = function(_, guard)
      guard.left, guard.started = ticks + guard.started % ticks, guard.started + 1
    end,
    Update = function(_, guard)
      guard.left = guard.left - 1
      if guard.left > 0 then return nil end
      if effect then effect(guard) end
      return "success"
    end,
    Exit = function(_, guard) guard.stopped = guard.stopped + 1 end,
  }
end

local Flee, Chase, Patrol = lasting(15), lasting(10), lasting(20)
local Strike = lasting(3, function(guard) guard.hp = guard.hp - 11 end)
local Heal = lasting(1, function(guard) guard.hp = 100 end)
local Aim = { Update = function(_, guard, dt) guard.aimed = guard.aimed + dt end }
work.actions = { Flee = Flee, Heal = Heal, Aim = Aim, Chase = Chase, Strike = Strike, Patrol = Patrol }

---@param index integer
function work.unit(index) return { hp = 30 + index % 70, looks = index, left = 0, started = 0, stopped = 0, aimed = 0 } end

function work.sense(guard, blackboard) blackboard.hp = guard.hp end

function work.sensors.SeesEnemy(guard)
  guard.looks = guard.looks + 1
  return guard.looks % 13 < 8
end

local function isUp(agent, deadline) return agent.clock >= deadline - 1e-9 end

---@param agent table
local function leave(agent)
  local action = agent.action --[[@as table?]]
  if action then action:Exit(agent.unit) end
  agent.action, agent.deadline = false, false
end

local function act(agent, action, dt)
  if agent.action ~= action then
    agent.action = action
    action:Execute(agent.unit)
  end
  return action:Update(agent.unit, dt) ~= nil
end

local function wait(agent, seconds)
  agent.deadline = agent.deadline or agent.clock + seconds
  return isUp(agent, agent.deadline)
end

local function goTo(agent, step)
  leave(agent)
  agent.step = step
end

local function retreat(agent, dt)
  if agent.step == 1 and act(agent, Flee, dt) then goTo(agent, 2) end
  if agent.step == 2 and wait(agent, 0.5) then goTo(agent, 3) end
  if agent.step == 3 and act(agent, Heal, dt) then goTo(agent, 1) end
end

local function fight(agent, dt)
  Aim:Update(agent.unit, dt)
  if agent.step == 1 and (act(agent, Chase, dt) or wait(agent, 0.25)) then goTo(agent, 2) end
  if agent.step == 2 and act(agent, Strike, dt) then goTo(agent, 3) end
  if agent.step == 3 and wait(agent, 0.1) then goTo(agent, 1) end
end

local function patrol(agent, dt)
  if agent.step == 1 and act(agent, Patrol, dt) then goTo(agent, 2) end
  if agent.step == 2 and wait(agent, 0.25) then goTo(agent, 1) end
end

local function tick(agent, dt)
  local blackboard, branch = agent.blackboard, retreat
  agent.clock = agent.clock + dt
  work.sense(agent.unit, blackboard)
  if blackboard.hp >= 30 then
    if isUp(agent, agent.lookAt) then
      blackboard.seesEnemy, agent.lookAt = work.sensors.SeesEnemy(agent.unit), agent.clock + 0.25
    end
    branch = blackboard.seesEnemy and fight or patrol
  end
  if branch ~= agent.branch then
    agent.branch = branch
    goTo(agent, 1)
  end
  branch(agent, dt)
end

---@type bench.Engine
function work.byHand()
  local function spawn(unit)
    local blackboard = { hp = 100, seesEnemy = false }
    return {
      unit = unit,
      blackboard = blackboard,
      clock = 0,
      lookAt = 0,
      branch = false,
      step = 1,
      action = false,
      deadline = false,
    }
  end
  return spawn, tick
end

return work
