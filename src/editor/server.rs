//! HTTP, and the guards that keep every other page and program out.

use super::routes::{self, Caller};
use super::state::{Editor, lock};
use super::ticket::{self, Ticket};
use super::{assets, json};
use behavior_tree::debug::keys::{Keys, is_same_secret};
use behavior_tree::debug::message::{ROUTE, Reply};
use oxhttp::model::header::{self, HeaderName, HeaderValue};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use oxhttp::{ListeningServer, Server};
use std::fs::File;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

/// The browser keeps its settings by port, so the same one is used when it is free.
const USUAL_PORT: u16 = 7420;

/// Room for a whole file's text in JSON.
const MAX_REQUEST_BYTES: u64 = 2 * behavior_tree::limits::MAX_FILE_BYTES as u64;

const MAX_CONNECTIONS: usize = 256;

/// A connection that is silent for this long is closed, so that idle ones cannot use up [`MAX_CONNECTIONS`].
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);

/// Even if text from a file did become markup, it could run nothing and reach nowhere.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

type Refusal = (StatusCode, String);

/// The running server.
pub struct Listening {
    pub server: ListeningServer,
    /// The page's own address, which stays good.
    pub address: String,
    /// An address that leads there once, for a browser's command line. `None` unless one was asked for.
    pub ticket_address: Option<String>,
}

enum Content {
    /// With its media type.
    Body(&'static str, Body),
    Redirect(String),
}

struct Handler {
    editor: Arc<Editor>,
    port: u16,
    token: String,
    ticket: Mutex<Ticket>,
    keys: Keys,
    /// Games find the editor for as long as this is open.
    published: OnceLock<File>,
}

fn secret() -> Result<String, String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| format!("cannot make a token: {error}"))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

pub fn start(editor: Arc<Editor>, port: Option<u16>, with_ticket: bool) -> Result<Listening, String> {
    let free = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr().map(|address| address.port());
    let failure = |error| format!("cannot listen: {error}; choose another port with `--port`");
    let usual = port.is_none_or(|port| port == USUAL_PORT);
    let port = port.map_or_else(|| free(USUAL_PORT).or_else(|_| free(0)), free).map_err(failure)?;
    let (token, keys) = (secret()?, Keys { port, usual, game: secret()?, editor: secret()? });
    let address = format!("http://127.0.0.1:{port}/{token}/");
    let ticket = with_ticket.then(secret).transpose()?;
    let ticket_address = ticket.as_ref().map(|ticket| format!("http://127.0.0.1:{port}/{}/{ticket}", ticket::ROUTE));
    let ticket = Mutex::new(ticket.map(Ticket::new).unwrap_or_default());
    let handler = Arc::new(Handler { editor, port, token, ticket, keys, published: OnceLock::new() });
    let ours = handler.clone();
    let server = Server::new(move |request| ours.respond(request))
        .with_max_concurrent_connections(MAX_CONNECTIONS)
        .with_global_timeout(IDLE_TIMEOUT);
    let server = server.bind((Ipv4Addr::LOCALHOST, port)).spawn().map_err(failure)?;
    // Only now that the port is ours may a game be sent to it with the key.
    match handler.keys.publish() {
        Ok(file) => drop(handler.published.set(file)),
        Err(error) => anstream::eprintln!("No game can connect, as `~/.behavior-tree` cannot be written: {error}"),
    }
    Ok(Listening { server, address, ticket_address })
}

