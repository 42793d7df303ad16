//! What the game offers its trees. As JSON it is `catalog.json`, from which the tools learn the same.

use crate::value::Type;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Catalog {
    pub version: u32,
    #[serde(default)]
    pub actions: BTreeMap<String, Offer>,
    #[serde(default)]
    pub sensors: BTreeMap<String, Offer>,
    /// The variables of the shared blackboard that the game passes in.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub shared: BTreeMap<String, Type>,
}

/// An action or a sensor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(optional_fields))]
pub struct Offer {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// `None` when the action declares none, and so takes any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameters: Option<BTreeMap<String, Type>>,
    /// Why a tree may not use it, to be reported wherever one does.
    #[serde(skip)]
    pub fault: Option<String>,
    /// Why it is unlikely to do what was meant, to be reported likewise.
    #[serde(skip)]
    pub warning: Option<String>,
}

impl Catalog {
    pub const VERSION: u32 = 1;
}

impl Default for Catalog {
    fn default() -> Self {
        Self { version: Self::VERSION, actions: BTreeMap::new(), sensors: BTreeMap::new(), shared: BTreeMap::new() }
    }
}
