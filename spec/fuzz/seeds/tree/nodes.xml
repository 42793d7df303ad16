<?xml version="1.0" encoding="utf-8"?>
<Root><BehaviorTemplate name="T"><BehaviorTree><Priority>
<Condition expression="n &lt; 3 and s == 'a'"><Repeat count="2"><Set variable="n" value="n + 1"/></Repeat></Condition>
<Parallel success="1"><Cooldown seconds="1"><Action behavior="A"/></Cooldown><WaitUntil expression="f > 1"/></Parallel>
<Random><Limit count="1" weight="f"><Wait seconds="random()"/></Limit><Check expression="o != nil"/></Random>
<Utility inertia="1"><Timeout seconds="0.5" score="f"><Action behavior="B" to="{o}" x="1"/></Timeout></Utility>
</Priority></BehaviorTree><BlackBoard><Variable name="n" type="int"/><Variable name="f" type="float" sensor="S"/>
<Variable name="s" type="string" value="a"/><Variable name="o" type="object"/></BlackBoard></BehaviorTemplate></Root>
