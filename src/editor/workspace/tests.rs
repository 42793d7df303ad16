use super::matching::recognize;
use super::merge::{Merged, Side, merge};
use super::version::Version;
use behavior_tree::document::Document;
use behavior_tree::document::edit::{Draft, InsertionPoint};
use behavior_tree::random::Random;

const BASE: &str = "<R>\n  <S n='1'>\n    <!-- why -->\n    <A n='a'/>\n    <A n='b'/>\n  </S>\n  <S n='2'>\n    <A n='c'/>\n  </S>\n  <E/>\n</R>\n";

fn parse(text: &str) -> Version {
    Version::new(Document::parse("t.xml", text, 0), [])
}

/// Both sides are known only by their text, as a change on disk is.
fn merged(base: &str, mine: &str, theirs: &str, winner: Side) -> Merged {
    let base = parse(base);
    merge(&base, &recognize(&base, mine), &recognize(&base, theirs), winner)
}

fn edited(replacements: &[(&str, &str)]) -> String {
    replacements.iter().fold(BASE.to_owned(), |text, (from, to)| text.replace(from, to))
}

#[test]
fn changes_to_different_elements_merge_in_any_spacing() {
    let move_c = [("    <A n='c'/>\n", ""), ("<A n='b'/>\n", "<A n='b'/>\n    <A n='c'/>\n")];
    let cases: [(&[_], &[_]); 7] = [
        (&[("'a'", "'mine'")], &[("'b'", "'theirs'")]),
        (&[("'a'", "'mine'")], &[("why", "because")]),
        (&[("'a'", "'mine'")], &[("    <A n='b'/>\n", "")]),
        (&[("<S n='2'>", "<S n='2' x='y'>")], &[("<A n='c'/>", "<A n='c'/>\n    <N/>")]),
        (&move_c, &[("'c'", "'theirs'")]),
        (&[("<E/>", "<E><N/></E>")], &[("<E", "<E x='y'")]),
        (&[("<A n='b'/>", "<W><A n='b'/></W>")], &[("'b'", "'theirs'")]),
    ];
    for ((mine, theirs), ending) in cases.iter().flat_map(|case| ["\n", "\r\n", " "].map(|ending| (case, ending))) {
        let [base, mine, theirs, both] =
            [&[], *mine, *theirs, &[*mine, *theirs].concat()].map(|it| edited(it).replace('\n', ending));
        for result in [merged(&base, &mine, &theirs, Side::Mine), merged(&base, &theirs, &mine, Side::Mine)] {
            assert_eq!((result.version.text(), result.conflicts.len()), (&*both, 0));
        }
    }
}

#[test]
fn additions_at_one_place_are_both_kept_unless_they_are_the_same() {
    let adding = |name: &str| edited(&[("<A n='c'/>", &format!("<A n='c'/>{name}"))]);
    assert_eq!(merged(BASE, &adding("<M/>"), &adding("<T/>"), Side::Mine).version.text(), adding("<M/><T/>"));
    assert_eq!(merged(BASE, &adding("<M/>"), &adding("<M/><T/>"), Side::Mine).version.text(), adding("<M/><T/>"));
}

#[test]
fn a_change_of_line_endings_reaches_the_other_sides_lines() {
    let mine = edited(&[("<E/>", "<E/>\n  <N/>")]);
    assert_eq!(merged(BASE, &mine, &BASE.replace('\n', "\r\n"), Side::Mine).version.text(), mine.replace('\n', "\r\n"));
}

#[test]
fn a_conflict_names_both_versions_and_the_winner_takes_only_that_element() {
    let (mine, theirs) = (edited(&[("'c'", "'mine'"), ("'a'", "'x'")]), edited(&[("'c'", "'theirs'"), ("'b'", "'y'")]));
    for (winner, name) in [(Side::Mine, "'mine'"), (Side::Theirs, "'theirs'")] {
        let Merged { version, conflicts } = merged(BASE, &mine, &theirs, winner);
        assert_eq!(version.text(), edited(&[("'c'", name), ("'a'", "'x'"), ("'b'", "'y'")]));
        let shown: Vec<_> = conflicts.iter().map(|it| (it.mine.as_deref(), it.theirs.as_deref())).collect();
        assert_eq!(shown, [(Some("<A n='mine'/>"), Some("<A n='theirs'/>"))]);
    }
}

