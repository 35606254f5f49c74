//! The address of a service.

use std::net::IpAddr;

use sokoban_engine::printable;
use ureq::http::Uri;

use crate::Error;

/// A base URL with no final slash.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) url: String,
    /// In lower case, and without the brackets of an IPv6 address.
    pub(crate) host: String,
}

impl Address {
    /// Reads `http://host:port/prefix`, where only the host is required. `origin` names the
    /// setting that the text came from.
    pub(crate) fn parse(text: &str, origin: &str) -> Result<Self, Error> {
        Self::try_parse(text.trim()).ok_or_else(|| Error::BadAddress {
            address: printable(text),
            origin: origin.to_owned(),
        })
    }

    fn try_parse(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let scheme = scheme.to_ascii_lowercase();
        let is_plain = |c: char| c.is_ascii_graphic() && !"?#@".contains(c);
        if !["http", "https"].contains(&&*scheme) || !rest.chars().all(is_plain) {
            return None;
        }
        let uri: Uri = format!("{scheme}://{rest}").parse().ok()?;
        let authority = uri.authority()?;
        let host = authority.host().trim_matches(['[', ']']);
        let has_port = authority.as_str() != authority.host();
        if host.is_empty() || (has_port && authority.port_u16().is_none()) {
            return None;
        }
        let prefix = uri.path().trim_end_matches('/').trim_end_matches("/api/v1");
        Some(Self {
            url: format!("{scheme}://{}{prefix}", authority.as_str().to_lowercase()),
            host: host.to_lowercase(),
        })
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.url.starts_with("https:")
    }

    pub(crate) fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn spellings_of_an_address_become_one_url() {
        for (text, url) in [
            ("localhost:8080", "http://localhost:8080"),
            (" HTTPS://Maps.Example/ ", "https://maps.example"),
            ("http://[::1]:80/Club/api/v1/", "http://[::1]:80/Club"),
        ] {
            assert_eq!(Address::try_parse(text.trim()).unwrap().url, url);
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "http://",
            ":80",
            "ftp://a",
            "a b",
            "a:99999",
            "a:b",
            "a/?q",
            "me:secret@a",
        ] {
            assert!(Address::try_parse(text).is_none(), "{text}");
        }
    }
}
