use crate::editor::check::Problem;
use crate::editor::edits::Edit;
use crate::editor::page_types::PageTypes;
use crate::editor::scope::Scope;
use crate::editor::trial::Scenario;
use crate::editor::trial::view::Start;
use crate::editor::view::Answer;
use crate::editor::vocabulary::Vocabulary;
use crate::editor::workspace::Side;

#[test]
fn page_types_are_current() {
    let asked = PageTypes::default().with::<Edit>().with::<Side>().with::<Scenario>();
    let all = asked.with::<Answer>().with::<Problem>().with::<Scope>().with::<Vocabulary>().with::<Start>();
    all.assert_current("protocol.d.ts");
}
