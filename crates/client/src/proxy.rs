//! The proxy that the environment names for a service.
//!
//! ureq's own choice takes any of the variables whatever the scheme, and passes over a SOCKS proxy
//! in silence.

use ureq::{Proxy, ProxyProtocol};

use crate::address::Address;
use crate::client::variable;

/// The name of the variable that applies, and the HTTP proxy that it holds, if it holds one.
pub(crate) fn for_service(address: &Address) -> Option<(&'static str, Option<Proxy>)> {
    let own = match address.is_secure() {
        true => ["https_proxy", "HTTPS_PROXY"],
        false => ["http_proxy", "HTTP_PROXY"],
    };
    let mut names = own.into_iter().chain(["all_proxy", "ALL_PROXY"]);
    let setting = names.find_map(|name| Some((name, variable(name)?)));
    let (name, url) = setting.filter(|_| !address.is_loopback() && !is_exempt(address))?;
    let is_http =
        |proxy: &Proxy| matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https);
    Some((name, Proxy::new(&url).ok().filter(is_http)))
}

fn is_exempt(address: &Address) -> bool {
    let list = variable("no_proxy").or_else(|| variable("NO_PROXY"));
    list.is_some_and(|list| is_listed(address.host(), &list))
}

/// As curl has it, an entry stands for a domain and all that is under it.
fn is_listed(host: &str, list: &str) -> bool {
    let host = format!(".{host}");
    list.to_lowercase().split(',').map(str::trim).any(|entry| {
        let domain = entry.trim_start_matches(['*', '.']);
        entry == "*" || host.ends_with(&format!(".{domain}"))
    })
}

#[cfg(test)]
mod tests {
    use super::is_listed;

    #[test]
    fn an_exemption_covers_a_domain_and_what_is_under_it() {
        for list in [
            "*",
            "maps.example",
            "other, Example",
            ".example",
            "*.example",
        ] {
            assert!(is_listed("maps.example", list), "{list}");
        }
        for list in [",", "aps.example", "maps", "www.maps.example"] {
            assert!(!is_listed("maps.example", list), "{list}");
        }
    }
}