impl Handler {
    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        let failed = |_| Err((StatusCode::INTERNAL_SERVER_ERROR, "the editor failed; its terminal says how".into()));
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(request))).unwrap_or_else(failed);
        let (status, kind, body, location) = match answer {
            Ok(Content::Body(kind, body)) => (StatusCode::OK, kind, body, None),
            Ok(Content::Redirect(path)) => (StatusCode::SEE_OTHER, PLAIN_TEXT, Body::empty(), path.parse().ok()),
            Err((status, message)) => (status, PLAIN_TEXT, message.into(), None),
        };
        let mut response = Response::new(body);
        response.headers_mut().extend(location.map(|path: HeaderValue| (header::LOCATION, path)));
        *response.status_mut() = status;
        if status != StatusCode::OK && request.body().len().is_none_or(|length| length > MAX_REQUEST_BYTES) {
            // Left to itself, the server would read the rest of a refused request, however long.
            *request.body_mut() = Body::empty();
            request.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }

    fn answer(&self, request: &mut Request<Body>) -> Result<Content, Refusal> {
        self.check_sender(request)?;
        if self.is_from_a_game(request) {
            return self.answer_game(&read_body(request.body_mut())?).map_err(|text| (StatusCode::BAD_REQUEST, text));
        }
        if let Some((ticket::ROUTE, shown)) = request.uri().path().trim_start_matches('/').split_once('/') {
            let spent = "this address works only once; open the one that `behavior-tree edit` printed";
            let redirect = lock(&self.ticket).redeem(shown).then(|| Content::Redirect(format!("/{}/", self.token)));
            return redirect.ok_or((StatusCode::FORBIDDEN, spent.into()));
        }
        let path = self.admit(request)?.to_owned();
        let unknown = || (StatusCode::NOT_FOUND, "there is nothing at this address".to_owned());
        match (request.method(), path.strip_prefix("api/")) {
            (&Method::GET, None) => {
                assets::find(&path).map(|(kind, bytes)| Content::Body(kind, bytes.into())).ok_or_else(unknown)
            }
            (&Method::POST, Some(route)) => {
                let body = read_body(request.body_mut())?;
                let caller = Caller::from_query(request.uri().query().unwrap_or_default());
                let answer = routes::answer(&self.editor, route, caller, &body);
                Ok(Content::Body(
                    "application/json",
                    answer.map_err(|message| (StatusCode::BAD_REQUEST, message))?.into(),
                ))
            }
            _ => Err(unknown()),
        }
    }

    /// A game's key is good for this one route. A request that has an Origin comes from a page, and is never a game's.
    fn is_from_a_game(&self, request: &Request<Body>) -> bool {
        let parts = request.uri().path().trim_start_matches('/').split_once('/');
        parts.is_some_and(|(route, key)| route == ROUTE && is_same_secret(key, &self.keys.game))
            && request.method() == Method::POST
            && !request.headers().contains_key(header::ORIGIN)
    }

    fn answer_game(&self, body: &[u8]) -> Result<Content, String> {
        let update = json::read(body)?;
        let commands = lock(&self.editor.debugging).receive(update)?;
        Ok(Content::Body("application/json", json::write(&Reply { key: self.keys.editor.clone(), commands })?.into()))
    }

    /// Checking the Host defeats DNS rebinding, and checking the Origin keeps other sites out.
    fn check_sender(&self, request: &Request<Body>) -> Result<(), Refusal> {
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let all_ours = |name: HeaderName, scheme: &str| {
            let is_ours = |value: &HeaderValue| hosts.iter().any(|host| *value == format!("{scheme}{host}"));
            request.headers().get_all(name).iter().all(is_ours)
        };
        let has_host = request.headers().contains_key(header::HOST);
        if !has_host || !all_ours(header::HOST, "") || !all_ours(header::ORIGIN, "http://") {
            return Err((StatusCode::FORBIDDEN, "only the editor's own page may ask".into()));
        }
        Ok(())
    }

    /// The path after the token, which keeps other users out.
    fn admit<'a>(&self, request: &'a Request<Body>) -> Result<&'a str, Refusal> {
        match request.uri().path().trim_start_matches('/').split_once('/') {
            Some((token, path)) if is_same_secret(token, &self.token) => Ok(path),
            _ => Err((StatusCode::FORBIDDEN, "open the whole address that `behavior-tree edit` printed".into())),
        }
    }
}

fn read_body(body: &mut Body) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    let announced = body.len().unwrap_or(0);
    if announced <= MAX_REQUEST_BYTES {
        let reading = body.take(MAX_REQUEST_BYTES + 1).read_to_end(&mut bytes);
        reading.map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
    }
    if announced.max(bytes.len() as u64) > MAX_REQUEST_BYTES {
        let message = format!("the request is over the limit of {} MiB", MAX_REQUEST_BYTES >> 20);
        return Err((StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(bytes)
}
