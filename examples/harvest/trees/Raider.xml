<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Combat.xml"/>
  <BehaviorTemplate name="Raider" race="Raiders">
    <BehaviorTree>
      <Priority>
        <Condition expression="health &lt; 15 or hasLoot or time() > 30">
          <Action behavior="Retreat"/>
        </Condition>
        <SubTree template="Combat" sight="140" reach="85" damage="6" reload="0.9"
                 sideAlarm="{alarm}" sideThreat="{threat}"/>
        <Condition expression="alarm > 0">
          <Action behavior="Rally"/>
        </Condition>
        <Sequence label="Rob the base">
          <Action behavior="Advance"/>
          <Action behavior="Plunder" amount="25"/>
          <Set variable="hasLoot" value="true"/>
        </Sequence>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="health" type="float" sensor="Health"/>
      <Variable name="hasLoot" type="bool"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
