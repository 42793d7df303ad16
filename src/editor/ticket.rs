//! The secret in the address that the browser is started with.
//!
//! Other users of the machine can read a command line. So the browser gets a ticket instead of the page's own address,
//! and is sent on to that address the one time that it shows the ticket.

use behavior_tree::debug::keys::is_same_secret;
use std::time::{Duration, Instant};

/// The first part of a ticket's path.
pub const ROUTE: &str = "open";

/// Long enough for a browser to start. It limits the harm if none does.
const LIFETIME: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Ticket(Option<(String, Instant)>);

impl Ticket {
    pub fn new(secret: String) -> Self {
        Self(Some((secret, Instant::now())))
    }

    /// True at most once.
    pub fn redeem(&mut self, shown: &str) -> bool {
        let ticket = self.0.take_if(|(secret, _)| is_same_secret(shown, secret));
        ticket.is_some_and(|(_, issued)| issued.elapsed() < LIFETIME)
    }
}
