<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Harvest.xml"/>
  <BehaviorTemplate name="Worker" race="Colony">
    <BehaviorTree>
      <Priority>
        <!-- A Check, not a Condition: once frightened, a worker runs all the way home. -->
        <Sequence label="Run for cover">
          <Check expression="enemyDistance &lt; 110"/>
          <Set variable="alarm" value="4"/>
          <Set variable="threat" value="enemy"/>
          <Action behavior="Flee" id="flee"/>
          <Race>
            <WaitUntil expression="alarm == 0"/>
            <Action behavior="Hide"/>
          </Race>
        </Sequence>
        <SubTree template="Harvest"/>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="enemy" type="object" sensor="NearestEnemy"/>
      <Variable name="enemyDistance" type="float" sensor="EnemyDistance" interval="0.25"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
