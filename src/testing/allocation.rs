use crate::machine::{Agent, Machine, Request, Values};
use crate::tree::Status;
use crate::tree::testing::{file, load};
use crate::value::Value;

#[test]
fn a_tick_in_which_no_action_starts_allocates_nothing() {
    let nodes = r#"<Priority>
        <Condition expression="abs(x) > 100 or seen"><Action behavior="Flee"/></Condition>
        <Condition expression="x > 8"><Action behavior="Walk"/></Condition>
        <Timeout seconds="1e9"><Parallel>
            <Action behavior="Walk"/>
            <Repeat><Utility>
                <Check score="x" expression="x == 3"/>
                <Random score="2"><Set variable="x" value="x + 1"/><Wait seconds="random(0, 1)"/></Random>
            </Utility></Repeat>
        </Parallel></Timeout>
    </Priority>"#;
    let variables = r#"<Variable name="x" type="float"/><Variable name="seen" type="bool" sensor="See" interval="1"/>"#;
    let machine = Machine::new(load(&file(nodes, variables)));
    let mut agent = Agent::new(machine.clone(), 1.0);
    let mut starts = 0;
    let mut tick = |x: u32| {
        let board = &mut Values(&machine.plan, &[Value::Float(x.into()), Value::Bool(false)]);
        let mut request = agent.begin(0.25, board);
        while !matches!(request, Request::Done(_)) {
            starts += u32::from(matches!(request, Request::Start { .. }));
            request = agent.resume(Status::Running, board);
        }
    };
    tick(0);
    let allocated = allocation_counter::measure(|| (0..1000).for_each(|count| tick(count / 7 % 12)));
    assert_eq!((starts, allocated.count_total), (1, 0));
}
