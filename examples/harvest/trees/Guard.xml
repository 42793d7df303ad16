<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Combat.xml"/>
  <Function name="route" type="object"/>
  <BehaviorTemplate name="Guard" race="Colony">
    <BehaviorTree>
      <Priority>
        <SubTree template="Combat" sight="170" reach="115" damage="7" reload="0.45" attackers="2"/>
        <ForEach in="route()" as="post" resume="true" label="Walk the round">
          <Sequence>
            <Action behavior="Patrol" post="{post}"/>
            <Wait seconds="random(shortestRest, longestRest)"/>
          </Sequence>
        </ForEach>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="post" type="object"/>
      <Constant name="shortestRest" type="float" value="0.5"/>
      <Constant name="longestRest" type="float" value="1.5"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
