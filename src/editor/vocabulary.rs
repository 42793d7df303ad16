//! The words that trees are made of, for the page's palette, fields and completions.

use crate::project::family::Family;
use behavior_tree::expression::{BUILT_INS, KEYWORDS};
use behavior_tree::tree::{Kind, kinds};
use behavior_tree::value::Type;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Vocabulary {
    kinds: Vec<KindView>,
    /// What a SubTree is when a variable chooses its template.
    chosen_subtree: KindView,
    types: &'static [Type],
    keywords: &'static [&'static str],
    /// The built-in ones.
    functions: Vec<&'static str>,
    /// For each of `functions`, a call with its arguments named.
    usages: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct KindView {
    #[serde(flatten)]
    kind: &'static Kind,
    /// The class that gives its cards their colour and shape.
    family: &'static str,
    takes_parameters: bool,
}

pub fn vocabulary() -> Vocabulary {
    let view = |kind| KindView { kind, family: Family::of(kind).name(), takes_parameters: kind.takes_parameters() };
    let (functions, usages) = BUILT_INS.iter().map(|function| (function.name, function.usage)).unzip();
    Vocabulary {
        kinds: kinds::ALL.iter().copied().map(view).collect(),
        chosen_subtree: KindView { family: Family::SubTree.name(), ..view(&kinds::CHOSEN_SUBTREE) },
        types: &Type::ALL,
        keywords: KEYWORDS,
        functions,
        usages,
    }
}
