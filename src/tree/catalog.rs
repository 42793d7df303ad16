//! What the game offers its trees. As JSON it is `catalog.json`, from which the tools learn the same.

use crate::value::{Type, Value, Values, fits_int};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Not;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Catalog {
    pub version: u32,
    #[serde(default)]
    pub actions: BTreeMap<String, Offer>,
    #[serde(default)]
    pub sensors: BTreeMap<String, Offer>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub functions: BTreeMap<String, Offer>,
    /// The variables of the shared blackboard that the game passes in.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub shared: BTreeMap<String, Type>,
}

/// An action, a sensor or a function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(optional_fields))]
pub struct Offer {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// `None` when the action declares none, and so takes any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameters: Option<BTreeMap<String, Type>>,
    /// For those of the parameters that declare more than a type.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub details: BTreeMap<String, ParameterDetails>,
    /// Why a tree may not use it, to be reported wherever one does.
    #[serde(skip)]
    pub fault: Option<String>,
    /// Why it is unlikely to do what was meant, to be reported likewise.
    #[serde(skip)]
    pub warning: Option<String>,
}

/// What an action says of a parameter besides its type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(optional_fields))]
pub struct ParameterDetails {
    /// Only to be shown: Lua gives the action its defaults.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "page-types", ts(optional, type = "boolean | number | string"))]
    pub default: Option<Value>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub required: bool,
    #[serde(default, skip_serializing_if = "Values::is_any")]
    #[cfg_attr(feature = "page-types", ts(optional, as = "Option<Vec<String>>"))]
    pub values: Values,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub live: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub output: bool,
}

impl Catalog {
    /// The latest that can be read. Version 2 added `functions` and `details`.
    pub const VERSION: u32 = 2;

    /// Gives it the earliest version that can hold it, so that older tools read it if they can.
    /// A whole default loses its `.0`, which only some Luas know of, so that every Lua writes the same text.
    pub fn with_earliest_version(mut self) -> Self {
        for details in self.actions.values_mut().flat_map(|action| action.details.values_mut()) {
            if let Some(Value::Float(whole)) =
                details.default.take_if(|it| matches!(it, Value::Float(x) if fits_int(*x)))
            {
                details.default = Some(Value::Int(whole as i64));
            }
        }
        let is_plain = self.functions.is_empty() && self.actions.values().all(|action| action.details.is_empty());
        Self { version: if is_plain { 1 } else { 2 }, ..self }
    }
}

impl Default for Catalog {
    fn default() -> Self {
        let (actions, sensors, functions, shared) = Default::default();
        Self { version: Self::VERSION, actions, sensors, functions, shared }
    }
}
