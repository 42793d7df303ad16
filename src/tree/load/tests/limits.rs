//! Each limit lets the most through, and refuses one more by name.

use super::*;
use crate::limits::*;

/// Less than any host gives a thread, although an unoptimized build takes several times the stack.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(512 << 10).spawn(test).unwrap().join().unwrap();
}

#[track_caller]
fn assert_limit(limit: usize, problems_at: impl Fn(usize) -> Vec<String>, part: &str) {
    assert_eq!(problems_at(limit), [""; 0]);
    assert_only(&problems_at(limit + 1), part);
}

/// Templates `L0` to `L{length}`, each but the last made by `link` from a use of the next.
fn chain(length: usize, link: impl Fn(&str) -> String) -> String {
    let nodes = |at: usize| if at == length { GO.into() } else { link(&subtree(&format!("L{}", at + 1))) };
    root(&[&(0..=length).map(|at| template(&format!("L{at}"), &nodes(at), "")).collect::<String>()])
}

/// A template of this many nodes, most of them from uses of the second template given.
fn wide(name: &str, nodes: usize) -> [String; 2] {
    let content = subtree("Part").repeat((nodes - 1) / 1000) + &GO.repeat((nodes - 1) % 1000);
    [
        template(name, &format!("<Race>{content}</Race>"), ""),
        template("Part", &format!("<Race>{}</Race>", GO.repeat(998)), ""),
    ]
}

#[test]
fn the_size_of_a_file() {
    let xml = file(GO, "");
    assert_limit(MAX_FILE_BYTES, |bytes| problems(&(xml.clone() + &" ".repeat(bytes - xml.len()))), "limit of 16 MiB");
}

#[test]
fn depth_as_written_and_through_subtrees() {
    on_a_small_stack(|| {
        let nested = |depth: usize| ["<Invert>".repeat(depth - 1), GO.into(), "</Invert>".repeat(depth - 1)].concat();
        assert_limit(MAX_DEPTH, |depth| problems(&file(&nested(depth), "")), "deeper than the limit of 200");
        assert_limit(
            MAX_DEPTH,
            |depth| problems(&chain(depth - 1, str::to_owned)),
            "200, once its subtrees are expanded",
        );
        assert_only(&all(&[("t.xml", &chain(10_000, str::to_owned))]).1, "`L0` is nested deeper");
        let cycle = chain(10_000, str::to_owned).replace(GO, &subtree("L9000"));
        assert!(problems(&cycle).concat().contains("`L9003` -> ... -> `L9997`"));
    });
}

#[test]
fn nodes_once_expanded() {
    assert_limit(MAX_NODES, |nodes| problems(&root(&[&wide("T", nodes).concat()])), "limit of 100,000 nodes");
    assert_only(&problems(&chain(90, |next| format!("<Race>{next}{next}</Race>"))), "limit of 100,000 nodes");
}

