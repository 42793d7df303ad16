//! What the designer does in a trial. It refers to everything by name, so it can be played again on an edited tree.

use behavior_tree::tree::Status;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(default)]
pub struct Scenario {
    /// As the option of `tree:spawn`. The default is that of a tree's first agent.
    pub seed: f64,
    pub steps: Vec<Step>,
}

/// One tick, and what happens in the game before and during it. Values are spelt as in a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Step {
    pub dt: f64,
    /// By variable. For one that has a sensor, this is what the sensor gives from now on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub writes: BTreeMap<String, String>,
    /// By action, what each of its Updates returns in this tick. Those left out keep running.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub results: BTreeMap<String, Status>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub endings: Vec<Ending>,
    /// By action, the outputs that it writes if it succeeds in this tick.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub outputs: BTreeMap<String, BTreeMap<String, String>>,
    /// Sent before the tick, in this order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub events: Vec<SentEvent>,
    /// What the game's functions give from now on: by name, or by one call such as `distance(wolf)`, which comes first.
    /// `None` takes that back. At first each gives its type's default.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub functions: BTreeMap<String, Option<String>>,
    /// By Slot, how many other agents hold it from now on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub holders: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct SentEvent {
    pub name: String,
    /// Those left out have their defaults.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "page-types", ts(as = "Option<_>", optional))]
    pub fields: BTreeMap<String, String>,
}

/// Ends one run that was under way before the tick, if the tick updates it. Later runs of its action go on.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct Ending {
    pub action: String,
    /// Which of the action's runs, from 0 and in file order.
    #[serde(default)]
    pub index: usize,
    pub status: Status,
}

impl Step {
    /// Takes in what happens before another step's tick.
    pub fn add(&mut self, other: Step) {
        self.writes.extend(other.writes);
        self.endings.extend(other.endings);
        self.events.extend(other.events);
        self.functions.extend(other.functions);
        self.holders.extend(other.holders);
    }
}
