//! The address of a service.

use sokoban_engine::printable;
use url::{Host, Url};

use crate::Error;

/// The base URL of a service.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub(crate) url: Url,
    /// The URL with no final slash, and its host and port as they were typed, in lower case.
    /// Logins and unsent wins are stored under it, so it must not become `url`'s normal form.
    pub(crate) name: String,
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
        let url = Url::parse(&format!("{scheme}://{rest}")).ok()?;
        let is_plain = |c: char| c.is_ascii_graphic() && !r"?#@\".contains(c);
        let is_base = matches!(url.scheme(), "http" | "https") && rest.chars().all(is_plain);
        let typed = rest
            .split('/')
            .next()
            .filter(|typed| is_base && !typed.is_empty())?;
        let prefix = url.path().trim_end_matches('/').trim_end_matches("/api/v1");
        let name = format!("{}://{}{prefix}", url.scheme(), typed.to_lowercase());
        Some(Self { url, name })
    }

    /// In lower case, and without the brackets of an IPv6 address.
    pub(crate) fn host(&self) -> &str {
        self.url
            .host_str()
            .unwrap_or_default()
            .trim_matches(['[', ']'])
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.url.scheme() == "https"
    }

    pub(crate) fn is_loopback(&self) -> bool {
        match self.url.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            domain => domain == Some(Host::Domain("localhost")),
        }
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
            assert_eq!(Address::try_parse(text.trim()).unwrap().name, url);
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in [
            "",
            "http://",
            "http:///a",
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
