//! All that the page shows of the debugger, in one answer.

use super::breakpoints::{BreakpointView, Breakpoints};
use super::history::{AgentHistory, Seek};
use super::record::Record;
use super::source::{Source, SourceId};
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
#[cfg_attr(feature = "page-types", derive(ts_rs::TS), ts(rename = "DebugQuery", optional_fields))]
#[serde(default, rename_all = "camelCase")]
pub struct Query {
    /// Each tab has an agent of its own watched.
    pub tab: String,
    pub source: Option<SourceId>,
    /// Set while the page shows another mode, and needs only the sources, the notice and the catalogs.
    is_hidden: bool,
    filter: String,
    pub agent: Option<AgentId>,
    /// Without it, the latest frame is shown.
    seek: Option<Seek>,
    /// The tree that the page has already.
    tree: Option<TreeId>,
    heat: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DebugView<'a> {
    pub sources: Vec<SourceView<'a>>,
    /// Whether a game is trying to connect with a module of another release.
    pub has_other_release: bool,
    pub notice: Option<&'a (u32, Notice)>,
    #[cfg_attr(feature = "page-types", ts(type = "import(\"../protocol.js\").Catalog[]"))]
    pub catalogs: Vec<&'a Catalog>,
    pub templates: Vec<TemplateAgents<'a>>,
    pub lost: u64,
    pub agent: Option<&'a AgentView>,
    /// Whether that agent's ticks are coming in.
    pub is_ticking: bool,
    /// The agents that the source's hold names.
    pub hit_agents: Vec<&'a AgentView>,
    pub timeline: Option<Timeline<'a>>,
    pub frame: Option<&'a Frame>,
    /// The values to mark changes against.
    pub earlier: Option<&'a [Option<String>]>,
    /// Null if the page has it already.
    pub tree: Option<&'a TreeView>,
    pub heat: Option<Heat>,
    pub breakpoints: Vec<BreakpointView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SourceView<'a> {
    id: SourceId,
    name: &'a str,
    state: SourceState,
    hold: Option<&'a Hold>,
    /// Why the game is not running the files that were last saved.
    refusal: Option<&'a str>,
    /// Whether it is a recording that has each living agent as it was at the end.
    is_finished: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum SourceState {
    Linked,
    Lost,
    File,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
pub struct TemplateAgents<'a> {
    name: &'a str,
    count: usize,
    agents: Vec<&'a AgentView>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Timeline<'a> {
    start: f64,
    end: f64,
    /// The times from and to which every tick is known.
    watched: Vec<(f64, f64)>,
    /// Where the first of those begins.
    ticks_from: Option<f64>,
    latest: u64,
    changes: Vec<ChangeView<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "page-types", derive(ts_rs::TS))]
struct ChangeView<'a> {
    number: u64,
    time: f64,
    doing: &'a str,
    why: &'a str,
    error: bool,
}

impl<'a> DebugView<'a> {
    pub fn of(sources: &'a BTreeMap<SourceId, Source>, breakpoints: &'a Breakpoints, query: &Query) -> Self {
        let games = || sources.values().filter_map(Source::game);
        let mut view = Self {
            sources: sources.iter().map(|(&id, source)| source_view(id, source)).collect(),
            notice: games().filter_map(|game| game.notice.as_ref()).max_by_key(|(number, _)| *number),
            catalogs: games().filter_map(|game| game.catalog.as_ref()).collect(),
            ..Self::default()
        };
        let chosen = query.source.filter(|_| !query.is_hidden).and_then(|id| sources.get_key_value(&id));
        let Some((&id, source @ Source { record, .. })) = chosen else { return view };
        (view.templates, view.lost) = (templates(record, query), record.lost);
        let hits =
            source.game().and_then(|game| game.hold()).into_iter().flat_map(|it| it.hit.iter().chain(&it.later_hits));
        view.hit_agents = hits.filter_map(|(agent, _)| record.agents.get(agent)).collect();
        view.hit_agents.dedup_by_key(|agent| agent.id);
        view.show_agent(source, query);
        if let Some(tree) = view.frame.and_then(|frame| record.trees.get(&frame.tree)) {
            view.tree = Some(&tree.view).filter(|tree| Some(tree.id) != query.tree);
            view.heat = query.heat.then(|| tree.heat());
            view.breakpoints = breakpoints.shown(id, tree);
        }
        view
    }

    fn show_agent(&mut self, source: &'a Source, query: &Query) -> Option<()> {
        let agent = source.record.agents.get(&query.agent?)?;
        (self.agent, self.is_ticking) = (Some(agent), source.game().is_some_and(|game| game.is_ticking(agent.id)));
        let history = source.record.histories.get(&agent.id)?;
        let frame = query.seek.map_or(history.latest(), |seek| history.find(seek))?;
        let earlier = match query.seek {
            None if self.is_ticking => history.find(Seek::Time(frame.time - MARKED_FOR)),
            _ => history.tick_before(frame),
        };
        self.earlier = earlier.filter(|earlier| earlier.tree == frame.tree).map(|earlier| &*earlier.values);
        (self.frame, self.timeline) = (Some(frame), timeline(history, agent, frame.number));
        Some(())
    }
}

fn source_view(id: SourceId, source: &Source) -> SourceView<'_> {
    let game = source.game();
    SourceView {
        id,
        name: &source.name,
        state: game
            .map_or(SourceState::File, |it| if it.is_linked() { SourceState::Linked } else { SourceState::Lost }),
        hold: game.and_then(|game| game.hold()),
        refusal: game.and_then(|game| game.refusal()),
        is_finished: source.record.is_finished,
    }
}

/// The living come first, and "Worker 9" before "Worker 10".
fn list_order(agent: &AgentView) -> impl Ord {
    let name =
        agent.name.as_deref().map(|name| (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.len(), name));
    (agent.gone, name.is_none(), name, agent.id)
}

/// The agents whose name, template or action holds every word of the filter. The chosen one is never cut off.
fn templates<'a>(record: &'a Record, query: &Query) -> Vec<TemplateAgents<'a>> {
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
        let template = found.entry(name).or_insert(TemplateAgents { name, count: 0, agents: Vec::new() });
        template.count += 1;
        template.agents.push(agent);
    }
    for TemplateAgents { agents, .. } in found.values_mut() {
        if agents.len() > ROWS_PER_TEMPLATE {
            agents.select_nth_unstable_by_key(ROWS_PER_TEMPLATE, |it| (Some(it.id) != query.agent, list_order(it)));
            agents.truncate(ROWS_PER_TEMPLATE);
        }
        agents.sort_unstable_by_key(|agent| list_order(agent));
    }
    found.into_values().collect()
}

fn timeline<'a>(history: &'a AgentHistory, agent: &AgentView, shown: u64) -> Option<Timeline<'a>> {
    let mut changes: Vec<_> = history.changes.range(..shown).rev().take(CHANGES_AROUND).collect();
    changes.reverse();
    changes.extend(history.changes.range(shown..).take(CHANGES_AROUND));
    let changes = changes.into_iter().map(|(&number, Frame { time, doing, cause, error, .. })| ChangeView {
        number,
        time: *time,
        doing,
        why: cause,
        error: *error,
    });
    let (latest, watched) = (history.latest()?, history.watched_spans());
    Some(Timeline {
        start: history.first()?.time,
        end: latest.time.max(agent.time),
        ticks_from: watched.first().map(|(from, _)| *from),
        watched,
        latest: latest.number,
        changes: changes.collect(),
    })
}
