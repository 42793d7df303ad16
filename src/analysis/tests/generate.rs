//! Seeded random trees over few variables and constants, so that conditions often contradict each other.

use super::{ACT, when};
use crate::random::Random;
use crate::tree::Variable;
use crate::value::{Type, Value};

#[rustfmt::skip]
const QUESTIONS: &[&str] = &[
    "seen", "not seen", "hit", "not hit", "o == nil", "o != nil", "time() > 1", "ask()", "not ask()", "o == route",
    "if(b, s, 'x') == 'x'", "if(seen, mood, s) != s",
];

#[rustfmt::skip]
const DECORATORS: &[&str] = &[
    "Invert", "AlwaysSucceed", "AlwaysFail", "Repeat", "Retry", r#"Repeat count="n * n""#, r#"Retry count="n * n""#,
    r#"Timeout seconds="0.25""#, r#"Cooldown seconds="0.5""#, r#"Limit count="3""#,
    r#"Cooldown seconds="0.5" name="c" after="any""#, r#"Cooldown seconds="0.5" name="c" shared="true""#,
    r#"On event="noise""#, r#"On event="noise" when="ask()" best="n" restart="true""#,
    r#"Slot name="s" count="n * n""#, r#"Every seconds="0.5""#, r#"ForEach in="route" as="n""#,
    r#"ForEach in="route" as="s" resume="true""#,
];

pub struct Generator {
    random: Random,
    /// Only Priorities, Conditions and Actions, and only what the proofs decide exactly.
    plain: bool,
}

/// One value from each stretch that the generated constants tell apart.
pub fn values(variable: &Variable) -> Vec<Value> {
    match variable.ty {
        Type::Bool | Type::Trigger => [false, true].map(Value::Bool).into(),
        Type::Int => [-1, 0, 1, 2].map(Value::Int).into(),
        Type::Float => [f64::NEG_INFINITY, -0.0, 0.25, 0.5, 0.75, 1.0, 2.0, f64::NAN].map(Value::Float).into(),
        Type::String if !variable.values.is_any() => variable.values.iter().cloned().map(Value::String).collect(),
        Type::String => ["x", "y", "z"].map(|text| Value::String(text.into())).into(),
        Type::Object => vec![Value::Nil, Value::Bool(true)],
    }
}

impl Generator {
    pub fn new(seed: u32, plain: bool) -> Self {
        Self { random: Random::from_seed(seed.into()), plain }
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.random.unit() * count as f64) as usize
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn expression(&mut self, depth: usize) -> String {
        let comparison = self.pick(&["==", "!=", "&lt;", "&lt;=", ">", ">="]);
        let (equality, constant) = (self.pick(&["==", "!="]), self.pick(&["0", "0.5", "1"]));
        match self.below(if depth == 0 { 9 } else { 14 }) {
            0 | 1 => self.pick(&["a", "not a", "b", "a == false", "hard", "not hard"]).into(),
            2 | 3 => format!("{} {comparison} {constant}", self.pick(&["n", "f"])),
            4 => format!("{constant} {comparison} {}", self.pick(&["n", "f"])),
            5 => format!("s {equality} {}", self.pick(&["'x'", "'y'"])),
            6 | 7 if self.plain => format!("o {equality} nil"),
            6 => self.pick(QUESTIONS).into(),
            7 => {
                let sides = ["n", "f", "n + 1", "f * 0", "1 / f", "n % n", "0 / 0", "far(f)", "dt()", "if(a, n, f)"];
                format!("{} {comparison} {}", self.pick(&sides), self.pick(&sides))
            }
            8 => format!("mood {equality} {}", self.pick(&["'calm'", "'wary'", "'alert'"])),
            9 => format!("if({})", [0, 0, depth - 1].map(|depth| self.expression(depth)).join(", ")),
            10 => format!("not ({})", self.expression(depth - 1)),
            _ => {
                let operator = self.pick(&["and", "or", "and", "or", "xor", "==", "!="]);
                format!("({}) {operator} ({})", self.expression(depth - 1), self.expression(depth - 1))
            }
        }
    }

