-- A miner who digs until the bag is full, then sells. Run it with: lua main.lua
local bt = require("behavior_tree")

local xml = [[
<Root>
  <BehaviorTemplate name="Miner">
    <BehaviorTree>
      <Priority>
        <Condition expression="ore >= 3"><Action behavior="Sell"/></Condition>
        <Action behavior="Dig"/>
      </Priority>
    </BehaviorTree>
    <BlackBoard><Variable name="ore" type="float"/></BlackBoard>
  </BehaviorTemplate>
</Root>]]

local Dig = {}
function Dig:Execute(miner) print(miner.name .. " starts digging") end
function Dig:Update(_, dt) self.blackboard.ore = self.blackboard.ore + dt end
function Dig:Exit(miner) print(miner.name .. " stops digging") end

local function sell(miner, _, run)
  print(("%s sells %d ore"):format(miner.name, run.blackboard.ore))
  run.blackboard.ore = 0
end

local tree = bt.loadTreeFromString(xml, { actions = { Dig = Dig, Sell = sell } })
local agent = tree:spawn({ name = "Flint" })
for _ = 1, 8 do
  bt.tick(agent, 1)
end
