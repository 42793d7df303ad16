//! The agents of one Lua state. Lua knows each by a number, so a forged or stale one can only be refused.

use super::warming::Warming;
use crate::machine::Agent;

/// A whole number from 2^52 up, whose bits need no conversion: the low 32 are a slot, and the high 32 its stamp.
pub type Handle = f64;

/// The high bits of 2^52. Below them, a stamp counts how often its slot has been given out.
const FIRST_STAMP: u32 = 0x4330_0000;
const STAMPS: u32 = 1 << 20;

#[inline(always)]
pub fn index_of(handle: Handle) -> usize {
    handle.to_bits() as u32 as usize
}

#[derive(Default)]
pub struct World {
    slots: Vec<Slot>,
    free: Vec<u32>,
    spawned: u32,
    pub warming: Warming,
}

#[repr(C, align(64))]
struct Slot {
    stamp: u32,
    agent: Option<Agent>,
}

const _: () = assert!(size_of::<Slot>() <= 128, "an agent should fill two cache lines, and no more");

impl World {
    pub fn add(&mut self, mut agent: Agent) -> Handle {
        self.spawned = self.spawned.wrapping_add(1);
        agent.set_number(self.spawned);
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { stamp: FIRST_STAMP, agent: None });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        slot.agent = Some(agent);
        Handle::from_bits(u64::from(slot.stamp) << 32 | u64::from(index))
    }

    #[inline(always)]
    fn slot(&mut self, handle: Handle) -> Option<&mut Slot> {
        self.slots.get_mut(index_of(handle)).filter(|slot| slot.stamp == (handle.to_bits() >> 32) as u32)
    }

    #[inline(always)]
    pub fn agent(&mut self, handle: Handle) -> Option<&mut Agent> {
        self.slot(handle)?.agent.as_mut()
    }

    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.slots.iter().filter_map(|slot| slot.agent.as_ref())
    }

    /// The number of the agent that was added last.
    pub fn newest(&self) -> u32 {
        self.spawned
    }

    pub fn find(&self, number: u32) -> Option<Handle> {
        let has_it = |slot: &Slot| slot.agent.as_ref().is_some_and(|agent| agent.number() == number);
        let index = self.slots.iter().position(has_it)?;
        Some(Handle::from_bits(u64::from(self.slots[index].stamp) << 32 | index as u64))
    }

    pub fn remove(&mut self, handle: Handle) {
        if let Some(slot) = self.slot(handle).filter(|slot| slot.agent.is_some()) {
            *slot = Slot { stamp: FIRST_STAMP + (slot.stamp + 1) % STAMPS, agent: None };
            self.free.push(handle.to_bits() as u32);
        }
    }
}
