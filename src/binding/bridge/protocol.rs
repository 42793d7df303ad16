//! A request as two or three numbers, the same on both bridges. `lua/behavior_tree/tick/requests.lua` carries it out.

use crate::binding::core::Core;
use crate::binding::prefetch::Host;
use crate::binding::registry::{Handle, Registry};
use crate::hints::{keep_as_branch, rarely};
use crate::machine::{Agent, Request};
use crate::tree::Status;
use crate::tree::rule::Call;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The request of most ticks. Both bridges answer it in a shorter way of their own.
pub const USUAL: Request = Request::Update { run: 0, last: true };

/// The second number is less than this, so that the FFI bridge can pack all three into one.
pub const FIRST_RANGE: u32 = 1 << 27;

/// The first number. Each says what the other two are. Runs count from 0, and everything else from 1.
#[derive(Clone, Copy)]
pub enum Code {
    /// The status: 0 running, 1 success, 2 failure, 3 interrupted.
    Done = 1,
    /// The run.
    Update,
    UpdateLast,
    /// The run and the node.
    Start,
    StartLast,
    /// The run.
    Exit,
    /// The store and its value.
    Store,
    /// The variable.
    Sense,
    /// The call.
    Function,
    /// These five: the index and the node.
    ShowEvent,
    TakeEvent,
    Send,
    HasItem,
    PutItem,
    /// The input.
    Unread,
    Fault,
    /// The handle is not an agent's, or an argument is of the wrong kind.
    Refused,
    Panic,
    /// Only from the FFI bridge, which has done nothing. Either other Lua has used the exchange since this crossing claimed
    /// it, or a crossing that has no tables needs them.
    Declined,
}

/// For Lua, so that the numbers are written once.
pub const CODES: [(&str, Code); 19] = [
    ("DONE", Code::Done),
    ("UPDATE", Code::Update),
    ("UPDATE_LAST", Code::UpdateLast),
    ("START", Code::Start),
    ("START_LAST", Code::StartLast),
    ("EXIT", Code::Exit),
    ("STORE", Code::Store),
    ("SENSE", Code::Sense),
    ("FUNCTION", Code::Function),
    ("SHOW_EVENT", Code::ShowEvent),
    ("TAKE_EVENT", Code::TakeEvent),
    ("SEND", Code::Send),
    ("HAS_ITEM", Code::HasItem),
    ("PUT_ITEM", Code::PutItem),
    ("UNREAD", Code::Unread),
    ("FAULT", Code::Fault),
    ("REFUSED", Code::Refused),
    ("PANIC", Code::Panic),
    ("DECLINED", Code::Declined),
];

#[derive(Clone, Copy)]
pub struct Reply(pub Code, pub u32, pub Option<f64>);

impl From<Request> for Reply {
    #[inline(always)]
    fn from(request: Request) -> Self {
        match request {
            Request::Update { run, last } => Reply(if last { Code::UpdateLast } else { Code::Update }, run, None),
            Request::Done(status) => Reply(Code::Done, status as u32, None),
            Request::Start { run, node, last } => {
                Reply(if last { Code::StartLast } else { Code::Start }, run, Some(f64::from(node + 1)))
            }
            Request::Exit { run } => Reply(Code::Exit, run, None),
            Request::Store { store, value } => Reply(Code::Store, store + 1, Some(value)),
            Request::Sense { variable } => Reply(Code::Sense, variable + 1, None),
            Request::Function { call } => Reply(Code::Function, call + 1, None),
            Request::Call { call, node, index } => {
                let code = match call {
                    Call::ShowEvent => Code::ShowEvent,
                    Call::TakeEvent => Code::TakeEvent,
                    Call::Send => Code::Send,
                    Call::HasItem => Code::HasItem,
                    Call::PutItem => Code::PutItem,
                };
                Reply(code, index.min(FIRST_RANGE - 2) + 1, Some(f64::from(node + 1)))
            }
            Request::Unread { input } => Reply(Code::Unread, input + 1, None),
            Request::Fault => Reply(Code::Fault, 0, None),
        }
    }
}

/// An action's status, as Lua passes it back.
#[inline(always)]
pub fn status(number: f64) -> Status {
    match number {
        1.0 => Status::Success,
        2.0 => Status::Failure,
        _ => Status::Running,
    }
}

/// Runs `act` on an agent. A panic must stop here: past a C function it would abort the game.
#[inline(always)]
pub fn cross<T>(core: &Core, handle: Handle, act: impl FnOnce(&mut Agent) -> T, refuse: impl Fn(Code) -> T) -> T {
    cross_with(core, |registry| registry.agent(handle), act, refuse)
}

/// As `cross`, for a tick's first crossing.
#[inline(always)]
pub fn cross_first<T>(core: &Core, handle: Handle, act: impl FnOnce(&mut Agent) -> T, refuse: impl Fn(Code) -> T) -> T {
    cross_with(
        core,
        #[inline(always)]
        |registry| registry.agent_to_tick(handle, Host::INTERPRETER),
        act,
        refuse,
    )
}

/// As `cross`, for the agent that `find` gives.
#[inline(always)]
pub fn cross_with<T>(
    core: &Core,
    find: impl FnOnce(&mut Registry) -> Option<&mut Agent>,
    act: impl FnOnce(&mut Agent) -> T,
    refuse: impl Fn(Code) -> T,
) -> T {
    let result = catch_unwind(AssertUnwindSafe(
        #[inline(always)]
        || {
            if let Ok(mut registry) = core.registry.try_borrow_mut()
                && let Some(agent) = find(&mut registry)
            {
                return act(agent);
            }
            rarely();
            keep_as_branch();
            refuse(Code::Refused)
        },
    ));
    result.unwrap_or_else(|_| refuse(Code::Panic))
}
