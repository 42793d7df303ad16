//! All that Rust keeps for one `require`.

use super::prefetch::Addresses;
use super::registry::{Handle, Registry};
use mlua::lua_State;
use std::cell::{Cell, RefCell};
use std::time::Instant;

/// It lies inside a userdata that lives as long as the Lua state.
pub struct Core {
    pub registry: RefCell<Registry>,
    pub exchange: Exchange,
    /// Bytes that Rust has taken for Lua's objects, of which Lua's collector has yet to be told.
    pub unreported: Cell<usize>,
    pub opened: Instant,
    /// The crossing, counted from now, in which a spec wants a panic. 0 for none.
    #[cfg(feature = "test-hooks")]
    pub panic_at: Cell<u32>,
}

/// Where Lua leaves what a crossing through the FFI needs. See `bridge::ffi`.
pub struct Exchange {
    /// The agent for which Lua last began to fill the rest.
    pub claim: Cell<Handle>,
    /// The thread through which tables are read.
    pub reader: Cell<*mut lua_State>,
    /// The preloaded inputs. With room for any byte, a read needs no check.
    pub inputs: [Cell<f64>; 1 << u8::BITS],
}

impl Default for Core {
    fn default() -> Self {
        let (claim, reader, inputs) = (Cell::new(0.0), Cell::new(std::ptr::null_mut()), [const { Cell::new(0.0) }; _]);
        Self {
            registry: RefCell::default(),
            exchange: Exchange { claim, reader, inputs },
            unreported: Cell::new(0),
            opened: Instant::now(),
            #[cfg(feature = "test-hooks")]
            panic_at: Cell::new(0),
        }
    }
}

impl Core {
    /// Panics if a spec has asked for that in this crossing. It does nothing in a released module.
    #[inline(always)]
    pub fn count_crossing(&self) {
        #[cfg(feature = "test-hooks")]
        assert_ne!(self.panic_at.replace(self.panic_at.get().saturating_sub(1)), 1, "a spec asked for this panic");
    }

    /// Notes something for prefetching, if that can be done just now.
    #[inline(always)]
    pub fn change_addresses(&self, handle: Handle, change: impl FnOnce(&mut Addresses)) {
        if let Ok(mut registry) = self.registry.try_borrow_mut()
            && let Some(addresses) = registry.addresses(handle)
        {
            change(addresses);
        }
    }

    /// Counts memory that is freed only when Lua collects something. See `lifetime`.
    pub fn add_unreported(&self, bytes: usize) {
        self.unreported.set(self.unreported.get().saturating_add(bytes));
    }
}
