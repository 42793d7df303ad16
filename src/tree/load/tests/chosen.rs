//! A `SubTree` whose template a variable chooses.

use super::*;
use crate::tree::Detail;
use crate::tree::testing::load;

const VARIABLES: &str = r#"<Variable name="job" type="string"/><Variable name="n" type="int"/>
    <Variable name="listed" type="string" values="Sleep JobFarm"/><Variable name="wrong" type="string" values="Slep"/>"#;

fn with_jobs(nodes: &str) -> String {
    let mine = template("JobMine", GO, r#"<Parameter name="depth" type="int"/><Variable name="ore" type="int"/>"#);
    let sleep = template("Sleep", GO, r#"<Parameter name="among" type="int"/>"#);
    let broken = template("Broken", r#"<Check expression="nn > 0"/>"#, "");
    file_with(nodes, VARIABLES, &[mine, template("JobFarm", GO, ""), sleep, broken].concat())
}

#[test]
fn the_candidates_are_those_listed_or_else_the_variables_values() {
    let candidates = |attributes: &str| match &load(&with_jobs(&format!("<SubTree {attributes}/>"))).nodes[0].detail {
        Detail::Choice { candidates, .. } => candidates.join(" "),
        other => panic!("{other:?}"),
    };
    assert_eq!(candidates(r#"template="{listed}""#), "Sleep JobFarm");
    assert_eq!(candidates(r#"template="{job}" among="Sleep, Job* JobFarm""#), "Sleep JobFarm JobMine");
    assert_eq!(candidates(r#"template="{listed}" among="*o*M*e""#), "JobMine");
}

#[test]
fn mistakes() {
    let table = r#"
        <SubTree template="{job}"/> => t.xml:2:20: list the templates that `job` may name in `among`, or give the variable `values`
        <SubTree template="{jbo}" among="Job*"/> => there is no variable `jbo`; did you mean `job`?
        <SubTree template="{n}" among="Job*"/> => `n` is an int, but only a string can name a template
        <SubTree template="{'Sleep'}" among="Sleep"/> => it must be a variable alone
        <SubTree template="job"/> => there is no template `job`; for the one that the variable names, write `{job}`
        <SubTree template="{job}" among="Sleep JobFram"/> => t.xml:2:40: there is no template `JobFram`; did you mean `JobFarm`?
        <SubTree template="{job}" among="Work*"/> => no template matches `Work*`
        <SubTree template="{wrong}"/> => this variable may be `Slep`, but there is no such template; did you mean `Sleep`?
        <SubTree template="{job}" among="Job* T*"/> => these subtrees form a cycle
        <SubTree template="{job}" among="Broken"/> => there is no variable `nn`
        <SubTree template="{job}" among="Job*" depth="3"/> => sound
        <SubTree template="{job}" among="Job*" depth="deep"/> => `deep` is not an int
        <SubTree template="{job}" among="Job*" dpeth="3"/> => none of the candidates has a parameter `dpeth`; did you mean `depth`?
        <SubTree template="{job}" among="Job*" ore="3"/> => `ore` is a `Variable` of `JobMine`; to bind it
        <SubTree template="Sleep" among="3"/> => sound
    "#;
    check_messages(table, &ANY, with_jobs);
}
