//! One line of a scenario file.

use crate::trial::activity::{Activity, Verb};
use crate::trial::scenario::{Ending, SentEvent, Step};
use behavior_tree::expression::quoted;
use behavior_tree::suggest::did_you_mean;
use behavior_tree::tree::Status;
use pest::Parser;
use pest::iterators::Pair;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(pest_derive::Parser)]
#[grammar = "scenarios/grammar.pest"]
struct Grammar;

/// Each first word, the rule for the rest, and an example.
const FORMS: [(&str, Rule, &str); 11] = [
    ("scenario", Rule::naming, "scenario Flees when hurt"),
    ("template", Rule::naming, "template Guard"),
    ("seed", Rule::naming, "seed 7"),
    ("set", Rule::setting, "set hp = 20"),
    ("send", Rule::passing, "send noise(loudness = 2)"),
    ("function", Rule::function, "function distance(wolf) = 12"),
    ("holders", Rule::setting, "holders attack = 2"),
    ("always", Rule::ending, "always Flee succeeds"),
    ("once", Rule::ending, "once Flee fails"),
    ("output", Rule::passing, "output Search(found = wolf)"),
    ("tick", Rule::tick, "tick 0.25 x 4 -> Flee, Shout succeeds"),
];

pub enum Statement {
    Scenario(String),
    Template(String),
    Seed(f64),
    /// A step's `results` and `outputs` hold from now on, and the rest goes with the next tick.
    Input(Box<Step>),
    Tick {
        dt: f64,
        count: usize,
        expected: Option<Vec<Activity>>,
    },
}

/// What a name stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Template,
    Variable,
    Action,
    Event,
    /// Of this event.
    Field(String),
    Function,
}

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// `None` for a blank line or a comment.
    pub statement: Option<Statement>,
    /// Each with its place in `text`.
    pub names: Vec<(Named, String, Range<usize>)>,
}

struct Reader {
    /// Where the part that the grammar reads begins in the line.
    offset: usize,
    names: Vec<(Named, String, Range<usize>)>,
}

impl Line {
    pub fn read(text: &str) -> Result<Self, String> {
        let content = text.trim();
        if content.is_empty() || content.starts_with('#') {
            return Ok(Self { text: text.into(), ..Self::default() });
        }
        let (keyword, rest) = content.split_once([' ', '\t']).unwrap_or((content, ""));
        let Some(&(_, rule, example)) = FORMS.iter().find(|form| form.0 == keyword) else {
            let advice = match did_you_mean(keyword, FORMS.map(|form| form.0)) {
                _ if content.starts_with("<<<<<<<") => "; resolve git's conflict".into(),
                none if none.is_empty() => format!("; begin it with `{}` or `#`", FORMS.map(|it| it.0).join("`, `")),
                suggestion => suggestion,
            };
            return Err(format!("no line begins with {}{advice}", quoted(keyword)));
        };
        let mut reader = Reader { offset: text.trim_end().len() - rest.len(), names: Vec::new() };
        let statement = Grammar::parse(rule, rest).ok().and_then(|parts| reader.statement(keyword, parts.collect()));
        let statement = statement.ok_or_else(|| format!("this line cannot be read; write it like `{example}`"))?;
        Ok(Self { text: text.into(), statement: Some(statement), names: reader.names })
    }
}

