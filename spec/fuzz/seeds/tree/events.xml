<Root><BehaviorTemplate name="T" description="A colonist."><BehaviorTree><Priority>
<On event="noise" when="noise.loud > near" best="noise.loud" restart="true"><Send event="noise" to="shared" loud="{noise.loud / 2}"/></On>
<Slot name="melee" count="2"><Commit unless="distance(foe) > 3">
<Cooldown seconds="1" after="start" name="hit" shared="true"><Action behavior="Swing"/></Cooldown></Commit></Slot>
<ForEach in="route" as="foe" resume="true"><SubTree template="{job}" among="Job*" depth="3"/></ForEach>
<Every seconds="dt()"><Set variable="job" value="if(randomInt(0, 1) == 0, 'JobFarm', 'JobMine')"/></Every>
</Priority></BehaviorTree><BlackBoard><Variable name="job" type="string" values="JobFarm JobMine"/><Variable name="foe" type="object"/>
<Variable name="route" type="object" sensor="S" interval="1" stagger="true"/><Constant name="near" type="float" value="0.2"/></BlackBoard></BehaviorTemplate>
<BehaviorTemplate name="JobFarm"><BehaviorTree><Random repeats="false"><Wait seconds="1"/><Action behavior="A"/></Random></BehaviorTree></BehaviorTemplate>
<BehaviorTemplate name="JobMine"><BehaviorTree><Wait seconds="depth"/></BehaviorTree><BlackBoard><Parameter name="depth" type="int"/></BlackBoard></BehaviorTemplate>
<Event name="noise" keep="0.5"><Field name="loud" type="float" value="1"/></Event><Function name="distance" takes="object" type="float"/>
<BlackBoard><Constant name="most" type="int"/></BlackBoard></Root>
