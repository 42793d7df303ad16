//! How a kind of node is declared. The checker, the palette, the schema and the reference page all follow from it.

use super::rule::Rule;
use crate::value::{Type, fits_int};
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Kind {
    /// The main name first.
    pub names: &'static [&'static str],
    pub summary: &'static str,
    pub children: Children,
    pub attributes: &'static [Attribute],
    /// What each child may carry for this node's use.
    pub child_attribute: Option<Attribute>,
    #[serde(skip)]
    pub role: Role,
    #[serde(skip)]
    pub writes: Writes,
    #[serde(skip)]
    takes_parameters: bool,
}

/// What a node itself may write while it is ticked, leaving out its children and the callbacks in its expressions.
/// The proofs in `analysis` rest on this, so every kind has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    Nothing,
    /// Only variables that are private to it, before anything below it can read them.
    Private,
    /// Those, and the variable that it names.
    Variable,
    /// It calls the game, which may write any variable.
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Children {
    None,
    One,
    Many,
}

/// Who carries out a kind. A new kind is a `Rule`; the others are compiled to jumps, or are the machine's own work.
#[derive(Clone, Copy)]
pub enum Role {
    Rule(&'static dyn Rule),
    Priority,
    Condition,
    Action,
    SubTree,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Attribute {
    pub name: &'static str,
    pub summary: &'static str,
    pub holds: Holds,
    /// Whether it is evaluated on every tick, where `random` is refused, or once on entry.
    pub every_tick: bool,
    pub absent: Absent,
    #[serde(skip)]
    pub timing: Timing,
}

/// When the machine gives a rule an attribute's value. Each that it ever gives takes a number in every agent and save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timing {
    Never,
    /// When the rule asks with `Step::Evaluate`.
    OnRequest,
    OnEntry,
    EveryTick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Holds {
    /// An expression that gives a bool.
    Condition,
    /// An expression that gives a number, 0 or more.
    Seconds,
    /// An expression that gives a whole number, 0 or more.
    Count,
    /// An expression that gives a finite number, 0 or more.
    Weight,
    /// An expression that gives any number but NaN.
    Number,
    /// `true` or `false`, not an expression.
    Flag,
    /// An expression of the type of the node's variable.
    Value,
    /// An action's name.
    Behavior,
    /// The name of a variable that the node writes.
    Variable,
    /// A template's name. Where a variable has it, the rule sees that child's position, or -1 for an empty string.
    Template,
    /// An event's name.
    Event,
    /// Any text, which nodes have in common with others that spell it.
    Name,
    /// One of these words, in any letter case. The rule sees its index.
    Word(&'static [&'static str]),
    /// An expression that gives an object, which is a Lua list or nil.
    List,
}

/// What leaving an attribute out means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Absent {
    Refused,
    /// The rule sees `value`; people are told `shown`.
    Means {
        #[serde(skip)]
        value: f64,
        shown: &'static str,
    },
}

impl Kind {
    /// A kind without attributes, for declarations to start from.
    pub const fn new(
        names: &'static [&'static str],
        summary: &'static str,
        children: Children,
        role: Role,
        writes: Writes,
    ) -> Self {
        Self { names, summary, children, attributes: &[], child_attribute: None, role, writes, takes_parameters: false }
    }

    pub const fn with_parameters(self) -> Self {
        Self { takes_parameters: true, ..self }
    }

    pub const fn with(self, attributes: &'static [Attribute]) -> Self {
        Self { attributes, ..self }
    }

    pub const fn asking_children(self, attribute: Attribute) -> Self {
        Self { child_attribute: Some(attribute), ..self }
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Whether attributes that it does not declare are parameters.
    pub fn takes_parameters(&self) -> bool {
        self.takes_parameters
    }
}

/// Each kind is one static. Names would not do, as a chosen subtree is spelled `SubTree` too.
impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Attribute {
    pub const fn required(name: &'static str, holds: Holds, summary: &'static str) -> Self {
        let timing = if holds.ty().is_some() { Timing::OnEntry } else { Timing::Never };
        Self { name, summary, holds, every_tick: false, absent: Absent::Refused, timing }
    }

    pub const fn or(self, value: f64, shown: &'static str) -> Self {
        Self { absent: Absent::Means { value, shown }, ..self }
    }

    pub const fn on_every_tick(self) -> Self {
        Self { every_tick: true, timing: Timing::EveryTick, ..self }
    }

    pub const fn on_request(self) -> Self {
        Self { every_tick: true, timing: Timing::OnRequest, ..self }
    }

    /// For a flag or a word that only chooses the rule. See `Rule::variant`.
    pub const fn fixed(self) -> Self {
        Self { timing: Timing::Never, ..self }
    }

    /// For an event's name: on every tick the rule sees how many of that event wait.
    pub const fn counted(self) -> Self {
        Self { timing: Timing::EveryTick, ..self }
    }
}

impl Holds {
    /// The type that the attribute's value must fit, if that is a number or a bool, which the rule then sees.
    pub const fn ty(self) -> Option<Type> {
        match self {
            Holds::Condition | Holds::Flag => Some(Type::Bool),
            Holds::Seconds | Holds::Count | Holds::Weight | Holds::Number => Some(Type::Float),
            Holds::Word(_) => Some(Type::Int),
            Holds::Value | Holds::List => None,
            Holds::Behavior | Holds::Variable | Holds::Template | Holds::Event | Holds::Name => None,
        }
    }

    pub fn is_expression(self) -> bool {
        use Holds::{Condition, Count, List, Number, Seconds, Value, Weight};
        matches!(self, Condition | Seconds | Count | Weight | Number | Value | List)
    }

    /// Refuses a number with what it should have been. Constants are checked on load, the rest as they are evaluated.
    #[inline]
    pub fn check(self, number: f64) -> Result<(), &'static str> {
        let (fits, wanted) = match self {
            Holds::Seconds => (number >= 0.0, "a number of seconds, 0 or more"),
            Holds::Count => (number >= 0.0 && fits_int(number), "a whole number, 0 or more"),
            Holds::Weight => (number >= 0.0 && number.is_finite(), "a finite number, 0 or more"),
            Holds::Number => (!number.is_nan(), "a number"),
            Holds::Template => (!number.is_nan(), "the name of one of its candidates"),
            _ => return Ok(()),
        };
        if fits { Ok(()) } else { Err(wanted) }
    }
}
