//! The thread that talks to the editor. It only ever dials the loopback interface, and only a port that has [`Keys`].

use super::debugger::Shared;
use super::feed::Feed;
use super::format::Event;
use super::journal::lock;
use super::keys::{Keys, is_same_secret};
use super::message::{Command, Letter, PROTOCOL, ROUTE, Reply};
use crate::tree::Catalog;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const LETTERS: Duration = Duration::from_millis(30);
const SUMMARIES: Duration = Duration::from_millis(250);
const RETRIES: Duration = Duration::from_millis(250);

/// An editor that is silent for this long counts as lost.
const PATIENCE: Duration = Duration::from_secs(2);

/// On the loopback interface a listener answers at once. This is also the longest that ending the link can take.
const DIALING: Duration = Duration::from_millis(20);

const AGENTS_PER_LETTER: usize = 10_000;
const MAX_HEAD_BYTES: u64 = 8 << 10;
const MAX_REPLY_BYTES: u64 = 16 << 20;

/// What may wait for a game that is not ticking.
const MAX_COMMANDS: usize = 256;

#[derive(Default)]
struct Switch {
    is_off: AtomicBool,
    /// Shutting this down wakes the thread from a read.
    socket: Mutex<Option<TcpStream>>,
}

pub struct Link {
    switch: Arc<Switch>,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    pub(super) fn start(shared: Arc<Shared>, port: Option<u16>, name: String) -> io::Result<Self> {
        let switch = Arc::<Switch>::default();
        let ours = switch.clone();
        let thread = thread::Builder::new().name("behavior_tree link".into()).spawn(move || {
            while !ours.is_off.load(SeqCst) {
                if let Some(mut call) = Keys::find(port).and_then(|keys| Call::dial(keys, &ours).ok()) {
                    // Whatever went wrong, the cure is to let the game go and dial again.
                    drop(call.converse(&shared, &ours, &name));
                    *lock(&ours.socket) = None;
                    let_go(&shared);
                }
                if !ours.is_off.load(SeqCst) {
                    thread::park_timeout(RETRIES);
                }
            }
        })?;
        Ok(Self { switch, thread: Some(thread) })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.switch.is_off.store(true, SeqCst);
        lock(&self.switch.socket).take().map(|socket| socket.shutdown(Shutdown::Both));
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            drop(thread.join());
        }
    }
}

fn let_go(shared: &Shared) {
    lock(&shared.chronicle).watch(None);
    let undoing = [Command::Watch { agent: None }, Command::Breakpoints { all: Vec::new() }, Command::Resume];
    lock(&shared.notes).commands = undoing.into();
}

/// One connection, and what the editor has been told on it.
struct Call {
    keys: Keys,
    socket: BufReader<TcpStream>,
    feed: Feed,
    catalog: Option<Arc<Catalog>>,
}

impl Call {
    fn dial(keys: Keys, switch: &Switch) -> io::Result<Self> {
        let socket = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, keys.port).into(), DIALING)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        *lock(&switch.socket) = Some(socket.try_clone()?);
        Ok(Self { keys, socket: BufReader::new(socket), feed: Feed::default(), catalog: None })
    }

    fn converse(&mut self, shared: &Shared, switch: &Switch, name: &str) -> io::Result<()> {
        let mut letter = Letter { name: name.into(), first: true, ..Letter::default() };
        while !switch.is_off.load(SeqCst) {
            let commands = self.post(&Letter { protocol: PROTOCOL, game: shared.game, ..letter })?;
            for command in &commands {
                if let Command::Watch { agent } = command {
                    lock(&shared.chronicle).watch(*agent);
                }
            }
            {
                let waiting = &mut lock(&shared.notes).commands;
                waiting.extend(commands);
                if waiting.len() > MAX_COMMANDS {
                    return Err(io::Error::other("too many commands"));
                }
            }
            thread::park_timeout(LETTERS);
            letter = self.news(shared);
        }
        Ok(())
    }

    fn news(&mut self, shared: &Shared) -> Letter {
        let (hold, catalog, notices) = {
            let mut notes = lock(&shared.notes);
            (notes.hold.clone(), notes.catalog.clone(), std::mem::take(&mut notes.notices))
        };
        let is_new = catalog.as_ref().map(Arc::as_ptr) != self.catalog.as_ref().map(Arc::as_ptr);
        self.catalog = catalog;
        let catalog = self.catalog.as_deref().filter(|_| is_new).cloned();
        let mut chronicle = lock(&shared.chronicle);
        let mut events = self.feed.trees(&chronicle);
        events.extend(self.feed.summary(&chronicle, SUMMARIES, AGENTS_PER_LETTER));
        let moments = std::mem::take(&mut chronicle.unsent);
        drop(chronicle);
        events.extend(moments.iter().map(|moment| Event::Frame(moment.frame())));
        Letter { events, hold, catalog, notices, ..Letter::default() }
    }

    /// As much of HTTP as our own server needs. A client library would double the size of the game's module.
    fn post(&mut self, letter: &Letter) -> io::Result<Vec<Command>> {
        let (Keys { port, game, .. }, body) = (&self.keys, serde_json::to_vec(letter)?);
        let length = body.len();
        let head =
            format!("POST /{ROUTE}/{game} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {length}\r\n\r\n");
        self.socket.get_mut().write_all(&[head.as_bytes(), &body].concat())?;
        let length = self.read_head()?.ok_or_else(|| io::Error::other("refused"))?;
        let mut body = Vec::new();
        self.socket.by_ref().take(length).read_to_end(&mut body)?;
        let Reply { key, commands } = serde_json::from_slice(&body)?;
        if is_same_secret(&key, &self.keys.editor) { Ok(commands) } else { Err(io::Error::other("not the editor")) }
    }

    /// The length of the body, if the answer is a good one.
    fn read_head(&mut self) -> io::Result<Option<u64>> {
        let mut lines = self.socket.by_ref().take(MAX_HEAD_BYTES).lines();
        if !lines.next().transpose()?.is_some_and(|status| status.starts_with("HTTP/1.1 200")) {
            return Ok(None);
        }
        let mut length = None;
        while let Some((name, value)) = lines.next().transpose()?.as_ref().and_then(|line| line.split_once(':')) {
            if name.eq_ignore_ascii_case("content-length") {
                length = value.trim().parse().ok();
            }
        }
        Ok(length.filter(|&length| length <= MAX_REPLY_BYTES))
    }
}
