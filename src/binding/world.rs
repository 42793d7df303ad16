//! The agents of one Lua state. Lua knows each by a number, so a forged or stale one can only be refused.

use crate::machine::Agent;

/// A slot in the low 32 bits and, above them, how often that slot has been given out. It fits a double.
pub type Handle = i64;

const GENERATIONS: u32 = 1 << 20;

#[derive(Default)]
pub struct World {
    slots: Vec<Slot>,
    free: Vec<u32>,
    spawned: u32,
}

struct Slot {
    generation: u32,
    agent: Option<Agent>,
}

impl World {
    pub fn add(&mut self, mut agent: Agent) -> Handle {
        self.spawned = self.spawned.wrapping_add(1);
        agent.set_number(self.spawned);
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 1, agent: None });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        slot.agent = Some(agent);
        Handle::from(slot.generation) << 32 | Handle::from(index)
    }

    #[inline(always)]
    fn slot(&mut self, handle: Handle) -> Option<&mut Slot> {
        self.slots.get_mut(handle as u32 as usize).filter(|slot| slot.generation == (handle >> 32) as u32)
    }

    #[inline(always)]
    pub fn agent(&mut self, handle: Handle) -> Option<&mut Agent> {
        self.slot(handle)?.agent.as_mut()
    }

    pub fn remove(&mut self, handle: Handle) {
        if let Some(slot) = self.slot(handle).filter(|slot| slot.agent.is_some()) {
            *slot = Slot { generation: slot.generation % GENERATIONS + 1, agent: None };
            self.free.push(handle as u32);
        }
    }
}
