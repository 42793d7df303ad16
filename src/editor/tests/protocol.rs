use crate::editor::edits::Edit;
use crate::editor::page_types::PageTypes;

#[test]
fn page_types_are_current() {
    PageTypes::default().with::<Edit>().assert_current("protocol.d.ts");
}
