use crate::editor::comparison::{Baseline, Comparison};
use crate::editor::edits::Edit;
use crate::editor::fixes::Fixable;
use crate::editor::page_types::PageTypes;
use crate::editor::scenarios::{Route, ScenarioView};
use crate::editor::scope::Scope;
use crate::editor::trial::view::Start;
use crate::editor::uses::Use;
use crate::editor::view::Answer;
use crate::editor::vocabulary::Vocabulary;
use crate::editor::workspace::Side;
use crate::trial::scenario::Scenario;

#[test]
fn page_types_are_current() {
    let asked = PageTypes::default().with::<Edit>().with::<Side>().with::<Scenario>().with::<Baseline>();
    let all = asked.with::<Answer>().with::<Fixable>().with::<Scope>().with::<Vocabulary>().with::<Start>();
    let all = all.with::<Comparison>().with::<Route>().with::<ScenarioView>().with::<Use>();
    all.assert_current("protocol.d.ts");
}
