<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Include filename="Alarm.xml"/>
  <Function name="distance" takes="object" type="float"/>
  <BehaviorTemplate name="Combat" description="How both sides fight. It fails when there is nobody to fight.">
    <BehaviorTree>
      <Priority>
        <Condition expression="distance(enemy) &lt; sight">
          <Race>
            <Every seconds="0.5" label="Keep the alarm up">
              <SubTree template="Alarm" threat="{enemy}"/>
            </Every>
            <Priority>
              <Condition expression="distance(enemy) > reach">
                <Action behavior="Chase" target="{enemy}"/>
              </Condition>
              <Cooldown seconds="reload">
                <!-- Each side has a shared blackboard of its own, and so places of its own. -->
                <Slot name="attack" count="attackers">
                  <Commit>
                    <Action behavior="Attack" target="{enemy}" damage="{damage}" windUp="{windUp}"/>
                  </Commit>
                </Slot>
              </Cooldown>
              <Action behavior="Aim" target="{enemy}"/>
            </Priority>
          </Race>
        </Condition>
        <On event="alarm" restart="true" label="Answer the alarm">
          <Timeout seconds="rallyFor">
            <Action behavior="Chase" target="{alarm.threat}"/>
          </Timeout>
        </On>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="enemy" type="object" sensor="NearestEnemy"/>
      <Constant name="windUp" type="float" value="0.3" description="Seconds from the start of an attack to its shot."/>
      <Constant name="rallyFor" type="float" value="3" description="Seconds for which an alarm is followed."/>
      <Parameter name="sight" type="float" value="150"/>
      <Parameter name="reach" type="float" value="50"/>
      <Parameter name="damage" type="float" value="10"/>
      <Parameter name="reload" type="float" value="1" description="Seconds from a shot to the next attack."/>
      <Parameter name="attackers" type="int" value="2" description="How many of a side may attack at once."/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
