//! How the web site is served. What it does in a browser is tested in `tests/web/`.

use serde_json::json;
use sokoban_difficulty::Label;
use sokoban_testkit::Server;
use ureq::http::Response;

use crate::support::{Api, TWO_PUSHES, without_workers};

fn fetch(server: &Server, path: &str, headers: &[(&str, &str)]) -> Response<Vec<u8>> {
    let config = ureq::Agent::config_builder().http_status_as_error(false);
    let agent = config.proxy(None).build().new_agent();
    let mut request = agent.get(format!("{}{path}", server.url()));
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    let response = request.call().unwrap();
    response.map(|mut body| body.read_to_vec().unwrap())
}

fn text(server: &Server, path: &str) -> String {
    String::from_utf8(fetch(server, path, &[]).into_body()).unwrap()
}

#[test]
fn a_link_to_a_map_previews_its_title_as_text() {
    let server = without_workers();
    let words = r#""></title><img src=x> & co"#;
    let map = json!({"grid": TWO_PUSHES, "title": words, "description": words});
    let id = &server.post_json("/maps", &map).json(201)["id"];
    let page = text(&server, &format!("/maps/{id}"));
    let escaped = "&quot;&gt;&lt;/title&gt;&lt;img src=x&gt; &amp; co";
    assert!(page.contains(&format!("<title>{escaped} · my_sokoban</title>")));
    assert!(page.contains(&format!(r#""og:title" content="{escaped}""#)));
    assert!(page.contains(&format!(
        r#""og:description" content="A Sokoban map. {escaped}""#
    )));
    assert!(!page.contains("<img"));
}

#[test]
fn pages_have_a_strict_policy_and_a_true_status() {
    let server = without_workers();
    for (path, status, media_type) in [
        ("/", 200, "text/html"),
        ("/browse/?q=x", 200, "text/html"),
        ("/maps/999", 404, "text/html"),
        ("/maps/99999999999999999999", 404, "text/html"),
        ("/collections/999", 404, "text/html"),
        ("/authors/nobody", 404, "text/html"),
        ("/nowhere", 404, "text/html"),
        ("/js/main.js", 200, "text/javascript"),
        ("/api/v1/nowhere", 404, "application/problem+json"),
    ] {
        let reply = fetch(&server, path, &[("accept", "text/html,*/*")]);
        let header = |name| reply.headers()[name].to_str().unwrap();
        assert_eq!(reply.status(), status, "{path}");
        assert!(header("content-type").starts_with(media_type), "{path}");
        if media_type == "text/html" {
            let policy = header("content-security-policy");
            assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe"));
        }
    }
}

#[test]
fn files_and_pages_are_compressed_on_request_and_revalidated() {
    let server = without_workers();
    for path in ["/", "/css/base.css"] {
        for (accepted, is_gzipped) in [
            ("br, GZIP", true),
            ("gzip; q=0.5", true),
            ("gzip;q=0", false),
            ("identity", false),
        ] {
            let reply = fetch(&server, path, &[("accept-encoding", accepted)]);
            assert_eq!(reply.body().starts_with(&[0x1f, 0x8b]), is_gzipped);
            assert_eq!(reply.headers().contains_key("content-encoding"), is_gzipped);
        }
        let first = fetch(&server, path, &[]);
        let held = format!(r#""old", {}"#, first.headers()["etag"].to_str().unwrap());
        let status = |tags| fetch(&server, path, &[("if-none-match", tags)]).status();
        assert_eq!(status(&held), 304);
        assert_eq!(status(r#""old""#), 200);
    }
}

#[test]
fn the_difficulty_filter_has_the_bands_of_the_rating() {
    let script = text(&without_workers(), "/js/parts/bands.js");
    for label in Label::ALL {
        let (lowest, highest) = label.scores().into_inner();
        let band = format!("{label}: [{lowest}, {highest}],");
        assert!(script.contains(&band), "bands.js lacks `{band}`");
    }
}
