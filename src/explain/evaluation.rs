//! An expression's value as the tick saw it, from the cells in which its reads were kept.

use crate::expression::{Expr, VariableId};
use crate::machine::Agent;
use crate::plan::code::{Code, Leaf};
use crate::tree::{Formula, Home};
use crate::value::{Type, rounded, show_number};
use std::convert::Infallible;
use std::sync::Arc;

/// Gives what only the host knows of a variable: the string last read from it, where the tree does not spell that, or how
/// to show a field of the event that an On took.
pub type OtherTexts<'a> = &'a dyn Fn(VariableId) -> Option<String>;

/// An expression, what it came to, and the values that decided it.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub formula: Formula,
    /// A bool is 0 or 1.
    pub result: f64,
    /// In the order of reading, without those that `and` and `or` skipped.
    pub readings: Vec<Reading>,
    /// False where rounding the result would hide how it compares with another.
    pub may_round: bool,
}

/// One value that an expression read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub source: Source,
    pub name: Arc<str>,
    /// As the machine had it, which for a string or an object is only a stand-in.
    pub number: f64,
    /// `None` for a string that the tree does not spell and the host did not keep.
    pub text: Option<String>,
    pub is_string: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Variable(VariableId),
    Clock,
    Dt,
    Chance,
}

impl Evaluation {
    pub fn holds(&self) -> bool {
        self.result != 0.0
    }

    /// Whether the expression is one value alone, so that its result says all.
    pub(super) fn is_bare(&self) -> bool {
        matches!(self.formula.expr, Expr::Variable(_) | Expr::GameCall(..))
    }
}

impl Agent {
    /// The value last seen at one place in an expression.
    pub(super) fn last_read(&self, leaf: Leaf) -> f64 {
        leaf.last_value(&self.state.cells)
    }

    /// What an expression last came to.
    pub fn last_value(&self, code: &Code) -> f64 {
        let Ok(value) = code.evaluate(&mut |leaf| Ok::<_, Infallible>(self.last_read(leaf)));
        value
    }

    pub(super) fn evaluation(&self, formula: &Formula, code: &Code, texts: OtherTexts) -> Evaluation {
        let (result, readings) = (self.last_value(code), self.readings(code, texts));
        Evaluation { formula: formula.clone(), result, readings, may_round: true }
    }

    pub(super) fn readings(&self, code: &Code, texts: OtherTexts) -> Vec<Reading> {
        let exact = self.last_value(code);
        let Ok(roughly) = code.evaluate(&mut |leaf| Ok::<_, Infallible>(rounded(self.last_read(leaf))));
        // Rounding 29.99999 to 30 would make `hp < 30 is true` look wrong.
        let may_round = (exact - roughly).abs() < 1e-3 && (exact.fract() == 0.0) == (roughly.fract() == 0.0);
        let mut readings = Vec::<Reading>::new();
        let Ok(_) = code.evaluate(&mut |leaf| {
            let is_new = |new: &Reading| !readings.iter().any(|it| it.name == new.name && it.text == new.text);
            readings.extend(self.reading(leaf, may_round, texts).filter(is_new));
            Ok::<_, Infallible>(self.last_read(leaf))
        });
        readings
    }

    pub(super) fn reading(&self, leaf: Leaf, may_round: bool, texts: OtherTexts) -> Option<Reading> {
        let number = self.last_read(leaf);
        let shown = if may_round { rounded(number) } else { number };
        let (source, name, text) = match leaf {
            Leaf::Time { .. } => (Source::Clock, "time()".into(), Some(show_number(shown))),
            Leaf::Random { .. } => (Source::Chance, "random()".into(), Some(show_number(shown))),
            Leaf::Dt { .. } => (Source::Dt, "dt()".into(), Some(show_number(shown))),
            Leaf::Store { .. } => return None,
            Leaf::Constant { variable, .. } => {
                let constant = self.plan().tree.variable(variable);
                (Source::Variable(variable), constant.name.clone(), self.show_value(variable, shown, texts))
            }
            // This is a copy of a value that has been read already.
            Leaf::Read(site) if self.plan().tree.variable(site.variable).home == Home::Temporary => return None,
            Leaf::Read(site) | Leaf::Sensed(site, _) | Leaf::Call(site, _) => {
                let input = Some(self.plan().inputs[site.input as usize]).filter(|input| input.same_as.is_none())?;
                let name = self.plan().tree.variable(input.variable).name.clone();
                (Source::Variable(input.variable), name, self.show_value(input.variable, shown, texts))
            }
        };
        let is_string = matches!(source, Source::Variable(id) if self.plan().tree.variable(id).ty == Type::String);
        Some(Reading { source, name, number, text, is_string })
    }

    fn show_value(&self, variable: VariableId, value: f64, texts: OtherTexts) -> Option<String> {
        Some(match self.plan().tree.variable(variable).ty {
            Type::Bool | Type::Trigger => (value != 0.0).to_string(),
            Type::Int | Type::Float => show_number(value),
            Type::Object => if value == 0.0 { "nil" } else { "not nil" }.to_owned(),
            Type::String => {
                format!("'{}'", self.plan().text(value).map(str::to_owned).or_else(|| texts(variable))?)
            }
        })
    }
}