    pub fn node(&mut self, depth: usize, subtrees: bool) -> String {
        match self.below(if self.plain { 8 } else { 10 }) {
            _ if depth == 0 => self.leaf(subtrees),
            0 => self.leaf(subtrees),
            1..=4 => when(&self.expression(2), &self.node(depth - 1, subtrees)),
            5 | 6 if !self.plain => {
                let commit = self.pick(&["Commit", "Commit", r#"Commit unless="b""#, r#"Commit unless="seen""#]);
                let tag = if self.below(5) < 2 { commit } else { self.pick(DECORATORS) };
                element(tag, &self.node(depth - 1, subtrees))
            }
            _ => self.composite(depth, subtrees),
        }
    }

    pub fn composite(&mut self, depth: usize, subtrees: bool) -> String {
        let tags = [
            "Priority",
            "Priority",
            "Selector",
            "Selector",
            "Sequence",
            "Sequence",
            r#"Sequence resume="true""#,
            "Parallel",
            "Race",
            "Random",
            "Utility",
        ];
        let tag = if self.plain { "Priority" } else { self.pick(&tags) };
        let children: Vec<String> = (0..3).map(|_| self.node(depth - 1, subtrees)).collect();
        let scored = |child: &String| match (tag, child.find([' ', '>'])) {
            ("Utility", Some(at)) => format!(r#"{} score="n * {}"{}"#, &child[..at], child.len() % 3, &child[at..]),
            _ => child.clone(),
        };
        element(tag, &children.iter().map(scored).collect::<String>())
    }

    /// Few kinds and fewer conditions, so that a proof which overlooks a Commit, a call or a ForEach is soon made.
    pub fn narrow(&mut self, depth: usize) -> String {
        let test = self.pick(&["n > 0", "n > 0", "n &lt;= 0", "n &lt;= 0", "a", "ask()", "not ask()"]);
        match self.below(if depth == 0 { 2 } else { 11 }) {
            0 => r#"<Wait seconds="0.25"/>"#.into(),
            1 => format!(r#"<Check expression="{test}"/>"#),
            2..=5 => when(test, &self.narrow(depth - 1)),
            6 | 7 => element(self.pick(&["Commit", "Commit", r#"ForEach in="route" as="n""#]), &self.narrow(depth - 1)),
            _ => {
                let tag = self.pick(&["Priority", "Priority", "Sequence", "Parallel"]);
                element(tag, &[(); 3].map(|()| self.narrow(depth - 1)).concat())
            }
        }
    }

    fn leaf(&mut self, subtrees: bool) -> String {
        match self.below(if self.plain { 1 } else { 12 }) {
            0..=2 => ACT.into(),
            3..=5 => format!(r#"<Check expression="{}"/>"#, self.expression(1)),
            6 => format!(r#"<WaitUntil expression="{}"/>"#, self.expression(1)),
            7 => {
                let (variable, value) =
                    self.pick(&[("a", "not a"), ("n", "1 - n"), ("f", "n"), ("b", "seen"), ("s", "'x'")]);
                format!(r#"<Set variable="{variable}" value="{value}"/>"#)
            }
            8 if subtrees => format!(r#"<SubTree template="{}"/>"#, self.pick(&["Part", "Part", "{job}"])),
            9 => {
                let others = [
                    r#"<Send event="noise" loud="{f}"/>"#,
                    r#"<Send event="noise" loud="{far(f)}"/>"#,
                    r#"<Action behavior="A" to="{ask()}"/>"#,
                    r#"<Check expression="randomInt(0, 1) == 0"/>"#,
                    r#"<Check expression="randomInt(0, 1) != 0"/>"#,
                ];
                self.pick(&others).into()
            }
            _ => r#"<Wait seconds="0.25"/>"#.into(),
        }
    }
}

fn element(tag: &str, children: &str) -> String {
    format!("<{tag}>{children}</{}>", tag.split(' ').next().unwrap())
}
