//! A Check, alone or first in a Sequence, that a Priority tries on every tick and that nearly always fails. Failing
//! again changes nothing but the stamps, so the tick only evaluates it, and may still be a steady one.

use super::Tick;
use crate::machine::NONE;
use crate::machine::agent::{Cursor, Phase};
use crate::machine::guards::Jump;
use crate::machine::plan::BlockId;
use crate::machine::request::{Board, Request};

impl<B: Board> Tick<'_, B> {
    /// Tries a child of a group, if that is a gate which was shut the last time, and tells whether it still is.
    #[inline(always)]
    pub(super) fn is_still_shut(&mut self, group: BlockId, child: BlockId) -> Result<bool, Request> {
        let check = self.plan.block(child).gate;
        if check == NONE || self.state.block(group).link <= child {
            return Ok(false);
        }
        let before = *self.state.block(child);
        let was_shut = before.phase == Phase::Failed && (check == child || before.link == check);
        let Some(ruled) = self.plan.ruled(check).filter(|_| was_shut) else { return Ok(false) };
        if self.evaluate(&ruled.settings[0].code, Cursor::Guards(group, Jump::to_block(child)))? != 0.0 {
            return Ok(false);
        }
        self.stamp(child);
        if check != child {
            self.stamp(check);
        }
        Ok(true)
    }
}
