//! An expression's value as the tick saw it, from the cells in which its reads were kept.

use crate::expression::VariableId;
use crate::machine::Agent;
use crate::plan::Input;
use crate::plan::code::{Code, Leaf};
use crate::value::{Type, rounded, show_number};
use std::convert::Infallible;

/// Gives the string last read from a variable, where the tree does not spell it and the host kept it.
pub type OtherTexts<'a> = &'a dyn Fn(VariableId) -> Option<String>;

impl Agent {
    /// What an expression last came to.
    pub fn last_value(&self, code: &Code) -> f64 {
        let Ok(value) = code.evaluate(&mut |leaf| Ok::<_, Infallible>(self.state.cells[leaf.cell()]));
        value
    }

    /// An expression's last result, and each value that it read, as in "hp is 42.5".
    pub(super) fn recall(&self, code: &Code, texts: OtherTexts) -> (f64, Vec<String>) {
        let cell = |leaf: Leaf| self.state.cells[leaf.cell()];
        let exact = self.last_value(code);
        let Ok(roughly) = code.evaluate(&mut |leaf| Ok::<_, Infallible>(rounded(cell(leaf))));
        // Rounding 29.99999 to 30 would make `hp < 30 is true` look wrong.
        let may_round = (exact - roughly).abs() < 1e-3 && (exact.fract() == 0.0) == (roughly.fract() == 0.0);
        let mut seen = Vec::new();
        let Ok(_) = code.evaluate(&mut |leaf| {
            let value = if may_round { rounded(cell(leaf)) } else { cell(leaf) };
            seen.extend(self.show(leaf, value, texts).filter(|shown| !seen.contains(shown)));
            Ok::<_, Infallible>(cell(leaf))
        });
        (exact, seen)
    }

    fn show(&self, leaf: Leaf, value: f64, texts: OtherTexts) -> Option<String> {
        let input = match leaf {
            Leaf::Time { .. } => return Some(format!("time() is {}", show_number(value))),
            Leaf::Random { .. } => return Some(format!("chance gave {}", show_number(value))),
            Leaf::Read(site) | Leaf::Sensed(site, _) => self.plan().inputs[site.input as usize],
        };
        Some(format!("{} is {}", self.plan().tree.variable(input.variable).name, self.show_input(input, value, texts)?))
    }

    pub(super) fn show_input(&self, input: Input, value: f64, texts: OtherTexts) -> Option<String> {
        Some(match input.ty {
            _ if input.same_as.is_some() => return None,
            Type::Bool | Type::Trigger => (value != 0.0).to_string(),
            Type::Int | Type::Float => show_number(value),
            Type::Object => if value == 0.0 { "nil" } else { "not nil" }.to_owned(),
            Type::String => {
                let spelt = self.plan().text(value).map(str::to_owned);
                spelt.or_else(|| texts(input.variable)).map_or("another string".to_owned(), |text| format!("'{text}'"))
            }
        })
    }
}
