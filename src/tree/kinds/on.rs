use super::prelude::*;

pub static KIND: Kind = Kind::new(
    &["On"],
    "Takes a waiting event and runs its child, where `event.field` is in reach. Fails if there is none.",
    Children::One,
    Role::Rule(&On { restarts: false, has_best: false }),
    Writes::Private,
)
.with(&[
    Attribute::required("event", Holds::Event, "The event's name.").counted(),
    Attribute::required("when", Holds::Condition, "Take only an event for which this is true.")
        .or(1.0, "true")
        .on_request(),
    Attribute::required("best", Holds::Number, "Take the event for which this is highest.")
        .or(0.0, "the oldest")
        .on_request(),
    Attribute::required("restart", Holds::Flag, "A new event interrupts the child and starts it afresh.")
        .or(0.0, "false")
        .fixed(),
]);

// Its attributes.
const WAITING: usize = 0;
const WHEN: usize = 1;
const BEST: usize = 2;

// Its memory: the index of the event that it is looking at, 1 more than that of the best so far, and that one's `best`.
const SHOWN: usize = 0;
const CHOSEN: usize = 1;
const HIGHEST: usize = 2;

struct On {
    restarts: bool,
    has_best: bool,
}

fn show(node: &mut Visit, index: f64) -> Step {
    node.memory[SHOWN] = index;
    Step::Call(Call::ShowEvent, index as u32)
}

fn without_event(node: &Visit) -> Step {
    if node.child_runs { Step::Child(0) } else { Step::Done(Status::Failure) }
}

impl Rule for On {
    fn variant(&self, written: &[Option<f64>]) -> Option<&'static dyn Rule> {
        Some(match (written[3] == Some(1.0), written[2].is_some()) {
            (false, false) => return None,
            (false, true) => &On { restarts: false, has_best: true },
            (true, false) => &On { restarts: true, has_best: false },
            (true, true) => &On { restarts: true, has_best: true },
        })
    }

    fn memory(&self) -> Memory {
        Memory::of(3)
    }

    fn stays(&self) -> bool {
        !self.restarts
    }

    fn reconsiders(&self) -> bool {
        self.restarts
    }

    fn tick(&self, node: &mut Visit) -> Step {
        if node.attributes[WAITING] == 0.0 || (node.child_runs && !self.restarts) {
            return without_event(node);
        }
        node.memory[CHOSEN] = 0.0;
        show(node, 0.0)
    }

    fn after_call(&self, node: &mut Visit, call: Call, has_event: bool) -> Step {
        match (call, has_event) {
            (Call::ShowEvent, true) => Step::Evaluate(0),
            (Call::ShowEvent, false) if node.memory[CHOSEN] > 0.0 => {
                Step::Call(Call::TakeEvent, node.memory[CHOSEN] as u32 - 1)
            }
            (_, true) if node.child_runs => Step::Restart,
            (_, true) => Step::Child(0),
            (_, false) => without_event(node),
        }
    }

    fn after_evaluate(&self, node: &mut Visit, attribute: u32) -> Step {
        let (shown, best) = (node.memory[SHOWN], node.attributes[BEST]);
        match attribute {
            0 if node.attributes[WHEN] == 0.0 => {}
            0 if self.has_best => return Step::Evaluate(1),
            0 => return Step::Call(Call::TakeEvent, shown as u32),
            _ if node.memory[CHOSEN] == 0.0 || best > node.memory[HIGHEST] => {
                (node.memory[CHOSEN], node.memory[HIGHEST]) = (shown + 1.0, best);
            }
            _ => {}
        }
        show(node, shown + 1.0)
    }
}
