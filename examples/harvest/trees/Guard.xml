<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Combat.xml"/>
  <BehaviorTemplate name="Guard" race="Colony">
    <BehaviorTree>
      <Priority>
        <SubTree template="Combat" sight="170" reach="115" damage="7" reload="0.6"
                 sideAlarm="{alarm}" sideThreat="{threat}"/>
        <Condition expression="alarm > 0">
          <Action behavior="Rally"/>
        </Condition>
        <Sequence label="Walk the round">
          <Action behavior="Patrol"/>
          <Wait seconds="random(0.5, 1.5)"/>
        </Sequence>
      </Priority>
    </BehaviorTree>
  </BehaviorTemplate>
</Root>
