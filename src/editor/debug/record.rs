//! What a game or a recording has said: its trees, its agents, and their histories.

use super::history::AgentHistory;
use behavior_tree::debug::breakpoint::Breakpoint;
use behavior_tree::debug::format::{AgentId, AgentView, Event, Frame, Heat, TreeId, TreeView};
use behavior_tree::explain::{Line, LineKind};
use behavior_tree::persist::outline::Outline;
use behavior_tree::tree::NodeId;
use std::collections::BTreeMap;

/// Past this, every agent's history loses its older half. The end is what a bug report is about.
const MAX_HISTORY_BYTES: usize = 256 << 20;
const MAX_TREES: usize = 1000;
const MAX_AGENTS: usize = 1_000_000;

/// How many destroyed agents of a running game stay in the list.
const GONE_AGENTS: usize = 500;

pub struct Version {
    pub view: TreeView,
    outline: Outline,
    heat: Heat,
    /// The heat when the designer last cleared it.
    cleared: Heat,
}

#[derive(Default)]
pub struct Record {
    pub trees: BTreeMap<TreeId, Version>,
    pub agents: BTreeMap<AgentId, AgentView>,
    pub histories: BTreeMap<AgentId, AgentHistory>,
    pub lost: u64,
    /// Whether it is a recording that has each living agent as it was at the end.
    pub is_finished: bool,
    bytes: usize,
    /// How many agents there were when those that are gone were last counted.
    counted: usize,
}

impl Version {
    /// `None` unless its nodes form the tree that its outline describes, which the page then can safely draw.
    fn new(view: TreeView) -> Option<Self> {
        let outline = Outline::decode(&view.outline).filter(|outline| outline.len() == view.nodes.len())?;
        let is_parent = |id| outline.children(id).iter().all(|&child| view.nodes[child as usize].parent == Some(id));
        let is_sound = view.nodes[0].parent.is_none() && (0..outline.len() as NodeId).all(is_parent);
        is_sound.then(|| Self { heat: Heat::zero(&view), view, outline, cleared: Heat::default() })
    }

    pub fn node_of(&self, breakpoint: &Breakpoint) -> Option<NodeId> {
        breakpoint.node_in(&self.view.name, &self.outline)
    }

    pub fn clear_heat(&mut self) {
        self.cleared = self.heat.clone();
    }

    pub fn heat(&self) -> Heat {
        self.heat.since(&self.cleared)
    }
}

impl Record {
    /// `None` if the event makes no sense, and has been left out.
    pub fn add(&mut self, event: Event) -> Option<()> {
        match event {
            Event::Tree(view) if self.trees.get(&view.id).is_some_and(|known| known.view == view) => {}
            Event::Tree(view) => {
                self.trees.insert(view.id, Version::new(view)?);
                if self.trees.len() > MAX_TREES {
                    self.trees.pop_first();
                }
            }
            Event::Agent(agent) => {
                let has_room = self.agents.len() < MAX_AGENTS || self.agents.contains_key(&agent.id);
                (has_room && self.trees.contains_key(&agent.tree)).then(|| self.agents.insert(agent.id, agent))?;
            }
            Event::Frame(frame) => self.add_frame(frame)?,
            Event::Heat(heat) => self.trees.get_mut(&heat.tree).map(|tree| tree.heat.update(&heat))?,
            Event::Lost(count) => self.lost = count,
            Event::End(is_finished) => self.is_finished = is_finished,
        }
        Some(())
    }

    fn add_frame(&mut self, mut frame: Frame) -> Option<()> {
        let tree = &self.trees.get(&frame.tree)?.view;
        let nodes = &frame.report.nodes;
        let is_sound = nodes.is_sorted_by(|a, b| a.node < b.node)
            && nodes.last().is_none_or(|last| (last.node as usize) < tree.nodes.len())
            && frame.values.len() == tree.variables.len();
        if !is_sound || self.agents.len() >= MAX_AGENTS {
            return None;
        }
        let text = frame.explanation.take().unwrap_or_default();
        frame.lines.extend(text.lines().map(|line| Line::headless(LineKind::Plain, line)));
        // A recording may have been cut off before the agent's own line.
        let Frame { agent: id, tree: version, time, .. } = frame;
        let doing = frame.doing.clone();
        self.agents.entry(id).or_insert(AgentView { id, name: None, tree: version, doing, time, gone: false });
        let history = self.histories.entry(id).or_default();
        self.bytes -= history.bytes;
        history.add(frame);
        self.bytes += history.bytes;
        if self.bytes > MAX_HISTORY_BYTES {
            self.histories.values_mut().for_each(AgentHistory::forget_half);
            self.bytes = self.histories.values().map(|it| it.bytes).sum();
        }
        Some(())
    }

    /// Keeps the list of a game that spawns and destroys for hours from growing without end.
    pub fn drop_oldest_gone(&mut self) {
        if self.agents.len() < self.counted + GONE_AGENTS {
            return;
        }
        let dead: Vec<_> = self.agents.values().rev().filter(|agent| agent.gone).map(|agent| agent.id).collect();
        for id in dead.into_iter().skip(GONE_AGENTS) {
            self.agents.remove(&id);
            self.bytes -= self.histories.remove(&id).map_or(0, |it| it.bytes);
        }
        self.counted = self.agents.len();
    }
}
