use super::Folder;

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let page = include_str!("../../docs/cli.md").replace("\r\n", "\n");
    let blocks = |language: &'static str| page.split("```").filter_map(move |block| block.strip_prefix(language));
    let folder = Folder::with(&[("Guard.xml", blocks("xml\n").next().unwrap())]);
    assert_eq!(blocks("console\n").count(), 3);
    for block in blocks("console\n") {
        let (command, shown) = block.split_once('\n').unwrap();
        assert_eq!(folder.run(command.strip_prefix("$ behavior-tree ").unwrap()).out, shown);
    }
}
