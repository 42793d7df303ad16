//! The agents of one Lua state. Lua knows each by a handle, which is a number, so a forged or stale one can only be refused.

use super::prefetch::{self, Addresses, Host};
use crate::hints::rarely;
use crate::machine::Agent;

/// A whole number from 2^52 up, whose bits need no conversion. The low 32 are the index of the agent's slot, and the next
/// 20 are the low bits of its number, which tell it from the slot's earlier agents.
pub type Handle = f64;

const HANDLE_BASE: u64 = ((1u64 << 52) as f64).to_bits();
const NUMBER_MASK: u32 = (1 << 20) - 1;

#[inline(always)]
fn index_of(handle: Handle) -> usize {
    handle.to_bits() as u32 as usize
}

#[derive(Default)]
pub struct Registry {
    slots: Vec<Slot>,
    free: Vec<u32>,
    spawned: u32,
}

#[derive(Default)]
#[repr(C, align(64))]
struct Slot {
    agent: Option<Agent>,
    handle: Handle,
    /// Those of the agent in the next slot, as it is this one's tick that needs them.
    next: Addresses,
}

const _: () = assert!(size_of::<Slot>() <= 192, "an agent should fill two cache lines, and the rest of its slot one");

/// A slot's agent, if it has this handle.
#[inline(always)]
fn matching(agent: &mut Option<Agent>, own: Handle, handle: Handle) -> Option<&mut Agent> {
    if agent.is_none() || own.to_bits() != handle.to_bits() {
        rarely();
        return None;
    }
    agent.as_mut()
}

impl Registry {
    pub fn add(&mut self, mut agent: Agent) -> Handle {
        self.spawned = self.spawned.wrapping_add(1);
        agent.set_number(self.spawned);
        let index = self.free.pop().map_or(self.slots.len(), |index| index as usize);
        self.slots.resize_with(self.slots.len().max(index + 1), Slot::default);
        let slot = &mut self.slots[index];
        slot.handle = Handle::from_bits(HANDLE_BASE | u64::from(agent.number() & NUMBER_MASK) << 32 | index as u64);
        slot.agent = Some(agent);
        slot.handle
    }

    #[inline(always)]
    pub fn agent(&mut self, handle: Handle) -> Option<&mut Agent> {
        let slot = self.slots.get_mut(index_of(handle))?;
        matching(&mut slot.agent, slot.handle, handle)
    }

    /// As `agent`, for one whose tick begins. The next agent is [`prefetch`]ed.
    #[inline(always)]
    pub fn agent_to_tick(&mut self, handle: Handle, host: Host) -> Option<&mut Agent> {
        let are_many = self.slots.len() > host.few_agents;
        let (own, later) = self.slots.split_at_mut_checked(index_of(handle) + 1)?;
        let slot = own.last_mut()?;
        let agent = matching(&mut slot.agent, slot.handle, handle)?;
        slot.next.fetch_tables(host);
        if slot.next.has_large_blackboard() || are_many && prefetch::is_large(agent) {
            rarely();
            slot.next.fetch_rest_of_blackboard();
            if !are_many {
                return Some(agent);
            }
            slot.next.fetch_runs();
            if let Some(Slot { agent: Some(next), .. }) = later.first() {
                prefetch::state(next);
            }
        }
        Some(agent)
    }

    /// As `agent`, for one whose tick has turned out not to be steady. Fetching at once all that a change of action needs
    /// costs one wait for memory, where it would take several.
    #[inline(always)]
    pub fn agent_to_change(&mut self, handle: Handle) -> Option<&mut Agent> {
        if let Some(addresses) = self.addresses(handle) {
            addresses.fetch_runs();
        }
        self.agent(handle).inspect(|agent| prefetch::state(agent))
    }

    /// As `agent`, for one whose quiet ticks end. Those of the next few are about to, and have left all of them out of the
    /// cache. Each step fetches what has the addresses for the one after.
    #[inline(always)]
    pub fn agent_to_wake(&mut self, handle: Handle) -> Option<&mut Agent> {
        let index = index_of(handle);
        prefetch::whole(self.slots.as_ptr().wrapping_add(index + 3));
        if let Some(Slot { agent: Some(agent), next, .. }) = self.slots.get(index + 1) {
            prefetch::first_cells(agent);
            next.fetch_member();
            next.fetch_tables(Host::INTERPRETER);
        }
        self.agent(handle)
    }

    /// The agent in the first slot has none.
    #[inline(always)]
    pub fn addresses(&mut self, handle: Handle) -> Option<&mut Addresses> {
        Some(&mut self.slots.get_mut(index_of(handle).checked_sub(1)?)?.next)
    }

    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.slots.iter().filter_map(|slot| slot.agent.as_ref())
    }

    /// The number of the agent that was added last.
    pub fn newest(&self) -> u32 {
        self.spawned
    }

    pub fn find(&self, number: u32) -> Option<Handle> {
        let has_number = |slot: &&Slot| slot.agent.as_ref().is_some_and(|agent| agent.number() == number);
        self.slots.iter().find(has_number).map(|slot| slot.handle)
    }

    pub fn remove(&mut self, handle: Handle) {
        if self.agent(handle).is_some() {
            let index = index_of(handle);
            self.slots[index].agent = None;
            self.free.push(index as u32);
        }
    }
}
