//! Requests and answers as JSON, with errors that the page can show.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| format!("the request is malformed: {error}"))
}

pub fn write(answer: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(answer).map_err(|error| error.to_string())
}
