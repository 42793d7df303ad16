//! All that the page shows of the debugger, in one answer. `page/debug/types.js` has the same shapes.

use super::breakpoints::Shown;
use super::past::{Past, Seek};
use super::record::Record;
use super::{Debugging, Origin, Source, SourceId};
use behavior_tree::debug::format::{AgentId, AgentView, Frame, Heat, TreeId, TreeView};
use behavior_tree::debug::message::{Hold, Notice};
use behavior_tree::tree::Catalog;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The rest are found with the filter.
const ROWS_PER_TEMPLATE: usize = 60;

/// How many changes are listed on each side of the frame that is shown.
const CHANGES_AROUND: usize = 150;

/// At full speed, a change in a variable stays marked for this many seconds.
const MARKED_FOR: f64 = 0.7;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Query {
    source: Option<SourceId>,
    /// Set while the page shows another mode, and needs only the sources, holds, notices and the catalog.
    is_hidden: bool,
    filter: String,
    agent: Option<AgentId>,
    /// `None` follows the game.
    seek: Option<Seek>,
    /// The tree that the page has already.
    tree: Option<TreeId>,
    heat: bool,
}

#[derive(Default, Serialize)]
pub struct View<'a> {
    sources: Vec<SourceView<'a>>,
    notice: Option<&'a (u32, Notice)>,
    catalogs: Vec<&'a Catalog>,
    templates: Vec<Template<'a>>,
    lost: u64,
    agent: Option<&'a AgentView>,
    timeline: Option<Timeline<'a>>,
    frame: Option<&'a Frame>,
    /// The values to mark changes against.
    earlier: Option<&'a [Option<String>]>,
    tree: Option<&'a TreeView>,
    heat: Option<Heat>,
    breakpoints: Vec<Shown<'a>>,
}

#[derive(Serialize)]
struct SourceView<'a> {
    id: SourceId,
    name: &'a str,
    state: &'static str,
    hold: Option<&'a Hold>,
}

#[derive(Serialize)]
struct Template<'a> {
    name: &'a str,
    count: usize,
    agents: Vec<&'a AgentView>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Timeline<'a> {
    start: f64,
    end: f64,
    /// From when every tick is known.
    ticks_from: Option<f64>,
    latest: u64,
    changes: Vec<ChangeView<'a>>,
}

#[derive(Serialize)]
struct ChangeView<'a> {
    number: u64,
    time: f64,
    doing: &'a str,
    why: &'a str,
}

impl Debugging {
    pub(super) fn view(&mut self, query: &Query) -> View<'_> {
        let chosen = query.source.filter(|_| !query.is_hidden);
        if let Some(game) = chosen.and_then(|id| self.sources.get_mut(&id)?.game()) {
            game.watched = query.agent;
        }
        let games = || {
            self.sources
                .values()
                .filter_map(|source| if let Origin::Game(it) = &source.origin { Some(it) } else { None })
        };
        let mut view = View {
            sources: self.sources.iter().map(|(&id, source)| source_view(id, source)).collect(),
            notice: games().filter_map(|game| game.notice.as_ref()).max_by_key(|(number, _)| *number),
            catalogs: games().filter_map(|game| game.catalog.as_ref()).collect(),
            ..View::default()
        };
        if let Some((id, source)) = chosen.and_then(|id| Some((id, self.sources.get(&id)?))) {
            let record = &source.record;
            (view.templates, view.lost) = (templates(record, query), record.lost);
            view.show_agent(source, query);
            if let Some(tree) = view.frame.and_then(|frame| record.trees.get(&frame.tree)) {
                view.tree = Some(&tree.view).filter(|tree| Some(tree.id) != query.tree);
                view.heat = query.heat.then(|| tree.heat());
                view.breakpoints = self.breakpoints.shown(id, tree);
            }
        }
        view
    }
}

impl<'a> View<'a> {
    fn show_agent(&mut self, source: &'a Source, query: &Query) -> Option<()> {
        let agent = source.record.agents.get(&query.agent?)?;
        self.agent = Some(agent);
        let past = source.record.pasts.get(&agent.id)?;
        let frame = query.seek.map_or(past.latest(), |seek| past.find(seek))?;
        let is_moving = matches!(&source.origin, Origin::Game(game) if game.is_linked() && game.hold().is_none());
        let earlier = match query.seek {
            None if is_moving => past.find(Seek::Time(frame.time - MARKED_FOR)),
            _ => past.before(frame.number),
        };
        self.earlier = earlier.filter(|earlier| earlier.tree == frame.tree).map(|earlier| &*earlier.values);
        (self.frame, self.timeline) = (Some(frame), timeline(past, agent, frame.number));
        Some(())
    }
}

fn source_view(id: SourceId, source: &Source) -> SourceView<'_> {
    let (state, hold) = match &source.origin {
        Origin::Game(game) => (if game.is_linked() { "linked" } else { "lost" }, game.hold()),
        Origin::File(_) => ("file", None),
    };
    SourceView { id, name: &source.name, state, hold }
}

/// The living come first, and "Worker 9" before "Worker 10".
fn place_in_list(agent: &AgentView) -> impl Ord {
    let name =
        agent.name.as_deref().map(|name| (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name));
    (agent.gone, name.is_none(), name, agent.id)
}

/// The agents whose name, template or action holds every word of the filter. The chosen one is never cut off.
fn templates<'a>(record: &'a Record, query: &Query) -> Vec<Template<'a>> {
    let words: Vec<_> = query.filter.split_whitespace().map(str::to_lowercase).collect();
    let mut found = BTreeMap::new();
    for agent in record.agents.values() {
        let Some(name) = record.trees.get(&agent.tree).map(|tree| &*tree.view.name) else { continue };
        if !words.is_empty() {
            let own = agent.name.clone().unwrap_or_else(|| format!("#{}", agent.id));
            let text = format!("{name} {own} {}", agent.doing).to_lowercase();
            if !words.iter().all(|word| text.contains(word)) {
                continue;
            }
        }
        let template = found.entry(name).or_insert(Template { name, count: 0, agents: Vec::new() });
        template.count += 1;
        template.agents.push(agent);
    }
    for Template { agents, .. } in found.values_mut() {
        if agents.len() > ROWS_PER_TEMPLATE {
            agents.select_nth_unstable_by_key(ROWS_PER_TEMPLATE, |it| (Some(it.id) != query.agent, place_in_list(it)));
            agents.truncate(ROWS_PER_TEMPLATE);
        }
        agents.sort_unstable_by_key(|agent| place_in_list(agent));
    }
    found.into_values().collect()
}

fn timeline<'a>(past: &'a Past, agent: &AgentView, shown: u64) -> Option<Timeline<'a>> {
    let mut changes: Vec<_> = past.changes.range(..shown).rev().take(CHANGES_AROUND).collect();
    changes.reverse();
    changes.extend(past.changes.range(shown..).take(CHANGES_AROUND));
    let changes = changes.into_iter().map(|(&number, change)| {
        let Frame { time, doing, .. } = &change.frame;
        ChangeView { number, time: *time, doing, why: &change.why }
    });
    let latest = past.latest()?;
    Some(Timeline {
        start: past.first()?.time,
        end: if past.ticks.is_empty() { latest.time.max(agent.time) } else { latest.time },
        ticks_from: past.ticks.values().next().map(|frame| frame.time),
        latest: latest.number,
        changes: changes.collect(),
    })
}
