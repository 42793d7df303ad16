<?xml version="1.0" encoding="utf-8"?>
<Root>
  <BehaviorTemplate name="Trader">
    <BehaviorTree>
      <Sequence>
        <Action behavior="Walk" distance="{way}"/>
        <Condition expression="hasGoods">
          <Action behavior="Sell"/>
        </Condition>
      </Sequence>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="way" type="float" value="30"/>
      <Variable name="hasGoods" type="bool" value="false"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