#[test]
fn attributes_and_parameters_once_expanded() {
    let used = |count: usize, part: &str| {
        problems(&root(&[&template("T", &format!("<Race>{}</Race>", subtree("S").repeat(count)), ""), part]))
    };
    let text = "x".repeat((1 << 20) - 100);
    let labelled = template("S", &format!(r#"<Action behavior="Go" label="{text}"/>"#), "");
    assert_limit(16, |count| used(count, &labelled), "limit of 16 MiB of attributes");
    let with_default = template("S", GO, &format!(r#"<Parameter name="p" type="string" value="{text}"/>"#));
    assert_limit(16, |count| used(count, &with_default), "limit of 16 MiB of attributes");
}

#[test]
fn an_expression() {
    let check = |expression: String| problems(&file(&format!(r#"<Check expression="{expression}"/>"#), ""));
    assert_limit(MAX_EXPRESSION_BYTES, |bytes| check(format!("{:bytes$}", "true")), "limit of 4096 bytes");
    assert_limit(MAX_EXPRESSION_DEPTH, |depth| check("(".repeat(depth) + "true" + &")".repeat(depth)), "limit of 64");
}

#[test]
fn a_huge_tree_past_a_limit_is_not_searched_for_other_problems() {
    let with = |label_bytes: usize| {
        let (label, long) = ("x".repeat(label_bytes), "1".repeat(5000));
        problems(&file(&format!(r#"<Action behavior="Go" label="{label}" a="{{{long}}}" b="{{nope}}"/>"#), ""))
    };
    assert_eq!(with(1).len(), 2);
    assert_only(&with(3 << 20), "limit of 4096 bytes");
}

#[test]
fn the_sum_of_a_folder() {
    // One long value weighs as much as a thousand nodes, and is quicker to load.
    let value = "x".repeat(1000 * 128 - 200);
    let shared = format!(r#"<BlackBoard><Variable name="s" type="string" value="{value}"/></BlackBoard>"#);
    let folder = |count: usize| {
        let templates: String = (0..count).map(|at| template(&format!("T{at}"), GO, "")).collect();
        all(&[("t.xml", &root(&[&shared, &templates]))]).1
    };
    assert_limit(MAX_LOAD_NODES / 999, folder, "limit of 1,000,000 nodes");
}

/// A template `T` that uses `S` so many times, after these nodes.
fn using(count: usize, nodes: &str) -> String {
    template("T", &format!("<Race>{nodes}{}</Race>", subtree("S").repeat(count)), "")
}

/// A `Wait` whose expression has this many terms, an even number.
fn wait(terms: usize) -> String {
    format!(r#"<Wait seconds="-{}a"/>"#, "a+".repeat(terms / 2 - 1))
}

#[test]
fn terms_once_expanded() {
    let part = template("S", &wait(4000), &variable("a", "float"));
    let with = |terms: usize| {
        let rest = r#"<Wait seconds="1"/>"#.repeat(terms % 4000);
        problems(&root(&[&using(terms / 4000, &rest), &part]))
    };
    assert_limit(MAX_TERMS, with, "limit of 2,000,000 names, values and operators");
}

#[test]
fn all_that_subtrees_multiply_counts_towards_the_sum() {
    let each = |item: &str| (0..1000).map(|at| item.replace('#', &at.to_string())).collect::<String>();
    for (part, uses) in [
        (template("S", &wait(4000), &variable("a", "float")), 200),
        (template("S", GO, &each(r#"<Parameter name="p#" type="int"/>"#)), 100),
        (template("S", &format!(r#"<Action behavior="Go" {}/>"#, each(r#"p#="" "#)), ""), 200),
    ] {
        let users: String = (0..10).map(|at| template(&format!("U{at}"), &subtree("T"), "")).collect();
        assert_only(&all(&[("t.xml", &root(&[&users, &using(uses, ""), &part]))]).1, "limit of 1,000,000 nodes");
    }
}

#[test]
fn calls_of_the_game_and_live_parameters_count_for_each_use() {
    let json = r#"{"version":2,"functions":{"f":{}},"actions":{"Go":{"parameters":{"p":"int"},"details":{"p":{"live":true}}}}}"#;
    let catalog = serde_json::from_str(json).unwrap();
    let calls = format!(r#"<Wait seconds="{}1"/>"#, "f (1) + ".repeat(100));
    let live = format!("<Race>{}</Race>", r#"<Action behavior="Go" p="{1 + 1}"/>"#.repeat(100));
    for (nodes, uses) in [(calls, 630), (live, 980)] {
        let function = r#"<Function name="f" takes="int" type="int"/>"#;
        let users = template("U", &subtree("T"), "");
        let xml = root(&[function, &using(uses, ""), &users, &template("S", &nodes, "")]);
        let options = Options { catalog: Some(&catalog), ..ANY };
        assert_only(&compile(&project(&[("t.xml", &xml)], 1), Select::All, &options).1, "limit of 1,000,000 nodes");
    }
}

#[test]
fn triggers_and_sensed_variables_count_as_three_nodes_in_each_tree() {
    for declared in [r#"type="trigger""#, r#"type="int" sensor="S""#] {
        let variables: String = (0..1000).map(|at| format!(r#"<Variable name="v{at}" {declared}/>"#)).collect();
        let users: String = (0..333).map(|at| template(&format!("U{at}"), &subtree("S"), "")).collect();
        assert_only(&all(&[("t.xml", &root(&[&users, &template("S", GO, &variables)]))]).1, "limit of 1,000,000 nodes");
    }
}

#[test]
fn the_bytes_of_one_load() {
    // One file under many names, which is parsed only once.
    let with = |bytes: usize| {
        let includes: String = (0..127).map(|at| include(&format!("{at}.xml"))).collect();
        let padded = |xml: String, size: usize| (xml.clone() + &" ".repeat(size - xml.len())).into_bytes();
        let mut project = Project::new();
        project.open("main");
        let read = |path: &str| match path {
            "main" => Ok(padded(root(&[&includes]), bytes - (127 << 20))),
            "RaceGlobal.xml" => Err("no such file".into()),
            _ => Ok(padded(root(&[]), 1 << 20)),
        };
        project.read_with_real_paths(read, |path| Some((path == "main").to_string()));
        compile(&project, Select::All, &ANY).1
    };
    assert_limit(MAX_LOAD_BYTES, with, "limit of 128 MiB of files");
}

/// Loads `0.xml` from a reader that makes each file from its path.
fn endless(make: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let mut project = Project::new();
    project.open("0.xml");
    project.read_with(|path| make(path).map(String::into_bytes).ok_or("no such file".into()));
    compile(&project, Select::All, &ANY).1
}

#[test]
fn the_files_of_one_load() {
    on_a_small_stack(|| {
        let chain = |files: usize| {
            endless(|path| {
                let next = path.strip_suffix(".xml")?.parse::<usize>().ok()? + 1;
                Some(if next == files {
                    root(&[])
                } else {
                    format!(r#"<Root><Include filename="{next}.xml"/></Root>"#)
                })
            })
        };
        // The absent RaceGlobal.xml counts as one.
        assert_limit(MAX_FILES - 1, chain, "limit of 20000 files");
    });
}

#[test]
fn the_length_of_a_path() {
    let including = |bytes: usize| {
        let first = format!(r#"<Root><Include filename="{}"/></Root>"#, "a".repeat(bytes));
        endless(|path| Some(if path == "0.xml" { first.clone() } else { root(&[]) }))
    };
    assert_limit(MAX_PATH_BYTES, including, "limit of 4096 bytes");
}

#[test]
fn the_problems_listed() {
    let listed = |count: usize| problems(&file(&format!("<Race>{}</Race>", "<Wait/>".repeat(count)), ""));
    assert!(listed(MAX_PROBLEMS).iter().all(|problem| problem.contains("needs the attribute")));
    let many = listed(10 * MAX_PROBLEMS);
    assert_eq!(many.len(), MAX_PROBLEMS + 1);
    assert!(many[MAX_PROBLEMS].ends_with("there are more errors; only the first 500 are listed"));
}

#[test]
fn the_arguments_of_a_function() {
    let with = |count: usize| {
        problems(&file_with(GO, "", &format!(r#"<Function name="f" takes="{}" type="int"/>"#, "int ".repeat(count))))
    };
    assert_limit(MAX_ARGUMENTS, with, "limit of 32 arguments");
}

/// A template `T` with this many chosen subtrees, and templates from `J0` that have these nodes.
fn choosing(count: usize, among: &str, jobs: usize, nodes: &str) -> Vec<String> {
    let chosen = format!(r#"<SubTree template="{{job}}" among="{among}"/>"#).repeat(count);
    let jobs: String = (0..jobs).map(|at| template(&format!("J{at}"), nodes, "")).collect();
    problems(&file_with(&format!("<Race>{chosen}</Race>"), &variable("job", "string"), &jobs))
}

#[test]
fn every_candidate_counts_before_any_is_expanded() {
    let nodes = format!("<Race>{}</Race>", GO.repeat(98));
    assert_limit(99, |count| choosing(count, "J*", 10, &nodes), "limit of 100,000 nodes");
    assert!(choosing(1100, "J*", 1000, GO).concat().contains("limit of 1,000,000 candidates"));
    let patterns = format!("J0 {}", format!("*{} ", "x".repeat(100)).repeat(700));
    assert_only(&choosing(1, &patterns, 1000, GO), "64 MiB of template names");
}

#[test]
fn the_fields_of_an_event_count_for_each_on() {
    let fields: String = (0..1000).map(|at| format!(r#"<Field name="f{at}" type="int"/>"#)).collect();
    let nodes = format!("<Race>{}</Race>", format!(r#"<On event="e">{GO}</On>"#).repeat(1000));
    let event = format!(r#"<Event name="e">{fields}</Event>"#);
    assert_only(&problems(&file_with(&nodes, "", &event)), "limit of 16 MiB of attributes");
}
