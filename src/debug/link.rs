//! The thread that talks to the editor. It only ever connects to the loopback interface, and only to a port that has [`Keys`].

use super::feed::Feed;
use super::format::Event;
use super::keys::{Keys, is_same_secret};
use super::message::{Command, GameUpdate, PROTOCOL, ROUTE, Reply};
use super::queue::lock;
use super::shared::Shared;
use crate::tree::Catalog;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem::take;
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const UPDATE_INTERVAL: Duration = Duration::from_millis(30);
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// An editor that is silent for this long counts as lost.
const REPLY_TIMEOUT: Duration = Duration::from_secs(2);

/// On the loopback interface a listener answers at once. This is also the longest that ending the link can take.
const CONNECT_TIMEOUT: Duration = Duration::from_millis(20);

const AGENTS_PER_UPDATE: usize = 10_000;
const MAX_HEAD_BYTES: u64 = 8 << 10;
const MAX_REPLY_BYTES: u64 = 16 << 20;

/// What may wait for a game that is not ticking.
const MAX_COMMANDS: usize = 256;

#[derive(Default)]
struct StopSignal {
    is_set: AtomicBool,
    /// Shutting this down wakes the thread from a read.
    socket: Mutex<Option<TcpStream>>,
}

pub struct Link {
    stop: Arc<StopSignal>,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    pub(super) fn start(shared: Arc<Shared>, port: Option<u16>, name: String) -> io::Result<Self> {
        let stop = Arc::<StopSignal>::default();
        let ours = stop.clone();
        let thread = thread::Builder::new().name("behavior_tree link".into()).spawn(move || {
            while !ours.is_set.load(SeqCst) {
                if let Some(mut connection) = Keys::find(port).and_then(|keys| Connection::open(keys, &ours).ok()) {
                    // Whatever went wrong, the game is let go and the link starts again.
                    drop(connection.exchange(&shared, &ours, &name));
                    *lock(&ours.socket) = None;
                    release_game(&shared);
                }
                if !ours.is_set.load(SeqCst) {
                    thread::park_timeout(RETRY_INTERVAL);
                }
            }
        })?;
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.stop.is_set.store(true, SeqCst);
        lock(&self.stop.socket).take().map(|socket| socket.shutdown(Shutdown::Both));
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            drop(thread.join());
        }
    }
}

fn release_game(shared: &Shared) {
    lock(&shared.histories).watch(&[]);
    let resets = [Command::Watch { agents: Vec::new() }, Command::Breakpoints { all: Vec::new() }, Command::Resume];
    lock(&shared.messages).commands = resets.into();
}

/// One connection, and what the editor has been told on it.
struct Connection {
    keys: Keys,
    socket: BufReader<TcpStream>,
    feed: Feed,
    catalog: Option<Arc<Catalog>>,
}

impl Connection {
    fn open(keys: Keys, stop: &StopSignal) -> io::Result<Self> {
        let socket = TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, keys.port).into(), CONNECT_TIMEOUT)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(REPLY_TIMEOUT))?;
        socket.set_write_timeout(Some(REPLY_TIMEOUT))?;
        *lock(&stop.socket) = Some(socket.try_clone()?);
        Ok(Self { keys, socket: BufReader::new(socket), feed: Feed::default(), catalog: None })
    }

    fn exchange(&mut self, shared: &Shared, stop: &StopSignal, name: &str) -> io::Result<()> {
        let mut update = GameUpdate { name: name.into(), first: true, ..GameUpdate::default() };
        while !stop.is_set.load(SeqCst) {
            let commands = self.post(&GameUpdate { protocol: PROTOCOL, game: shared.game, ..update })?;
            for command in &commands {
                if let Command::Watch { agents } = command {
                    lock(&shared.histories).watch(agents);
                }
            }
            {
                let waiting = &mut lock(&shared.messages).commands;
                waiting.extend(commands);
                if waiting.len() > MAX_COMMANDS {
                    return Err(io::Error::other("too many commands"));
                }
            }
            thread::park_timeout(UPDATE_INTERVAL);
            update = self.next_update(shared);
        }
        Ok(())
    }

    fn next_update(&mut self, shared: &Shared) -> GameUpdate {
        let (hold, catalog, refusal, notices) = {
            let mut messages = lock(&shared.messages);
            (messages.hold.clone(), messages.catalog.clone(), messages.refusal.clone(), take(&mut messages.notices))
        };
        let is_new = catalog.as_ref().map(Arc::as_ptr) != self.catalog.as_ref().map(Arc::as_ptr);
        self.catalog = catalog;
        let catalog = self.catalog.as_deref().filter(|_| is_new).cloned();
        let mut histories = lock(&shared.histories);
        let mut events = self.feed.trees(&histories);
        if self.feed.is_summary_due() {
            events.extend(self.feed.summary(&histories, AGENTS_PER_UPDATE));
            // A clock that moves is no change, and the page has to know how old a watched agent's last frame is.
            events.extend(histories.unsent.keys().filter_map(|&id| histories.view(id)).map(Event::Agent));
        }
        let ticks: Vec<_> = histories.unsent.values_mut().flat_map(take).collect();
        let ticked = take(&mut histories.ticked);
        drop(histories);
        events.extend(ticks.iter().map(|tick| Event::Frame(tick.frame())));
        GameUpdate { events, ticked, hold, catalog, refusal, notices, ..GameUpdate::default() }
    }

    /// As much of HTTP as our own server needs. A client library would double the size of the game's module.
    fn post(&mut self, update: &GameUpdate) -> io::Result<Vec<Command>> {
        let (Keys { port, game, .. }, body) = (&self.keys, serde_json::to_vec(update)?);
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
