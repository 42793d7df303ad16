//! The events that wait for a trial's agent, kept as `lua/behavior_tree/events/inbox.lua` keeps them.

use super::scenario::SentEvent;
use super::values::{Named, find, parse};
use behavior_tree::tree::rule::Time;
use behavior_tree::tree::{Event, EventId, Tree};
use std::collections::{BTreeMap, VecDeque};

/// Of one name. More drop the oldest.
const MOST_WAITING: usize = 64;

#[derive(Default)]
pub struct Inbox(BTreeMap<EventId, Queue>);

/// Oldest first.
#[derive(Default)]
struct Queue {
    /// With the seconds since each was first seen.
    seen: VecDeque<(Named, f64)>,
    unseen: VecDeque<Named>,
}

/// The event that a step sends, and all of its fields.
pub fn resolve(tree: &Tree, sent: &SentEvent) -> Result<(EventId, Named), String> {
    let (id, event) = find("event", &sent.name, (0..).zip(&*tree.events).map(|(id, it)| (&*it.name, (id, it))))?;
    let fields = sent.fields.iter().map(|(name, text)| {
        let field = find("field", name, event.fields.iter().map(|it| (&*it.name, it)))?;
        Ok((field.name.clone(), parse(name, text, field.ty, &field.values)?))
    });
    Ok((id, with_defaults(event, fields.collect::<Result<_, String>>()?)))
}

pub fn with_defaults(event: &Event, given: Named) -> Named {
    event.fields.iter().map(|field| (field.name.clone(), field.initial.clone())).chain(given).collect()
}

fn keep_newest<T>(list: &mut VecDeque<T>) {
    list.drain(..list.len().saturating_sub(MOST_WAITING));
}

/// Whether an event of this age outlasts the tick in which it has that age.
fn outlasts(age: f64, event: &Event) -> bool {
    !Time(age).has_reached(event.keep)
}

impl Inbox {
    pub fn add(&mut self, event: EventId, fields: Named) {
        let unseen = &mut self.0.entry(event).or_default().unseen;
        unseen.push_back(fields);
        keep_newest(unseen);
    }

    /// Drops those whose time was up in the last tick, and shows those that have been sent since.
    pub fn begin_tick(&mut self, tree: &Tree, dt: f64) {
        for (&event, Queue { seen, unseen }) in &mut self.0 {
            seen.retain(|&(_, age)| outlasts(age, tree.event(event)));
            seen.iter_mut().for_each(|(_, age)| *age += dt);
            seen.extend(unseen.drain(..).map(|fields| (fields, 0.0)));
            keep_newest(seen);
        }
    }

    /// How many an On may take in this tick.
    pub fn count(&self, event: EventId) -> usize {
        self.0.get(&event).map_or(0, |queue| queue.seen.len())
    }

    /// How many will be there in the next tick.
    pub fn count_left(&self, tree: &Tree, event: EventId) -> usize {
        let Some(Queue { seen, unseen }) = self.0.get(&event) else { return 0 };
        (seen.iter().filter(|&&(_, age)| outlasts(age, tree.event(event))).count() + unseen.len()).min(MOST_WAITING)
    }

    pub fn peek(&self, event: EventId, index: usize) -> Option<&Named> {
        Some(&self.0.get(&event)?.seen.get(index)?.0)
    }

    pub fn take(&mut self, event: EventId, index: usize) -> Option<Named> {
        Some(self.0.get_mut(&event)?.seen.remove(index)?.0)
    }
}
