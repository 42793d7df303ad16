//! What is said about particular trees, and where nothing may be said.

use super::{ACT, VARIABLES, load, template, when};
use crate::analysis::{Context, Coverage, findings, report};
use crate::limits::{MAX_DEPTH, MAX_PROBLEMS};

const WAIT: &str = r#"<Wait seconds="1"/>"#;

/// Each child stands on a line of its own, from line 2.
fn group(kind: &str, children: &[&str]) -> String {
    format!("<{kind}>\n{}</{kind}>", children.join("\n"))
}

fn check(expression: &str) -> String {
    format!(r#"<Check expression="{expression}"/>"#)
}

fn messages(file: &str) -> Vec<String> {
    findings(&load(file)).into_iter().map(|finding| finding.message).collect()
}

/// The messages about branches and conditions.
fn said(nodes: &str) -> Vec<String> {
    let mut messages = messages(&template("T", nodes, VARIABLES));
    messages.retain(|message| !message.contains("is unused") && !message.starts_with("no action"));
    messages
}

#[track_caller]
fn says(nodes: &str, part: &str) {
    let messages = said(nodes);
    assert!(matches!(&messages[..], [only] if only.contains(part)), "{messages:#?}");
}

#[track_caller]
fn is_silent(nodes: &str) {
    assert_eq!(said(nodes), [""; 0]);
}

fn gap(nodes: &str) -> Option<String> {
    messages(&template("T", nodes, VARIABLES)).into_iter().find(|message| message.starts_with("no action"))
}

#[test]
fn only_the_conditions_that_rule_a_branch_out_are_named() {
    says(
        &group("Priority", &[&when("n > 5", WAIT), &when("a", WAIT), &when("b", &when("n > 7", ACT))]),
        "can never be reached: it needs `n > 5` (line 2) to be false and `n > 7` to be true, which",
    );
    says(&when("s == 'x' and s == 'y'", ACT), "can never be reached: `s == 'x' and s == 'y'` cannot be true");
    says(
        &group("Priority", &[WAIT, ACT, ACT]),
        "like those after it, can never be reached: the Wait (line 2) cannot fail",
    );
}

#[test]
fn a_branch_behind_an_action_is_only_unreached_while_that_does_not_fail() {
    let shadowed = group("Priority", &[&when("f &lt; 30", ACT), &when("f &lt; 10", ACT)]);
    says(&shadowed, "is never reached unless an action fails: it needs `f < 30` (line 2) to be false");
    is_silent(&group("Priority", &[ACT, &when("a", ACT), ACT]));
    is_silent(&when("a", &group("Priority", &[ACT, ACT])));
    is_silent(&group("Priority", &[&when("a", ACT), &when("not a", ACT)]));
}

#[test]
fn ints_have_no_values_in_between_and_floats_have_nan() {
    says(&when("n > 1 and n &lt; 2", ACT), "can never be reached");
    is_silent(&when("f > 1 and f &lt; 2", ACT));
    says(&when("n > 1 or n &lt;= 1", ACT), "is always true");
    is_silent(&when("f > 1 or f &lt;= 1", ACT));
    says(&when("n > 9007199254740992", ACT), "can never be reached");
    is_silent(&when("f > 1e308 and f != f * 2 or f != f", ACT));
}

#[test]
fn arithmetic_and_the_order_of_two_unknowns_agree_with_themselves() {
    says(&when("f / n > 0.5", &when("f / n &lt; 0.25", ACT)), "can never be reached");
    says(&when("f &lt; n", &when("n >= f", ACT)), "`n >= f` is always true here, since getting here needs `f < n`");
    is_silent(&group("Sequence", &[&check("random() > 0.5"), &check("random() &lt; 0.5"), ACT]));
}

#[test]
fn what_may_write_the_blackboard_ends_what_was_known() {
    let after = |step: &str| when("a", &group("Sequence", &[step, &when("not a", ACT)]));
    says(&after(WAIT), "can never be reached");
    says(&after(r#"<Set variable="n" value="1"/>"#), "can never be reached");
    for step in [ACT, r#"<Set variable="a" value="b"/>"#, &check("seen")] {
        is_silent(&after(step));
    }
    says(&when("seen", &when("not seen", ACT)), "can never be reached");
}

#[test]
fn a_running_step_does_not_keep_what_the_steps_before_it_checked() {
    is_silent(&group("Sequence", &[&check("a"), &when("a", ACT)]));
    is_silent(&group("Sequence", &[&check("a"), r#"<WaitUntil expression="not a"/>"#, ACT]));
    is_silent(&group("Selector", &[&when("a", WAIT), &group("Priority", &[&when("a", ACT), ACT])]));
    says(&group("Selector", &[&when("a", WAIT), &when("a", ACT)]), "can never be reached");
    says(&group("Sequence", &[&check("a"), &check("not a")]), "`not a` is always false here");
}

#[test]
fn nothing_above_a_commit_is_trusted_once_it_runs() {
    let commit = |child: &str| group("Commit", &[child]);
    is_silent(&when("a", &commit(&group("Sequence", &[WAIT, &when("not a", ACT)]))));
    is_silent(&when("a", &group("Parallel", &[&commit(WAIT), &when("a", ACT)])));
    is_silent(&group("Priority", &[&when("a", WAIT), &commit(&when("b", WAIT)), &when("a", ACT)]));
    says(&group("Priority", &[&when("a", WAIT), &when("a", &commit(ACT))]), "can never be reached");
    says(&commit(&when("a", &when("not a", ACT))), "can never be reached");
    says(&group("Priority", &[&commit(WAIT), ACT]), "the Commit (line 2) cannot fail");
}

#[test]
fn the_games_functions_may_give_anything_and_write_anything() {
    is_silent(&when("ask()", &when("not ask()", ACT)));
    is_silent(&when("far(1) > 1 and far(1) &lt; 1", ACT));
    is_silent(&when("a and ask() and not a", ACT));
    for step in [r#"<Wait seconds="far(1)"/>"#, r#"<Send event="noise" loud="{far(1)}"/>"#] {
        is_silent(&when("a", &group("Sequence", &[step, &when("not a", ACT)])));
    }
    says(&when("a and not a and ask()", ACT), "cannot be true");
    assert_eq!(gap(&when("ask()", ACT)), None);
}

#[test]
fn the_newer_built_in_functions_are_known_as_far_as_is_safe() {
    is_silent(&group("Sequence", &[&check("randomInt(0, 1) == 0"), &check("randomInt(0, 1) == 1"), ACT]));
    says(&when("dt() > 1", &when("dt() &lt; 1", ACT)), "can never be reached");
    says(&when("if(a, b, false)", &when("not b", ACT)), "can never be reached");
    is_silent(&when("if(a, 'x', 'y') == 'x' and if(b, 'x', 'y') == 'y'", ACT));
}

#[test]
fn a_constant_may_have_any_value_but_keeps_it() {
    is_silent(&when("hard", ACT));
    says(&when("hard", &group("Sequence", &[ACT, &when("not hard", ACT)])), "can never be reached");
}

#[test]
fn a_string_with_values_has_no_others() {
    let [calm, wary, alert] = ["calm", "wary", "alert"].map(|mood| when(&format!("mood == '{mood}'"), ACT));
    let coverage = |nodes: &str| report(&load(&template("T", nodes, VARIABLES)), &Context::default()).coverage;
    assert_eq!(coverage(&group("Priority", &[&calm, &wary, &alert])), Coverage::Complete);
    assert!(gap(&group("Priority", &[&calm, &alert])).unwrap().contains(r#"when mood = "wary";"#));
    says(&when("mood != 'calm' and mood != 'wary'", &when("mood == 'alert'", ACT)), "is always true here");
}

#[test]
fn the_newer_kinds_end_and_write_as_their_rules_say() {
    let then = |first: &str| group("Priority", &[first, ACT]);
    says(&then(&format!(r#"<Every seconds="1">{ACT}</Every>"#)), "the Every (line 2) cannot fail");
    says(&then(r#"<Send event="noise"/>"#), "the Send (line 2) cannot fail");
    is_silent(&then(&format!(r#"<On event="noise">{WAIT}</On>"#)));
    is_silent(&then(&format!(r#"<Slot name="melee">{WAIT}</Slot>"#)));
    let each = |item: &str| when("n > 0", &format!(r#"<ForEach in="o" as="{item}">{}</ForEach>"#, when("n == 0", ACT)));
    is_silent(&each("n"));
    says(&each("s"), "can never be reached");
    let nodes = r#"<ForEach in="o" as="s"><Send event="noise" loud="{f}"/></ForEach>"#;
    assert!(!messages(&template("T", nodes, VARIABLES)).iter().any(|it| it.contains("`s`") || it.contains("`f`")));
}

#[test]
fn conditions_that_are_meant_to_be_constant_are_left_alone() {
    is_silent(&when("", &check("true")));
    says(&when("true", ACT), "`true` is always true; ");
    is_silent(&group("Priority", &[r#"<Wait seconds="1" disabled="true"/>"#, ACT]));
}

#[test]
fn a_subtree_is_not_blamed_for_one_of_its_uses() {
    let (part, flag) = (r#"<SubTree template="Part"/>"#, r#"<Variable name="a" type="bool"/>"#);
    let file = |nodes: &str| template("T", nodes, flag) + &template("Part", &when("a", WAIT), flag);
    assert_eq!(messages(&file(&group("Priority", &[&when("not a", part), ACT]))), [""; 0]);
    assert_eq!(messages(&file(&when("a", part))), [""; 0]);
    let found = messages(&file(&group("Priority", &[part, &when("a", ACT)])));
    assert!(found[0].contains("the subtree `Part` (line 2, which asks `a`) to fail and `a` to be true"), "{found:?}");
}

#[test]
fn a_gap_is_shown_by_the_values_that_decide() {
    let tree = group("Priority", &[&when("f &lt;= 2.5 or n != 3", ACT), &when("o == nil or s != 'x'", ACT)]);
    assert!(gap(&tree).unwrap().starts_with(r#"no action is picked when n = 3, f = 3, s = "x", o != nil;"#));
    assert!(gap(&when("f * 2 &lt; n + 7", ACT)).is_some());
    assert!(gap(&when("time() &lt; 30", ACT)).unwrap().contains("when time() = "));
    assert_eq!(gap(&when("n * n >= 0", ACT)), None);
    assert_eq!(gap(&when("a", WAIT)), None);
}

#[test]
fn a_subtree_may_pick_no_action() {
    let tree = load(&template("T", &when("a", ACT), r#"<Variable name="a" type="bool"/>"#));
    assert_eq!(report(&tree, &Context { is_subtree: true, ..Context::default() }).findings, []);
}

#[test]
fn a_variable_is_used_by_any_attribute_or_by_a_script() {
    let nodes =
        r#"<Utility><Action behavior="A" score="f" to="{o}"/><Set variable="a" value="b" score="1"/></Utility>"#;
    let tree = load(&template("T", nodes, &format!(r#"{VARIABLES}<Variable name="_mine" type="int"/>"#)));
    let findings = report(&tree, &Context { scripts: "bb.hit = bb['s'] or seen_before", is_subtree: false }).findings;
    let names: Vec<_> = findings.iter().map(|finding| finding.message.split('`').nth(1).unwrap()).collect();
    assert_eq!(names, ["n", "mood", "seen"]);
}

#[test]
fn steps_under_a_sequence_node_get_a_hint() {
    says(&group("SequenceNode", &[ACT, ACT]), "for steps in order write `Sequence`");
    says(&group("sequencenode", &[&check("a"), ACT]), "for steps in order write `Sequence`");
    is_silent(&group("SequenceNode", &[&when("a", ACT), ACT]));
}

#[test]
fn a_proof_out_of_reach_is_left_out_and_the_rest_still_made() {
    let variables: String = (0..80).map(|index| format!(r#"<Variable name="v{index}" type="bool"/>"#)).collect();
    let names: Vec<_> = (0..80).map(|index| format!("v{index}")).collect();
    // With the variables met in this order, the diagram of the pairs doubles with each one.
    let pairs: Vec<_> = (0..40).map(|index| format!("(v{index} and v{})", index + 40)).collect();
    let hard = [when(&names.join(" and "), WAIT), when(&pairs.join(" or "), WAIT), when("v1 and not v1", ACT)];
    let found = messages(&template("T", &group("Priority", &hard.each_ref().map(String::as_str)), &variables));
    assert!(matches!(&found[..], [only] if only.contains("`v1 and not v1` cannot be true")), "{found:?}");
}

#[test]
fn the_deepest_and_the_widest_trees_are_reported_on() {
    let deep = (1..MAX_DEPTH).fold(ACT.to_owned(), |child, bound| when(&format!("n > {bound}"), &child));
    assert_eq!(said(&deep).len(), MAX_DEPTH - 2);
    let branches: String = (0..2000).map(|state| when(&format!("n == {}", state / 2), ACT)).collect();
    let tree = load(&template("T", &group("Priority", &[&branches, ACT]), VARIABLES));
    let report = report(&tree, &Context::default());
    assert_eq!(report.coverage, Coverage::Complete);
    assert!(report.findings[MAX_PROBLEMS].message.contains("there are more warnings"));
}

#[test]
fn a_simple_contradiction_is_found_behind_hundreds_of_tangled_conditions() {
    let variables: String = (0..40).map(|index| format!(r#"<Variable name="v{index}" type="int"/>"#)).collect();
    let tangled = (1..300).map(|at| when(&format!("v{} == {at} and v{} == {at}", at % 39 + 1, at * 7 % 37 + 1), ACT));
    let branches: [&str; 4] = [&when("v0 > 3", ACT), &tangled.collect::<String>(), &when("v0 > 5", ACT), ACT];
    let found = messages(&template("T", &group("Priority", &branches), &variables));
    assert!(matches!(&found[..], [only] if only.contains("`v0 > 3` (line 2) to be false and `v0 > 5`")), "{found:?}");
}
