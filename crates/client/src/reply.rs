//! Decoding what a server sends, without trusting it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use sokoban_engine::printable;
use ureq::Body;
use ureq::http::response::Parts;
use ureq::http::{Response, header};

use crate::{Client, Error, Map, Problem, intercepted};

/// The largest reply that is read. A page of 100 of the largest maps fits.
const MAX_BYTES: u64 = 16 << 20;
/// For a reply that is a file to save.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// The JSON fields whose line breaks mean something.
const MULTILINE_FIELDS: [&str; 2] = ["grid", "description"];

pub(crate) struct Reply<'a> {
    client: &'a Client,
    head: Parts,
    body: Vec<u8>,
}

impl<'a> Reply<'a> {
    pub(crate) fn new(client: &'a Client, head: Parts, body: Vec<u8>) -> Self {
        Self { client, head, body }
    }

    pub(crate) fn read(client: &'a Client, response: Response<Body>) -> Result<Self, ureq::Error> {
        let (head, body) = response.into_parts();
        let limit = match head.headers.contains_key(header::CONTENT_DISPOSITION) {
            true => MAX_FILE_BYTES,
            false => MAX_BYTES,
        };
        let body = body.into_with_config().limit(limit).read_to_vec()?;
        Ok(Self { client, head, body })
    }

    /// The reply if its status is 2xx, or else what it says went wrong.
    pub(crate) fn successful(self) -> Result<Self, Error> {
        let status = self.head.status;
        if status.is_success() {
            // The service answers no request of this client with a web page.
            let content_type = self.header(header::CONTENT_TYPE).unwrap_or_default();
            return match content_type.starts_with("text/html") {
                true => Err(self.client.intercepted(intercepted::WEB_PAGE.to_owned())),
                false => Ok(self),
            };
        }
        let seconds = self.header(header::RETRY_AFTER);
        let wait = seconds.and_then(|text| text.parse().ok().map(Duration::from_secs));
        if let Ok(mut problem) = self.json::<Problem>() {
            (problem.status, problem.retry_after) = (status.as_u16(), wait);
            return Err(Error::Refused(Box::new(problem)));
        }
        Err(
            match intercepted::explain(status, self.header(header::LOCATION), wait) {
                Some(cause) => self.client.intercepted(cause),
                None => self.client.not_sokoban(&format!("it answered {status}")),
            },
        )
    }

    /// The body, with every string made safe to print.
    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        decode(self.client, &self.body)
    }

    /// The body with its strings unchanged.
    pub(crate) fn verbatim<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(&self.body).map_err(|error| {
            self.client
                .not_sokoban(&format!("unexpected reply: {error}"))
        })
    }

    /// A body that is a text file to save, with every line made safe to print.
    pub(crate) fn file(&self) -> Result<String, Error> {
        let text = str::from_utf8(&self.body).ok();
        let text = text.filter(|_| self.header(header::CONTENT_DISPOSITION).is_some());
        let text = text.ok_or_else(|| self.client.not_sokoban("its reply is not a text file"))?;
        Ok(text.lines().map(|line| printable(line) + "\n").collect())
    }

    /// A body that is one map.
    pub(crate) fn map(&self) -> Result<Map, Error> {
        let mut map: Map = self.json()?;
        map.sent = Some(self.verbatim()?);
        Ok(map)
    }

    fn header(&self, name: header::HeaderName) -> Option<&str> {
        self.head.headers.get(name)?.to_str().ok()
    }
}

/// The members of a JSON object, each exactly as it was written.
pub(crate) type Fields = BTreeMap<String, Box<RawValue>>;

/// JSON from the service, with every string made safe to print.
pub(crate) fn decode<T: DeserializeOwned>(client: &Client, json: &[u8]) -> Result<T, Error> {
    let mut value =
        serde_json::from_slice(json).map_err(|_| client.not_sokoban("its reply is not JSON"))?;
    make_printable(&mut value, false);
    serde_json::from_value(value)
        .map_err(|error| client.not_sokoban(&format!("unexpected reply: {error}")))
}

pub(crate) fn make_printable(value: &mut Value, keep_lines: bool) {
    match value {
        Value::String(text) if keep_lines => {
            let lines: Vec<_> = text
                .replace("\r\n", "\n")
                .split('\n')
                .map(printable)
                .collect();
            *text = lines.join("\n");
        }
        Value::String(text) => *text = printable(text),
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| make_printable(item, false)),
        Value::Object(fields) => {
            for (name, field) in fields {
                make_printable(field, MULTILINE_FIELDS.contains(&name.as_str()));
            }
        }
        _ => {}
    }
}
