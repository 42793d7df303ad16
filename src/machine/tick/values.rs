//! The steps of a tick that evaluate expressions. Each may stop for the host, and is then taken again.

use super::{Next, Tick};
use crate::machine::agent::{Agent, Cursor};
use crate::machine::code::{Code, Leaf, Site};
use crate::machine::guards::{Jump, Reader, Test};
use crate::machine::plan::{BlockId, Target};
use crate::machine::request::{Board, Request};
use crate::machine::sensing;
use crate::value::{Type, fits_int, show_number};

impl<B: Board> Reader for Tick<'_, B> {
    #[inline(always)]
    fn read(&mut self, site: &Site) -> Option<f64> {
        self.board.read_at(site)
    }

    #[inline(always)]
    fn keep<const N: usize>(&mut self, sites: [&Site; N], values: [f64; N]) -> Option<()> {
        for (site, value) in sites.into_iter().zip(values) {
            self.state.cells[site.cell as usize] = value;
        }
        Some(())
    }

    #[inline(always)]
    fn is_due(&self, timer: u32) -> bool {
        self.state.timers().is_due(timer)
    }
}

impl<B: Board> Tick<'_, B> {
    pub(super) fn test(&mut self, test: &Test, here: Cursor) -> Result<Jump, Request> {
        test.take(&mut |leaf| self.leaf(leaf)).or_else(|request| self.ask(request, here))
    }

    pub(super) fn store(&mut self, block: BlockId, index: u32) -> Next {
        if index == self.plan.block(block).stores.end {
            return Ok(self.stored(block));
        }
        let (store, here) = (&self.plan.stores[index as usize], Cursor::Store(block, index));
        let value = self.evaluate(&store.code, here)?;
        if store.ty == Type::Int && !fits_int(value) {
            return self.ask(Request::Fault, here);
        }
        self.ask(Request::Store { store: index, value }, Cursor::Store(block, index + 1))
    }

    pub(super) fn settings(&mut self, block: BlockId, from: u32) -> Next {
        let Some(ruled) = self.plan.ruled(block) else { unreachable!("only rules have settings") };
        for (index, setting) in (from..).zip(&ruled.settings[from as usize..]) {
            let here = Cursor::Setting(block, index);
            let value = self.evaluate(&setting.code, here)?;
            if setting.node.is_some() && setting.attribute.holds.check(value).is_err() {
                return self.ask(Request::Fault, here);
            }
            self.state.cells[setting.cell] = value;
        }
        Ok(self.apply_rule(block, ruled))
    }

    #[inline]
    pub(super) fn evaluate(&mut self, code: &Code, here: Cursor) -> Result<f64, Request> {
        if let Code::Constant(value) = code {
            return Ok(*value);
        }
        // How often an expression is taken again depends on the bridge, and chance must not.
        let random = self.state.random;
        code.evaluate(&mut |leaf| self.leaf(leaf)).or_else(|request| {
            self.state.random = random;
            self.ask(request, here)
        })
    }

    #[inline]
    fn leaf(&mut self, leaf: Leaf) -> Result<f64, Request> {
        let value = match leaf {
            Leaf::Time { .. } => self.state.clock,
            Leaf::Random { .. } => self.state.random.unit(),
            Leaf::Read(site) | Leaf::Sensed(site, _) => {
                if let Leaf::Sensed(_, timer) = leaf {
                    self.sense_if_due(site.input, timer)?;
                }
                self.board.read_at(&site).ok_or(Request::Unread { input: site.input })?
            }
        };
        self.state.cells[leaf.cell()] = value;
        Ok(value)
    }

    fn sense_if_due(&mut self, input: u32, timer: u32) -> Result<(), Request> {
        if !self.is_due(timer) {
            return Ok(());
        }
        let variable = self.plan.inputs[input as usize].variable;
        let interval = self.plan.tree.variable(variable).sensor.as_ref().map_or(0.0, |sensor| sensor.interval);
        sensing::note_call(&mut self.state.cells[timer as usize..], self.state.tick, self.state.clock + interval);
        Err(Request::Sense { variable })
    }
}

impl Agent {
    /// Where the node stands whose expression the tick stopped in.
    pub fn evaluating(&self) -> Option<String> {
        let plan = &self.plan;
        let node = match self.state.cursor {
            Cursor::Store(block, _) => plan.block(block).node,
            Cursor::Setting(block, index) => plan.ruled(block)?.settings.get(index as usize)?.node?,
            Cursor::Guards(_, jump) => plan.asker_at(jump)?,
            _ => return None,
        };
        Some(plan.whereabouts(node))
    }

    /// What was wrong, after [`Request::Fault`].
    pub fn fault(&self) -> Option<String> {
        let plan = &self.plan;
        let (name, code, wanted) = match self.state.cursor {
            Cursor::Store(_, index) => {
                let store = plan.stores.get(index as usize)?;
                let name = match &store.target {
                    Target::Variable(variable) => &*plan.tree.variable(*variable).name,
                    Target::Parameter(name) => name,
                };
                (name, &store.code, "an int: a whole number within ±2^53")
            }
            Cursor::Setting(block, index) => {
                let setting = plan.ruled(block)?.settings.get(index as usize)?;
                let value = self.recall(&setting.code, &|_| None).0;
                (setting.attribute.name, &setting.code, setting.attribute.holds.check(value).err()?)
            }
            _ => return None,
        };
        let (value, seen) = self.recall(code, &|_| None);
        let seen = if seen.is_empty() { String::new() } else { format!(" ({})", seen.join(", ")) };
        Some(format!("{}: `{name}` must be {wanted}, but came to {}{seen}", self.evaluating()?, show_number(value)))
    }
}
