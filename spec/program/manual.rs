//! The commands in the manual print what it shows.

use super::Folder;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let (page, start) = (page.replace("\r\n", "\n"), format!("{language}\n"));
    page.split("```").filter_map(|block| block.strip_prefix(&start)).map(str::to_owned).collect()
}

fn assert_commands(page: &str, folder: &Folder, count: usize) {
    let blocks = blocks(page, "console");
    assert_eq!(blocks.len(), count);
    for block in blocks {
        let (command, shown) = block.split_once('\n').unwrap();
        assert_eq!(folder.run(command.strip_prefix("$ behavior-tree ").unwrap()).out, shown);
    }
}

#[test]
fn the_command_line() {
    let page = include_str!("../../docs/cli.md");
    let trees = blocks(page, "xml");
    assert_commands(page, &Folder::with(&[("Guard.xml", &trees[0]), ("New.xml", &trees[1])]), 4);
}

#[test]
fn scenarios() {
    let page = include_str!("../../docs/scenarios.md");
    let (tree, scenarios) = (blocks(page, "xml"), blocks(page, "scenarios"));
    assert_commands(page, &Folder::with(&[("Guard.xml", &tree[0]), ("Guard.scenarios", &scenarios[0])]), 1);
}
