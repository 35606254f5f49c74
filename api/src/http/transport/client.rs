//! Where a request comes from.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::request::Parts;

use crate::config::Config;
use crate::problem::Problem;

/// An IPv4 address, or an IPv6 /64, since one household is given a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(IpAddr);

impl Client {
    pub(crate) fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }

    pub(crate) fn address(self) -> IpAddr {
        self.0
    }

    /// Each proxy appends the address that it heard from, so the list is believed from its end for
    /// as long as it names trusted proxies. A client could have forged the rest.
    pub(crate) fn behind(mut address: IpAddr, headers: &HeaderMap, config: &Config) -> Self {
        let lines = headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        while config.trusts(address)
            && let Some(hop) = hops.next_back().and_then(read_address)
        {
            address = hop;
        }
        Self::at(address)
    }
}

fn read_address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    let with_port = || hop.parse().ok().map(|socket: SocketAddr| socket.ip());
    hop.parse().ok().or_else(with_port)
}

impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<S: Sync> FromRequestParts<S> for Client {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let client = parts.extensions.get().copied();
        client.ok_or_else(|| Problem::internal("the request has no client"))
    }
}
