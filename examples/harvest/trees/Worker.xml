<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Alarm.xml"/>
  <Include filename="Harvest.xml"/>
  <BehaviorTemplate name="Worker" race="Colony">
    <BehaviorTree>
      <Priority>
        <!-- A Check, not a Condition: once frightened, a worker runs all the way home. -->
        <Sequence label="Run for cover">
          <Check expression="enemyDistance &lt; fleeWithin"/>
          <SubTree template="Alarm" threat="{enemy}"/>
          <Action behavior="Flee" id="flee"/>
          <Race>
            <Priority label="Until the alarms stop">
              <On event="alarm" restart="true">
                <Wait seconds="calmAfter"/>
              </On>
              <Wait seconds="calmAfter"/>
            </Priority>
            <Action behavior="Hide"/>
          </Race>
        </Sequence>
        <SubTree template="Harvest"/>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="enemy" type="object" sensor="NearestEnemy"/>
      <!-- Not `distance(enemy)`, which would be asked on every tick: there may be thousands of workers. -->
      <Variable name="enemyDistance" type="float" sensor="EnemyDistance" interval="0.25" stagger="true"/>
      <Constant name="fleeWithin" type="float" value="110" description="How near a raider may come."/>
      <Constant name="calmAfter" type="float" value="3" description="Seconds of hiding after the last alarm."/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
