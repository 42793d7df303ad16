<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Combat.xml"/>
  <Function name="health" type="float"/>
  <BehaviorTemplate name="Raider" race="Raiders">
    <BehaviorTree>
      <Priority>
        <Condition expression="health() &lt; retreatAt or hasLoot or time() > patience">
          <Action behavior="Retreat"/>
        </Condition>
        <SubTree template="Combat" sight="140" reach="85" damage="6" reload="0.75" attackers="3"/>
        <Sequence label="Rob the base">
          <Action behavior="Advance"/>
          <Wait seconds="breakIn"/>
          <Action behavior="Plunder" amount="{loot}"/>
          <Set variable="hasLoot" value="true"/>
        </Sequence>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="hasLoot" type="bool"/>
      <Constant name="retreatAt" type="float" value="15" description="The health below which it gives up."/>
      <Constant name="patience" type="float" value="30" description="Seconds after which it gives up."/>
      <Constant name="breakIn" type="float" value="2" description="Seconds that it takes to get into the base."/>
      <Constant name="loot" type="int" value="25" description="The most minerals that it can carry."/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
