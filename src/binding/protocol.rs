//! A request as up to three numbers, the same on both bridges. `lua/behavior_tree/tick.lua` is the other side.

use super::World;
use super::world::Handle;
use crate::machine::{Agent, Request, RunId};
use crate::tree::Status;
use mlua::lua_State;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Where a run stands in its agent's table, as `lua/behavior_tree/fields.lua` lays that out.
#[inline(always)]
pub const fn slot(run: RunId) -> u32 {
    8 + 2 * run
}

/// The request of a steady tick.
pub const STEADY: i32 = slot(0) as i32;

/// All that Rust keeps for one `require`. It lies inside a userdata that lives as long as the Lua state.
pub struct Core {
    pub world: RefCell<World>,
    /// The second and third numbers of the last request, for the FFI bridge.
    pub arguments: Cell<[f64; 2]>,
    /// The inputs that Lua has handed to the FFI bridge. With room for any byte, a read needs no check.
    pub buffer: [Cell<f64>; 1 << u8::BITS],
    /// The thread through which that bridge reads the others.
    pub reader: Cell<*mut lua_State>,
}

/// The first number. A positive one is instead the run to update, as the last step of the tick.
#[derive(Clone, Copy)]
pub enum Code {
    /// The status: 0 running, 1 success, 2 failure, 3 interrupted.
    Done = -1,
    /// The run.
    Update = -2,
    /// The run and the node.
    Start = -3,
    StartLast = -4,
    /// The run.
    Exit = -5,
    /// The store and its value.
    Store = -6,
    /// The variable.
    Sense = -7,
    /// The input.
    Unread = -8,
    Fault = -9,
    /// The handle is not an agent's, or an argument is of the wrong kind.
    Refused = -10,
    Panic = -11,
}

/// For Lua, so that the numbers are written once.
pub const CODES: [(&str, Code); 11] = [
    ("DONE", Code::Done),
    ("UPDATE", Code::Update),
    ("START", Code::Start),
    ("START_LAST", Code::StartLast),
    ("EXIT", Code::Exit),
    ("STORE", Code::Store),
    ("SENSE", Code::Sense),
    ("UNREAD", Code::Unread),
    ("FAULT", Code::Fault),
    ("REFUSED", Code::Refused),
    ("PANIC", Code::Panic),
];

/// In Lua a run is its `slot`, and nodes, stores, variables and inputs count from 1.
#[derive(Clone, Copy)]
pub struct Reply(pub i32, pub u32, pub f64);

impl From<Request> for Reply {
    #[inline(always)]
    fn from(request: Request) -> Self {
        let (code, first, second) = match request {
            Request::Update { run, last: true } => return Reply(slot(run) as i32, 0, 0.0),
            Request::Update { run, .. } => (Code::Update, slot(run), 0.0),
            Request::Done(status) => (Code::Done, status as u32, 0.0),
            Request::Start { run, node, last } => {
                (if last { Code::StartLast } else { Code::Start }, slot(run), f64::from(node + 1))
            }
            Request::Exit { run } => (Code::Exit, slot(run), 0.0),
            Request::Store { store, value } => (Code::Store, store + 1, value),
            Request::Sense { variable } => (Code::Sense, variable + 1, 0.0),
            Request::Unread { input } => (Code::Unread, input + 1, 0.0),
            Request::Fault => (Code::Fault, 0, 0.0),
        };
        Reply(code as i32, first, second)
    }
}

/// An action's status, as Lua passes it back.
#[inline(always)]
pub fn status(number: f64) -> Status {
    match number as i32 {
        1 => Status::Success,
        2 => Status::Failure,
        _ => Status::Running,
    }
}

impl Core {
    /// Runs `act` on an agent. A panic must stop here: past a C function it would abort the game.
    #[inline(always)]
    pub fn cross<T>(&self, handle: Handle, act: impl FnOnce(&mut Agent) -> T, refuse: impl Fn(Code) -> T) -> T {
        let result = catch_unwind(AssertUnwindSafe(
            #[inline(always)]
            || {
                let Ok(mut world) = self.world.try_borrow_mut() else { return refuse(Code::Refused) };
                world.agent(handle).map_or_else(|| refuse(Code::Refused), act)
            },
        ));
        result.unwrap_or_else(|_| refuse(Code::Panic))
    }
}
