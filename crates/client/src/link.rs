//! A map or a collection as a user names it: by its id, or by the address of its web page.

use url::Url;

use crate::account::Identity;
use crate::address::Address;
use crate::{Client, Error};

/// An id, with the service and the share key if it came as a link.
#[derive(Clone, Debug)]
pub struct Link {
    id: u64,
    server: Option<String>,
    key: Option<String>,
}

impl Link {
    /// Reads `7` or `https://host/maps/7?key=KEY`.
    pub fn to_map(text: &str) -> Result<Self, &'static str> {
        Self::read(text, "/maps").ok_or("a map's id is a whole number, like 7, or give its link")
    }

    /// Reads `2` or `https://host/collections/2?key=KEY`.
    pub fn to_collection(text: &str) -> Result<Self, &'static str> {
        Self::read(text, "/collections")
            .ok_or("a collection's id is a whole number, like 2, or give its link")
    }

    /// The id of the map or collection.
    pub fn id(&self) -> u64 {
        self.id
    }

    fn read(text: &str, list: &str) -> Option<Self> {
        if let Ok(id) = text.parse() {
            let (server, key) = (None, None);
            return Some(Self { id, server, key });
        }
        // The service's name is kept as it was typed, since logins are stored under it.
        let page = text.trim().split(['?', '#']).next()?;
        let (rest, id) = page.trim_end_matches('/').rsplit_once('/')?;
        let server = rest.strip_suffix(list).filter(|it| it.contains("://"))?;
        Some(Self {
            id: id.parse().ok()?,
            server: Some(Address::parse(server, "the link").ok()?.name),
            key: key_in(text),
        })
    }
}

/// The share key in a link.
pub(crate) fn key_in(link: &str) -> Option<String> {
    let url = Url::parse(link).ok()?;
    let (_, key) = url.query_pairs().find(|(name, _)| name == "key")?;
    Some(key.into_owned())
}

impl Client {
    /// A client of the link's service, unless `--server` has named one, with the link's key, unless
    /// it has been given one.
    pub fn follow(self, link: &Link) -> Result<Self, Error> {
        let key = self.keys.given.clone().or_else(|| link.key.clone());
        let client = match &link.server {
            Some(server) if server != self.server() && !self.is_from_flag => {
                // Anyone can write a link, and must not get a token by it.
                if matches!(self.identity, Identity::Token(_)) {
                    let server = server.clone();
                    return Err(Error::LinkToAnotherService { server });
                }
                Self::find(Some(server))?
            }
            _ => self,
        };
        Ok(client.with_key(key.as_deref()))
    }
}

#[cfg(test)]
mod tests {
    use super::Link;

    #[test]
    fn a_link_gives_its_service_its_id_and_its_key() {
        let link = Link::to_map(" https://Maps.Example:443/club/maps/7/?a=b&key=5f0c#top").unwrap();
        assert_eq!(
            link.server.as_deref(),
            Some("https://maps.example:443/club")
        );
        assert_eq!((link.id, link.key.as_deref()), (7, Some("5f0c")));
        for text in [
            "",
            "-1",
            "maps/7",
            "a/maps/7",
            "http://a/collections/7",
            "ftp://a/maps/7",
        ] {
            assert!(Link::to_map(text).is_err(), "{text}");
        }
    }
}
