//! Any text as an expression: it is refused at a place within it, or the machine agrees with the evaluator on it.

#![no_main]

use behavior_tree::diagnostic::Severity;
use behavior_tree::expression::{self, Scope, VariableId};
use behavior_tree::machine::Agent;
use behavior_tree::testing::{Game, machine};
use behavior_tree::value::{Type, Value};
use behavior_tree_fuzz::load;

const VARIABLES: [(&str, Type, &str); 5] = [
    ("b", Type::Bool, "true"),
    ("n", Type::Int, "7"),
    ("f", Type::Float, "-0.5"),
    ("s", Type::String, "a"),
    ("o", Type::Object, ""),
];

struct Variables;

impl Scope for Variables {
    fn resolve(&mut self, name: &str) -> Option<(VariableId, Type)> {
        (0..).zip(VARIABLES).find_map(|(id, (known, ty, _))| (known == name).then_some((id, ty)))
    }

    fn suggest(&self, _name: &str) -> String {
        String::new()
    }
}

fn compare_with_the_machine(text: &str) {
    let escaped = text.replace('&', "&amp;").replace('"', "&quot;");
    let declared =
        VARIABLES.map(|(name, ty, value)| format!(r#"<Variable name="{name}" type="{ty}" value="{value}"/>"#));
    let guard = format!(r#"<Condition expression="{escaped}"><Wait seconds="1"/></Condition>"#);
    for node in [guard, format!(r#"<Invert><WaitUntil expression="not ({escaped})"/></Invert>"#)] {
        let template = format!("<BehaviorTree>{node}</BehaviorTree><BlackBoard>{}</BlackBoard>", declared.concat());
        let xml = format!(r#"<Root><BehaviorTemplate name="T">{template}</BehaviorTemplate></Root>"#);
        let Some(tree) = load(&xml).trees.pop() else { continue };
        let guarded = tree.nodes[0].attributes.first().and_then(Option::as_ref);
        let (formula, runs_on) =
            guarded.map_or_else(|| (tree.nodes[1].attributes[0].as_ref().unwrap(), false), |guard| (guard, true));
        let value = expression::evaluate(&formula.expr, &|id| Some(tree.variable(id).initial.clone()));
        let calls = Game { calm: 0, ..Game::new(Agent::new(machine(tree), 1.0)) }.tick();
        if let Some(value) = value {
            assert_eq!(calls == ["Done(Running)"], value == Value::Bool(runs_on), "{calls:?}");
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (checked, problems) = expression::check(text, &mut Variables);
    assert_eq!(checked.is_none(), problems.iter().any(|problem| problem.severity == Severity::Error));
    let ranges = problems.into_iter().map(|problem| problem.range).chain(expression::names(text));
    ranges.for_each(|range| assert!(text.get(range).is_some(), "a range lies outside the text"));

    _ = expression::check_name(text);
    expression::guess_value(text);
    for ty in Type::ALL {
        assert!(expression::read_value(text, ty).map_or(true, |value| value.ty() == ty.as_read()));
    }
    if checked.is_some_and(|checked| checked.ty == Type::Bool) {
        compare_with_the_machine(text);
    }
});
