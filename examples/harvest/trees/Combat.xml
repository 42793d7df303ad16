<?xml version="1.0" encoding="utf-8"?>
<!-- How both sides fight. It fails when no enemy is in sight. -->
<Root>
  <BehaviorTemplate name="Combat">
    <BehaviorTree>
      <Condition expression="enemyDistance &lt; sight">
        <Sequence>
          <Set variable="sideAlarm" value="3"/>
          <Set variable="sideThreat" value="enemy"/>
          <Priority>
            <Condition expression="enemyDistance &lt;= reach">
              <Priority>
                <Cooldown seconds="reload">
                  <Action behavior="Attack" target="{enemy}" damage="{damage}"/>
                </Cooldown>
                <Action behavior="Aim" target="{enemy}"/>
              </Priority>
            </Condition>
            <Action behavior="Chase" target="{enemy}"/>
          </Priority>
        </Sequence>
      </Condition>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="enemy" type="object" sensor="NearestEnemy"/>
      <Variable name="enemyDistance" type="float" sensor="EnemyDistance" interval="0.1"/>
      <Parameter name="sight" type="float" value="150"/>
      <Parameter name="reach" type="float" value="50"/>
      <Parameter name="damage" type="float" value="10"/>
      <Parameter name="reload" type="float" value="1"/>
      <!-- This template has no race, so each side lends it its own shared variables. -->
      <Parameter name="sideAlarm" type="float"/>
      <Parameter name="sideThreat" type="object"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
