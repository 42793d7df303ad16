use super::{ACT, Folder, file, guarded, including};
use behavior_tree::limits::MAX_DEPTH;
use roxmltree::Document;

const MARKUP: &str = r#"</text><script>"]%%`x`&"#;

fn with_markup() -> Folder {
    let text = quick_xml::escape::escape(MARKUP);
    let nodes = format!(r#"<Action behavior="Walk" label="{text}" to="{text}"/>"#);
    Folder::with(&[("a.xml", &file(&text, &nodes, ""))])
}

#[test]
fn text_from_the_file_stays_text_in_svg() {
    let svg = with_markup().run("render a.xml").out;
    let picture = Document::parse(&svg).unwrap();
    assert!(picture.descendants().all(|element| !element.has_tag_name("script")));
    let texts = picture.descendants().filter(|element| element.has_tag_name("text")).filter_map(|text| text.text());
    assert_eq!(texts.collect::<Vec<_>>(), [MARKUP, "Action", MARKUP, "Walk", &format!("to = {MARKUP}")]);
}

#[test]
fn text_from_the_file_stays_text_in_mermaid() {
    let run = with_markup().run("render a.xml --format mermaid");
    let coded = "#60;/text#62;#60;script#62;#34;#93;#37;#37;#96;x#96;#38;";
    run.expect(0, &["flowchart LR\n", &format!("  n0(\"Action<br>{coded}<br>Walk<br>to = {coded}\"):::action\n")]);
}

#[test]
fn mermaid_numbers_the_branches() {
    let nodes = format!("<Selector><Invert>{ACT}</Invert>{ACT}</Selector>");
    let run = Folder::with(&[("a.xml", &file("T", &nodes, ""))]).run("render a.xml --format mermaid");
    run.expect(0, &["n0 -->|1| n1\n", "n1 --> n2\n", "n0 -->|2| n3\n"]);
}

#[test]
fn cards_stay_on_the_paper_and_clear_of_each_other() {
    let long = format!(r#"<Invert label="{}">{ACT}</Invert>"#, "很长的标签 and more ".repeat(12));
    let nodes =
        format!("<Race>{long}<Sequence label=\"{}\">{ACT}{long}{ACT}</Sequence>{long}</Race>", "长".repeat(300));
    let svg = Folder::with(&[("a.xml", &file("T", &nodes, ""))]).run("render a.xml").out;
    let picture = Document::parse(&svg).unwrap();
    let rectangles: Vec<[u32; 4]> = (picture.descendants().filter(|element| element.has_tag_name("rect")))
        .map(|rect| ["x", "y", "width", "height"].map(|name| rect.attribute(name).map_or(0, |n| n.parse().unwrap())))
        .map(|[x, y, width, height]| [x, y, x + width, y + height])
        .collect();
    let (paper, cards) = rectangles.split_first().unwrap();
    assert_eq!(cards.len(), 10);
    for (place, a) in cards.iter().enumerate() {
        assert!(a[2] < paper[2] && a[3] < paper[3] && a[2] - a[0] < 320, "{a:?}");
        assert!(cards[..place].iter().all(|b| a[0] > b[2] || a[1] > b[3]), "{a:?}");
    }
}

#[test]
fn a_template_is_chosen_by_name_and_subtrees_open_on_request() {
    let main = including("part.xml", &file("Main", r#"<SubTree template="Part"/>"#, ""));
    let folder = Folder::with(&[("a.xml", &main), ("part.xml", &file("Part", r#"<ActionNode behavior="Walk"/>"#, ""))]);
    let text = |options: &str| folder.run(&format!("render a.xml --format text {options}")).out;
    assert_eq!(text(""), "Main\n└─ SubTree Part\n");
    assert_eq!(text("--expand"), "Main\n└─ SubTree Part\n   └─ ActionNode Walk\n");
    assert_eq!(text("--template Part"), "Part\n└─ ActionNode Walk\n");
    assert!(folder.run("render a.xml --template Prat").err.contains("did you mean `Part`?"));
}

#[test]
fn events_slots_lists_and_chosen_subtrees_say_what_they_are_about() {
    let folder = Folder::with(&[("a.xml", include_str!("../fuzz/seeds/tree/events.xml"))]);
    let drawn = "\
T
└─ Priority
   ├─ On noise when=noise.loud > near best=noise.loud restart=true
   │  └─ Send noise to=shared (loud = noise.loud / 2)
   ├─ Slot melee count=2
   │  └─ Commit unless=distance(foe) > 3
   │     └─ Cooldown hit seconds=1 after=start shared=true
   │        └─ Action Swing
   ├─ ForEach foe in route resume=true
   │  └─ SubTree {job} (among JobFarm JobMine)
   └─ Every seconds=dt()
      └─ Set job = if(randomInt(0, 1) == 0, 'JobFarm', 'JobMine')
";
    assert_eq!(folder.run("render a.xml --format text").out, drawn);
    folder.run("render a.xml --format text --expand").expect(0, &["SubTree {job}\n", "└─ SubTree JobMine (depth = 3)"]);
    folder.run("render a.xml --format mermaid").expect(0, &["JobMine\"]]:::subtree", "3\"]:::decorator"]);
}

#[test]
fn a_broken_file_draws_nothing() {
    let run = Folder::with(&[("a.xml", &guarded("T", "hq"))]).run("render a.xml");
    assert!(run.code == 1 && run.out.is_empty() && run.err.starts_with("a.xml:2:24: "), "{}", run.err);
}

#[test]
fn the_deepest_tree_is_drawn() {
    let nodes = format!("{}{ACT}{}", "<Invert>".repeat(MAX_DEPTH - 1), "</Invert>".repeat(MAX_DEPTH - 1));
    let folder = Folder::with(&[("a.xml", &file("T", &nodes, ""))]);
    for format in ["svg", "text", "mermaid"] {
        folder.run(&format!("render a.xml --format {format}")).expect(0, &["Walk"]);
    }
}
