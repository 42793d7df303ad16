<?xml version="1.0" encoding="utf-8"?>
<!-- Mining, with three kinds of node. A SequenceNode takes its first child that does not fail, on every tick. -->
<Root>
  <BehaviorTemplate name="Harvest" race="Colony">
    <BehaviorTree>
      <SequenceNode>
        <ConditionNode expression="IsCarryingRes">
          <SequenceNode>
            <ConditionNode expression="IsNearBase">
              <ActionNode behavior="ReturnRes"/>
            </ConditionNode>
            <ActionNode behavior="MoveToBase"/>
          </SequenceNode>
        </ConditionNode>
        <ConditionNode expression="IsGathering">
          <SequenceNode>
            <!-- Change the time while the game runs, and save. -->
            <ConditionNode expression="fGatheringTime >= 3.0">
              <ActionNode behavior="RetriveRes"/>
            </ConditionNode>
            <ActionNode behavior="GatherRes"/>
          </SequenceNode>
        </ConditionNode>
        <ConditionNode expression="IsNearRes">
          <ActionNode behavior="GatherRes"/>
        </ConditionNode>
        <ActionNode behavior="MoveToRes"/>
      </SequenceNode>
    </BehaviorTree>
    <BlackBoard>
      <Variable name="IsCarryingRes" type="bool"/>
      <Variable name="IsNearBase" type="bool"/>
      <Variable name="IsNearRes" type="bool"/>
      <Variable name="IsGathering" type="bool"/>
      <Variable name="fGatheringTime" type="float"/>
    </BlackBoard>
    <Script filename="HarvestBlackboard.lua" entry="BBUpdate_Harvest"/>
  </BehaviorTemplate>
</Root>
