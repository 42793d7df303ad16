//! One tab's undo and redo stacks.

use super::file::OpenFile;
use super::texts::Text;
use super::version::{Id, Packed};
use std::collections::VecDeque;

/// Each step keeps the text of the files that it changed. Past this much, a tab's oldest steps are forgotten.
const MAX_BYTES: usize = 256 << 20;

/// What takes back one part of a step. A file is known by its root's id, so another tab may rename it meanwhile.
#[derive(Clone)]
pub enum Reversal {
    Rewrite {
        from: Packed,
        to: Packed,
    },
    /// Only if the file is still as it was made.
    Delete(Packed),
    Restore {
        path: String,
        file: Box<OpenFile>,
    },
    Move {
        root: Id,
        to: String,
    },
    RewriteText {
        path: String,
        from: Text,
        to: Text,
    },
    MoveText {
        path: String,
        to: String,
    },
}

/// It is carried out from its last reversal to its first.
#[derive(Clone, Default)]
pub struct Step(pub Vec<Reversal>);

#[derive(Default)]
pub struct History {
    pub undo: VecDeque<Step>,
    pub redo: VecDeque<Step>,
    /// Names the visit to a field in which the last step was typed.
    pub typing: Option<u64>,
}

impl Step {
    /// Rewrites that follow from each other become one.
    pub fn push(&mut self, reversal: Reversal) {
        match (self.0.last_mut(), reversal) {
            (Some(Reversal::Rewrite { from: last, .. }), Reversal::Rewrite { from, to }) if last.is_same_as(&to) => {
                *last = from;
            }
            (Some(Reversal::RewriteText { path: same, from: last, .. }), Reversal::RewriteText { path, from, to })
                if *same == path && *last == to =>
            {
                *last = from;
            }
            (_, reversal) => self.0.push(reversal),
        }
    }

    fn bytes(&self) -> usize {
        let size = |reversal: &Reversal| match reversal {
            Reversal::Rewrite { to: version, .. } | Reversal::Delete(version) => version.text().len(),
            Reversal::Restore { file, .. } => file.version.text().len(),
            Reversal::RewriteText { to, .. } => to.as_deref().map_or(0, str::len),
            Reversal::Move { .. } | Reversal::MoveText { .. } => 0,
        };
        self.0.iter().map(size).sum()
    }
}

impl History {
    /// Steps with the same `typing` become one.
    pub fn record(&mut self, step: Step, typing: Option<u64>) {
        match self.undo.back_mut().filter(|_| typing.is_some() && typing == self.typing) {
            Some(last) => step.0.into_iter().for_each(|reversal| last.push(reversal)),
            None => self.undo.push_back(step),
        }
        self.redo.clear();
        self.typing = typing;
        let mut bytes: usize = self.undo.iter().map(Step::bytes).sum();
        while bytes > MAX_BYTES && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |step| step.bytes());
        }
    }

    /// The file as it was before this visit to a field, if the last step was typed in it.
    pub fn before_typing(&self, typing: Option<u64>) -> Option<&Packed> {
        match self.undo.back().filter(|_| typing.is_some() && typing == self.typing)?.0.last()? {
            Reversal::Rewrite { to, .. } => Some(to),
            _ => None,
        }
    }
}
