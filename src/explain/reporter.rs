//! Makes a report from the numbers that an agent has kept.

use super::commitment::branch;
use super::evaluation::{Evaluation, OtherTexts};
use super::events;
use super::reason::statements;
use super::report::{NodeReport, Report};
use crate::machine::state::{BlockState, Phase};
use crate::machine::{Agent, State};
use crate::plan::{BlockId, Ruled, Work};
use crate::tree::kind::Holds;
use crate::tree::{Detail, Home, NodeId, Status};
use crate::value::rounded;

struct Reporter<'a> {
    agent: &'a Agent,
    /// A copy of its state, since a rule's view of a node is one that can write.
    scratch: State,
    texts: OtherTexts<'a>,
    nodes: Vec<NodeReport>,
}

impl Agent {
    pub fn report(&self, texts: OtherTexts) -> Report {
        let mut reporter = Reporter { agent: self, scratch: self.state.clone(), texts, nodes: Vec::new() };
        if self.state.blocks[0].phase != Phase::Idle {
            reporter.block(0);
        }
        Report { clock: self.state.clock, nodes: reporter.nodes }
    }
}

impl Reporter<'_> {
    fn state(&self, block: BlockId) -> BlockState {
        self.agent.state.blocks[block as usize]
    }

    fn add(&mut self, node: NodeId, status: Option<Status>) -> usize {
        self.nodes.push(NodeReport {
            node,
            status,
            condition: None,
            note: None,
            commitment: None,
            noted: Vec::new(),
            score: None,
            since: None,
        });
        self.nodes.len() - 1
    }

    fn block(&mut self, id: BlockId) -> Option<Status> {
        let (block, state) = (self.agent.plan().block(id), self.state(id));
        let status = state.phase.status();
        match &block.work {
            Work::Guards(_) if !self.knows_choice(state) => self.path(id, status),
            Work::Guards(_) => return self.guard(block.node, id),
            Work::Action(_) => {
                let at = self.add(block.node, status);
                self.nodes[at].since = state.phase.is_running().then(|| self.agent.state.runs.get(state.link).since);
            }
            Work::Rule(ruled) => self.ruled(id, ruled),
        }
        status
    }

    /// Whether a group's cells say how it chose. They do not after a restore, nor if the agent was stopped, perhaps half way.
    fn knows_choice(&self, group: BlockState) -> bool {
        group.visited != 0 && self.state(0).phase != Phase::Interrupted
    }

    /// The nodes of a group that lead to the child it is at.
    fn path(&mut self, group: BlockId, status: Option<Status>) {
        let plan = self.agent.plan();
        let (top, link) = (plan.block(group).node, self.state(group).link);
        let child = plan.blocks.get(link as usize);
        let above = std::iter::successors(child.map(|child| child.node), |&node| plan.tree.node(node).parent);
        let inner: Vec<_> = above.skip(1).take_while(|&node| node > top).collect();
        for node in std::iter::once(top).chain(inner.into_iter().rev()) {
            self.add(node, status);
        }
        if child.is_some() {
            self.block(link);
        }
    }

    fn guard(&mut self, id: NodeId, group: BlockId) -> Option<Status> {
        let plan = self.agent.plan();
        if plan.block_of[id as usize] != group {
            return self.block(plan.block_of[id as usize]);
        }
        let (node, failure) = (plan.tree.node(id), Some(Status::Failure));
        let at = self.add(id, failure);
        let held =
            self.agent.held_at(group).map(|child| plan.block(child).node).filter(|it| branch(plan, id).contains(it));
        // A Commit skips the tests on the way to its branch, and the children before that.
        let first = held.map_or(0, |held| node.children.partition_point(|&child| child <= held) - 1);
        if held.is_some() {
            self.nodes[at].commitment =
                self.commitment(group).filter(|_| !matches!(node.detail, Detail::SubTree { .. }));
        } else if let Some((formula, code)) = node.attributes.iter().flatten().zip(&plan.conditions[id as usize]).next()
        {
            self.nodes[at].condition = Some(self.agent.evaluation(formula, code, self.texts));
        }
        if self.nodes[at].condition.as_ref().is_none_or(Evaluation::holds) {
            let mut results = node.children[first..].iter().map(|&child| self.guard(child, group));
            self.nodes[at].status = results.find(|&result| result != failure).unwrap_or(failure);
        }
        self.nodes[at].status
    }

    /// What a Commit held a block to, unless that Commit has ended and the block has gone on.
    fn commitment(&self, block: BlockId) -> Option<String> {
        let commit = self.agent.holders(block).find(|&commit| self.state(commit).phase != Phase::Failed)?;
        Some(self.agent.commitment_name(commit))
    }

    fn ruled(&mut self, id: BlockId, ruled: &Ruled) {
        let (plan, state) = (self.agent.plan(), self.state(id));
        let node = plan.tree.node(plan.block(id).node);
        let own = self.add(plan.block(id).node, state.phase.status());
        self.add_reason(own, id, ruled);
        self.nodes[own].commitment = self.commitment(id);
        let mut scored = Vec::new();
        let ranks = &ruled.settings[ruled.settings.len().saturating_sub(ruled.children.len())..];
        let is_held = self.agent.held_at(id).is_some_and(|child| self.state(child).phase != Phase::Failed);
        let is_choice = is_held || matches!(node.detail, Detail::Choice { .. });
        let rescored = state.visited != 0 && !is_held && node.kind.child_attribute.is_some_and(|rank| rank.every_tick);
        let since = if rescored { state.visited } else { state.entered.max(1) };
        for (position, &child) in ruled.children.iter().enumerate() {
            let (at, now) = (self.nodes.len(), self.state(child));
            let child_node = plan.block(child).node;
            if now.phase.is_running() || (now.visited >= since && (!is_choice || child == state.link)) {
                self.block(child);
            } else if rescored {
                self.add(child_node, None);
            }
            if let Some(formula) = plan.tree.node(child_node).rank.as_ref().filter(|_| rescored) {
                self.nodes[at].score = Some(self.agent.evaluation(formula, &ranks[position].code, self.texts));
                scored.push(at);
            }
        }
        self.keep_scores_apart(scored);
    }

    /// Has scores shown in full if rounding would make two of them look like a tie.
    fn keep_scores_apart(&mut self, scored: Vec<usize>) {
        let mut results: Vec<_> = scored.iter().filter_map(|&at| Some(self.nodes[at].score.as_ref()?.result)).collect();
        results.sort_by(f64::total_cmp);
        if results.windows(2).any(|pair| pair[0] != pair[1] && rounded(pair[0]) == rounded(pair[1])) {
            for at in scored {
                self.nodes[at].score.iter_mut().for_each(|score| score.may_round = false);
            }
        }
    }

    fn add_reason(&mut self, at: usize, id: BlockId, ruled: &Ruled) {
        let (agent, state) = (self.agent, self.state(id));
        let (node, entry) = (agent.plan().tree.node(agent.plan().block(id).node), &mut self.nodes[at]);
        let Some(status) = state.phase.status().filter(|_| state.phase != Phase::Adopted) else { return };
        let asked = ruled.settings.get(ruled.on_entry as usize).filter(|_| state.visited != 0);
        entry.note = ruled.rule.reason(&self.scratch.view(agent.plan(), id, ruled), status);
        match (&node.detail, asked) {
            (Detail::On { .. }, _) => self.add_event(at, id, ruled),
            _ if ruled.rule.commits() => {
                entry.condition = agent.unless(entry.node, self.texts).filter(|_| agent.has_asked_unless(id));
                let holds = !entry.condition.as_ref().is_some_and(Evaluation::holds);
                let note = || {
                    if holds { format!("committed to {}", agent.commitment_name(id)) } else { "not committed".into() }
                };
                entry.note = (status == Status::Running).then(note);
            }
            _ if agent.held_at(id).is_some() => entry.note = None,
            (Detail::Choice { .. }, Some(setting)) => {
                entry.noted = agent.readings(&setting.code, self.texts);
                let named = statements(&entry.noted);
                entry.note = Some(entry.note.take().map_or(named.clone(), |note| format!("{note}: {named}")));
            }
            (_, Some(setting)) if setting.attribute.holds == Holds::Condition => {
                entry.condition =
                    node.attributes[0].as_ref().map(|formula| agent.evaluation(formula, &setting.code, self.texts));
            }
            _ => {}
        }
    }

    fn add_event(&mut self, at: usize, id: BlockId, ruled: &Ruled) {
        let (agent, tree) = (self.agent, &self.agent.plan().tree);
        let (node, state) = (agent.plan().block(id).node, self.state(id));
        let Detail::On { event, fields } = &tree.node(node).detail else { return };
        if agent.plan().position(state.link).is_some() {
            self.nodes[at].note = Some(events::taken(tree, *event, fields, self.texts));
        } else if state.phase == Phase::Failed {
            let waiting = agent.state.cells[ruled.cells.start];
            // The host has put back the fields of an earlier event since `when` read them.
            let texts =
                |variable| (self.texts)(variable).filter(|_| tree.variable(variable).home != Home::Private(node));
            let when = tree.node(node).attributes[1].as_ref().filter(|_| waiting > 0.0);
            self.nodes[at].condition = when.map(|formula| agent.evaluation(formula, &ruled.settings[0].code, &texts));
            self.nodes[at].note = Some(events::none_taken(tree, *event, waiting));
        }
    }
}