#[test]
fn deleting_a_branch_conflicts_with_any_change_in_it() {
    let theirs = edited(&[("  <S n='2'>\n    <A n='c'/>\n  </S>\n", "")]);
    for mine in [edited(&[("'c'", "'mine'")]), edited(&[("<A n='c'/>", "<A n='c'/><N/>")])] {
        for (winner, expected) in [(Side::Mine, &mine), (Side::Theirs, &theirs)] {
            let Merged { version, conflicts } = merged(BASE, &mine, &theirs, winner);
            assert_eq!((version.text(), conflicts.len(), &conflicts[0].theirs), (&**expected, 1, &None));
        }
    }
}

#[test]
fn moving_two_nodes_into_each_other_is_a_conflict_of_the_whole_file() {
    let (mine, theirs) = ("<R><A><B><b/></B><a/></A></R>", "<R><B><A><a/></A><b/></B></R>");
    let Merged { version, conflicts } = merged("<R><A><a/></A><B><b/></B></R>", mine, theirs, Side::Theirs);
    assert_eq!((version.text(), conflicts[0].mine.as_deref()), (theirs, Some(mine)));
}

/// What it writes is marked with `mark`.
fn edit_at_random(version: &Version, mark: &str, random: &mut Random) -> Version {
    let (root, writer) = version.root().zip(version.writer()).unwrap();
    let children: Vec<_> = version.elements().filter_map(|element| root.path_to(element.span.start).pop()).collect();
    let mut pick = |count: usize| random.word() as usize % count;
    let (child, other) = (children[pick(children.len())], children[pick(children.len())]);
    let point =
        [InsertionPoint::Before(other), InsertionPoint::After(other), InsertionPoint::Inside(other.element())][pick(3)];
    let draft = Draft { name: "N".into(), attributes: vec![("n".into(), mark.into())], children: Vec::new() };
    version.spliced(match pick(6) {
        0 => vec![writer.insert(point, &writer.compose(&draft))],
        1 => writer.relocate(child, point).unwrap_or_default(),
        2 => writer.wrap(child, &draft),
        3 if root.children.len() > 1 => vec![writer.remove(child)],
        4 if !child.element().children.is_empty() => writer.unwrap(child),
        _ => Vec::from_iter(writer.set(child.element(), "n", Some(mark))),
    })
}

#[test]
fn a_merge_loses_nothing_that_a_side_wrote_unless_it_reports_a_conflict() {
    let mut clean = 0;
    for seed in 0..600 {
        let mut random = Random::from_seed(f64::from(seed));
        let base = parse(&BASE.replace('\n', ["\n", "\r\n", " "][seed as usize % 3]));
        let marks = [["m0", "m1"], ["t0", "t1"]];
        let [mine, mut theirs] =
            marks.map(|marks| marks.iter().fold(base.clone(), |it, mark| edit_at_random(&it, mark, &mut random)));
        if seed % 2 == 0 {
            theirs = recognize(&base, theirs.text());
        }
        let story = format!("seed {seed}\n{}\n{}", mine.text(), theirs.text());
        assert_eq!(merge(&base, &mine, &base, Side::Theirs).version.text(), mine.text(), "{story}");
        let Merged { version, conflicts } = merge(&base, &mine, &theirs, Side::Mine);
        assert_eq!(version.document().problems, [], "{story}");
        for (side, marks) in [&mine, &theirs].into_iter().zip(marks).take(if conflicts.is_empty() { 2 } else { 1 }) {
            for mark in marks {
                assert_eq!(
                    version.text().matches(mark).count(),
                    side.text().matches(mark).count(),
                    "{story}\n{}",
                    version.text()
                );
            }
        }
        clean += u32::from(conflicts.is_empty());
    }
    assert!(clean > 200, "only {clean} merged without a conflict");
}