impl Reader {
    fn statement(&mut self, keyword: &str, parts: Vec<Pair<Rule>>) -> Option<Statement> {
        let (first, part) = (parts.first()?, |rule| parts.iter().find(|part| part.as_rule() == rule));
        let phrase = || text_of(part(Rule::phrase)?);
        let count = || part(Rule::count).map_or(Some(1), |it| it.as_str().parse().ok().filter(|&count| count > 0));
        let mut step = Step::default();
        match keyword {
            "scenario" => return phrase().map(Statement::Scenario),
            "template" => return self.name(Named::Template, first).map(Statement::Template),
            "seed" => return phrase()?.parse().ok().filter(|seed: &f64| seed.is_finite()).map(Statement::Seed),
            "tick" => {
                let expected =
                    optional(part(Rule::ran), |it| it.clone().into_inner().map(|it| self.activity(it)).collect())?;
                return Some(Statement::Tick { dt: seconds(first.as_str())?, count: count()?, expected });
            }
            "set" => _ = step.writes.insert(self.name(Named::Variable, first)?, phrase()?),
            "holders" => _ = step.holders.insert(text_of(first)?, phrase()?.parse().ok()?),
            "function" => {
                let call = self.name(Named::Function, first)? + part(Rule::arguments).map_or("", Pair::as_str);
                step.functions.insert(call, optional(part(Rule::phrase), text_of)?);
            }
            "send" => {
                let name = self.name(Named::Event, first)?;
                let fields = optional(part(Rule::values), |it| self.values(it, Some(&name)))?.unwrap_or_default();
                step.events.push(SentEvent { name, fields });
            }
            "output" => {
                let values = optional(part(Rule::values), |it| self.values(it, None))?.unwrap_or_default();
                step.outputs.insert(self.name(Named::Action, first)?, values);
            }
            _ => {
                let action = self.name(Named::Action, first)?;
                let status = match verb(part(Rule::verb)?)? {
                    Verb::Succeeds => Status::Success,
                    Verb::Fails => Status::Failure,
                    Verb::Runs if keyword == "always" => Status::Running,
                    _ => return None,
                };
                match keyword {
                    "once" => step.endings.push(Ending { action, index: count()? - 1, status }),
                    _ if part(Rule::count).is_some() => return None,
                    _ => _ = step.results.insert(action, status),
                }
            }
        }
        Some(Statement::Input(step.into()))
    }

    fn activity(&mut self, item: Pair<Rule>) -> Option<Activity> {
        let parts = Vec::from_iter(item.into_inner());
        let Some(first) = parts.first() else { return Some(Activity::ERROR) };
        let part = |rule| parts.iter().find(|part| part.as_rule() == rule);
        let verb = optional(part(Rule::verb), verb)?.unwrap_or(Verb::Runs);
        let name = self.name(if verb == Verb::Sent { Named::Event } else { Named::Action }, first)?;
        let values = optional(part(Rule::values), |it| self.values(it, (verb == Verb::Sent).then_some(&name)))?;
        Some(Activity { name, values, verb })
    }

    fn values(&mut self, list: &Pair<Rule>, event: Option<&str>) -> Option<BTreeMap<String, String>> {
        let words = Vec::from_iter(list.clone().into_inner());
        let pairs = words.chunks(2).map(|pair| {
            let name = event.map_or_else(|| text_of(&pair[0]), |it| self.name(Named::Field(it.into()), &pair[0]));
            name.zip(text_of(&pair[1]))
        });
        pairs.collect()
    }

    fn name(&mut self, named: Named, word: &Pair<Rule>) -> Option<String> {
        let (name, span) = (text_of(word)?, word.as_span());
        self.names.push((named, name.clone(), self.offset + span.start()..self.offset + span.end()));
        Some(name)
    }
}

/// `None` if the part is there and cannot be read.
fn optional<P, T>(part: Option<P>, read: impl FnOnce(P) -> Option<T>) -> Option<Option<T>> {
    part.map_or(Some(None), |part| read(part).map(Some))
}

fn text_of(word: &Pair<Rule>) -> Option<String> {
    let text = word.as_str();
    if text.starts_with('"') { serde_json::from_str(text).ok() } else { Some(text.into()) }
}

fn verb(word: &Pair<Rule>) -> Option<Verb> {
    Verb::WORDS.iter().find(|(_, known)| *known == word.as_str()).map(|&(verb, _)| verb)
}

/// `0.25`, or `1/60`.
fn seconds(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|dt| dt.is_finite())
}
