//! What the agents of one shared blackboard, a squad, have in common besides variables: Slots and Cooldowns, by name.

use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The lock is never contended. It only lets an agent move between threads, as the editor's do.
#[derive(Default)]
pub struct Squad(Mutex<Common>);

#[derive(Default)]
struct Common {
    /// The furthest that any member has come.
    clock: f64,
    /// What the clock was before it last moved, which is when the current frame began.
    previous_clock: f64,
    ready_at: FxHashMap<Arc<str>, f64>,
    /// How many agents hold each Slot.
    holders: FxHashMap<Arc<str>, u32>,
}

impl Squad {
    fn lock(&self) -> MutexGuard<'_, Common> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The seconds that each Cooldown has left, for those that are cooling.
    pub fn cooldowns(&self) -> Vec<(Arc<str>, f64)> {
        let common = self.lock();
        let left = common.ready_at.iter().map(|(name, ready_at)| (name.clone(), ready_at - common.clock));
        left.filter(|&(_, seconds)| seconds > 0.0).collect()
    }

    /// Replaces them all. That happens between frames, so the first tick of a new member moves the clock.
    pub fn set_cooldowns(&self, left: impl Iterator<Item = (Arc<str>, f64)>) {
        let common = &mut *self.lock();
        common.previous_clock = common.clock;
        common.ready_at = left.map(|(name, seconds)| (name, common.clock + seconds)).collect();
    }
}

/// An agent's part in a squad, if it has one. Dropping it gives back its Slots, and a copy of an agent has none.
#[derive(Default)]
pub struct Membership(Option<Box<Member>>);

struct Member {
    squad: Arc<Squad>,
    /// The squad's time at its last tick.
    position: Option<f64>,
    /// Each node that holds a Slot, and that Slot's name.
    held: Vec<(u32, Arc<str>)>,
}

impl Clone for Membership {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.release_all();
    }
}

impl Membership {
    /// Leaves any other squad.
    pub fn join(&mut self, squad: &Arc<Squad>) {
        if !self.0.as_ref().is_some_and(|member| Arc::ptr_eq(&member.squad, squad)) {
            *self = Self(Some(Box::new(Member { squad: squad.clone(), position: None, held: Vec::new() })));
        }
    }

    /// Members that are ticked in one frame all come to the same time, so the clock moves once for them all.
    /// One that has been left out for a while catches up at once.
    pub fn advance(&mut self, dt: f64) {
        let Some(member) = &mut self.0 else { return };
        let mut common = member.squad.lock();
        let reached = (member.position.unwrap_or(common.previous_clock) + dt).min(f64::MAX);
        if reached > common.clock {
            common.previous_clock = std::mem::replace(&mut common.clock, reached);
        }
        member.position = Some(common.clock);
    }

    /// How many other agents hold a Slot.
    pub fn other_holders(&self, name: &str) -> u32 {
        let Some(member) = &self.0 else { return 0 };
        member.squad.lock().holders.get(name).map_or(0, |all| all - u32::from(member.holds(name)))
    }

    /// An agent counts once, however many of its nodes hold one name.
    pub fn hold(&mut self, node: u32, name: &Arc<str>) {
        let Some(member) = self.0.as_mut().filter(|member| member.held.iter().all(|held| held.0 != node)) else {
            return;
        };
        if !member.holds(name) {
            *member.squad.lock().holders.entry(name.clone()).or_default() += 1;
        }
        member.held.push((node, name.clone()));
    }

    pub fn release(&mut self, node: u32) {
        let Some(member) = &mut self.0 else { return };
        let Some(at) = member.held.iter().rposition(|held| held.0 == node) else { return };
        let (_, name) = member.held.swap_remove(at);
        if !member.holds(&name) {
            member.squad.lock().holders.entry(name).and_modify(|all| *all -= 1);
        }
    }

    pub fn release_all(&mut self) {
        while let Some(&(node, _)) = self.0.as_ref().and_then(|member| member.held.last()) {
            self.release(node);
        }
    }

    /// The seconds that a Cooldown has left, which are 0 or fewer once it is ready.
    pub fn cooling_for(&self, name: &str) -> f64 {
        let Some(member) = &self.0 else { return 0.0 };
        let common = member.squad.lock();
        common.ready_at.get(name).map_or(0.0, |ready_at| ready_at - common.clock)
    }

    /// It never shortens what another has set.
    pub fn cool(&mut self, name: &Arc<str>, seconds: f64) {
        let Some(member) = &self.0 else { return };
        let common = &mut *member.squad.lock();
        let ready_at = common.ready_at.entry(name.clone()).or_default();
        *ready_at = ready_at.max(common.clock + seconds);
    }
}

impl Member {
    fn holds(&self, name: &str) -> bool {
        self.held.iter().any(|held| *held.1 == *name)
    }
}
