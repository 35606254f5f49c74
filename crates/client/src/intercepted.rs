//! The cause and the remedy when a proxy answers in the service's place.

use std::time::Duration;

use ureq::http::StatusCode;

/// For a web page that came where JSON was asked for.
pub(crate) const WEB_PAGE: &str = "a web page came in its place. Open the address in a browser: \
    the network may want you to sign in, or the address may be another site's";

/// For a reply that is no problem document. `None` if any web server would answer so.
pub(crate) fn explain(
    status: StatusCode,
    location: Option<&str>,
    wait: Option<Duration>,
) -> Option<String> {
    let retry = match wait {
        Some(wait) => format!("Try again in {} s", wait.as_secs()),
        None => "Try again later".to_owned(),
    };
    let redirect = format!(
        "the address redirects to {:.200}",
        location.unwrap_or("another")
    );
    let (cause, remedy) = match status.as_u16() {
        300..=399 => (
            &*redirect,
            "If that is a sign-in page, open it in a browser; if the service has moved, give its \
             new address with --server",
        ),
        401 | 403 | 451 | 511 => (
            "a proxy or firewall denies access",
            "Open the address in a browser, or ask the network's operator",
        ),
        407 => (
            "a proxy asks for a login",
            "Set http_proxy and https_proxy to http://NAME:PASSWORD@HOST:PORT",
        ),
        413 | 414 | 431 => (
            "a proxy finds the request too large",
            "Send less, or ask the proxy's operator to raise its limit",
        ),
        408 => ("a proxy stopped waiting for the request", &*retry),
        429 => ("a proxy says that there are too many requests", &*retry),
        500.. => ("a proxy says that it is down", &*retry),
        _ => return None,
    };
    Some(format!("{cause} (it answered {status}). {remedy}"))
}

/// For a failed `CONNECT`, of which ureq gives only text, such as `proxy server responded 407/407`.
pub(crate) fn tunnel_refused(reason: &str) -> String {
    let status = reason
        .rsplit_once('/')
        .and_then(|(_, code)| code.parse().ok());
    let explained = status.and_then(|status| explain(status, None, None));
    explained.unwrap_or_else(|| {
        format!("the proxy opened no connection to it ({reason}). Check http_proxy and https_proxy")
    })
}
