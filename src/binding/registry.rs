//! The agents of one Lua state. Lua knows each by a handle, which is a number, so a forged or stale one can only be refused.

use super::prefetch::{self, Addresses};
use crate::machine::Agent;

/// A whole number from 2^52 up, whose bits need no conversion. The low 32 are the index of the agent's slot, and the next
/// 20 are the low bits of its number, which tell it from the slot's earlier agents.
pub type Handle = f64;

const HANDLE_BASE: u64 = ((1u64 << 52) as f64).to_bits();
const NUMBER_MASK: u32 = (1 << 20) - 1;

#[inline(always)]
fn handle_of(index: usize, agent: &Agent) -> Handle {
    Handle::from_bits(HANDLE_BASE | u64::from(agent.number() & NUMBER_MASK) << 32 | index as u64)
}

/// For the agent in the handle's slot.
#[inline(always)]
fn has_handle(agent: &Agent, handle: Handle) -> bool {
    handle_of(0, agent).to_bits() >> 32 == handle.to_bits() >> 32
}

#[inline(always)]
fn index_of(handle: Handle) -> usize {
    handle.to_bits() as u32 as usize
}

#[derive(Default)]
pub struct Registry {
    slots: Vec<Slot>,
    free: Vec<u32>,
    spawned: u32,
    /// By slot.
    addresses: Vec<Addresses>,
}

#[repr(align(64))]
struct Slot(Option<Agent>);

const _: () = assert!(size_of::<Slot>() <= 128, "an agent should fill two cache lines, and no more");

impl Registry {
    pub fn add(&mut self, mut agent: Agent) -> Handle {
        self.spawned = self.spawned.wrapping_add(1);
        agent.set_number(self.spawned);
        let index = self.free.pop().map_or(self.slots.len(), |index| index as usize);
        self.slots.resize_with(self.slots.len().max(index + 1), || Slot(None));
        handle_of(index, self.slots[index].0.insert(agent))
    }

    #[inline(always)]
    pub fn agent(&mut self, handle: Handle) -> Option<&mut Agent> {
        let index = index_of(handle);
        self.slots.get_mut(index)?.0.as_mut().filter(|agent| has_handle(agent, handle))
    }

    /// As `agent`, for one whose tick begins. The next agent is [`prefetch`]ed.
    #[inline(always)]
    pub fn agent_to_tick(&mut self, handle: Handle) -> Option<&mut Agent> {
        let next = index_of(handle) + 1;
        if let Some(addresses) = self.addresses.get(next) {
            addresses.fetch();
        }
        if prefetch::is_large(self.agent(handle)?)
            && let Some(Slot(Some(agent))) = self.slots.get(next)
        {
            prefetch::state(agent);
        }
        self.agent(handle)
    }

    /// As `agent`, for one whose quiet ticks end. Those of the next are about to, and have left all of it out of the cache.
    #[inline(always)]
    pub fn agent_to_wake(&mut self, handle: Handle) -> Option<&mut Agent> {
        let next = index_of(handle) + 1;
        if let (Some(addresses), Some(Slot(Some(agent)))) = (self.addresses.get(next), self.slots.get(next)) {
            addresses.fetch_member();
            prefetch::first_cells(agent);
        }
        prefetch::first_line(self.slots.as_ptr().wrapping_add(next + 1));
        self.agent(handle)
    }

    pub fn addresses(&mut self, handle: Handle) -> Option<&mut Addresses> {
        self.addresses.resize(self.slots.len(), Addresses::default());
        self.addresses.get_mut(index_of(handle))
    }

    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.slots.iter().filter_map(|slot| slot.0.as_ref())
    }

    /// The number of the agent that was added last.
    pub fn newest(&self) -> u32 {
        self.spawned
    }

    pub fn find(&self, number: u32) -> Option<Handle> {
        let mut agents = self.slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.0.as_ref()?)));
        agents.find(|(_, agent)| agent.number() == number).map(|(index, agent)| handle_of(index, agent))
    }

    pub fn remove(&mut self, handle: Handle) {
        if self.agent(handle).is_some() {
            let index = index_of(handle);
            self.slots[index].0 = None;
            self.free.push(index as u32);
        }
    }
}
