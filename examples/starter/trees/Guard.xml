<Root xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="../types/behavior-tree.xsd">
  <BehaviorTemplate name="Guard">
    <BehaviorTree>
      <Priority>
        <Condition expression="distance less 150">
          <Action behavior="Chase" speed="140"/>
        </Condition>
        <Sequence>
          <Action behavior="WalkToPost" speed="70"/>
          <Action behavior="Rest"/>
        </Sequence>
      </Priority>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="distance" type="float" value="1000"/>
    </BlackBoard>
  </BehaviorTemplate>
</Root>
