<?xml version="1.0" encoding="utf-8"?>
<Root>
  <Event name="alarm" description="Someone on this side has seen an enemy.">
    <Field name="threat" type="object"/>
  </Event>
  <BehaviorTemplate name="Alarm" description="Tells the rest of this side about an enemy.">
    <BehaviorTree>
      <AlwaysSucceed>
        <!-- One voice at a time: a thousand frightened workers would otherwise each tell all the others. -->
        <Cooldown name="alarm" shared="true" seconds="0.5" label="Raise the alarm">
          <Send event="alarm" to="shared" threat="{threat}"/>
        </Cooldown>
      </AlwaysSucceed>
    </BehaviorTree>
    <BlackBoard>
      <Parameter name="threat" type="object"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
