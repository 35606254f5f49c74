//! What stands between the service and the public, and what an operator sees.

use sokoban_testkit::Server;

use crate::support::*;

fn outside(server: &Server, path: &str) -> Reply {
    request("GET", &format!("{}{path}", server.url()), &[], b"")
}

/// Tries to log in until that is refused, and gives the refusal.
fn exhaust(server: &Server, forwarded_for: impl Fn(usize) -> String) -> Reply {
    let mut replies = (0..200).map(|count| log_in_from(server, &forwarded_for(count)));
    replies.find(|reply| reply.status != 400).expect("a limit")
}

fn log_in_from(server: &Server, forwarded_for: &str) -> Reply {
    server.send_with(
        "POST",
        "/tokens",
        &[("x-forwarded-for", forwarded_for)],
        b"",
    )
}

#[test]
fn a_client_cannot_talk_its_way_past_the_rate_limit() {
    let server = Server::start_public(BINARY, &["--workers", "0"]);
    let refusal = exhaust(&server, |count| format!("192.0.2.{count}"));
    refusal.problem(429, "rate_limited");
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() > 0);
    server.get("/maps").json(200);
}

#[test]
fn a_trusted_proxy_says_who_the_client_is() {
    let flags = [
        "--workers",
        "0",
        "--trusted-proxy",
        "127.0.0.1,198.51.100.0/24",
    ];
    let server = Server::start_public(BINARY, &flags);
    // The first entry is the client's own word, and the last a second proxy.
    exhaust(&server, |count| {
        format!("192.0.2.{count}, 203.0.113.1, 198.51.100.{count}")
    })
    .problem(429, "rate_limited");
    exhaust(&server, |count| format!("2001:db8::{count}")).problem(429, "rate_limited");
    for other in ["203.0.113.2", "2001:db8:0:1::1"] {
        assert_eq!(log_in_from(&server, other).status, 400);
    }
}

#[test]
fn a_full_queue_answers_503_until_it_has_room() {
    let mut server = Server::start_with(BINARY, &["--workers", "0", "--max-queue", "2"]);
    let builder = register(&server, "builder");
    builder.upload(&corridor(1));
    builder.upload(&corridor(2));
    for path in ["/maps", "/imports"] {
        let refusal = builder.post(path, corridor(3));
        refusal.problem(503, "queue_full");
        assert_eq!(refusal.header("retry-after"), "60");
    }
    builder.delete("/maps/1");
    builder.upload(&corridor(3));
    server.restart(&["--max-queue", "2"]);
    server.verdict(3);
    server.upload(&corridor(4));
}

#[test]
fn other_sites_may_read_but_not_write() {
    const ALLOWED: &str = "access-control-allow-origin";
    let server = without_workers();
    assert_eq!(server.get("/maps/1").header(ALLOWED), "*");
    assert!(!server.post("/maps", TWO_PUSHES).has_header(ALLOWED));
    let asked = server.send_with(
        "OPTIONS",
        "/maps/1",
        &[("access-control-request-method", "DELETE")],
        b"",
    );
    assert_eq!(asked.header("access-control-allow-methods"), "GET, HEAD");
}

#[test]
fn requests_have_ids_in_the_log_and_routes_in_the_metrics() {
    let server = with_workers();
    server.verdict(server.upload(TWO_PUSHES));
    let id = |given| {
        server
            .send_with("GET", "/maps/7", &[("x-request-id", given)], b"")
            .header("x-request-id")
            .to_owned()
    };
    assert_eq!(id("from-the-proxy"), "from-the-proxy");
    let fresh = id("status=200 <b>");
    assert!(!fresh.contains('<'));
    wait_until(|| {
        server
            .log()
            .lines()
            .any(|line| line.contains(&fresh) && line.contains("GET /api/v1/maps/7"))
    });
    server.get("/no/such/route");
    let metrics = outside(&server, "/metrics").text;
    for line in [
        r#"sokoban_http_requests_total{method="GET",route="/api/v1/maps/{id}",status="404"} 2"#,
        r#"sokoban_http_requests_total{method="GET",route="other",status="404"} 1"#,
        "sokoban_maps 1",
        "sokoban_unverified_maps 0",
    ] {
        assert!(
            metrics.lines().any(|found| found == line),
            "{line} in {metrics}"
        );
    }
}

#[test]
fn the_docs_page_has_all_its_files_here() {
    let server = without_workers();
    let page = outside(&server, "/docs");
    assert!(
        page.header("content-security-policy")
            .starts_with("default-src 'self'")
    );
    assert!(page.text.contains(r#"<base href="/docs/">"#));
    let scripts: Vec<_> = page.text.split(" src=\"").skip(1).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let name = script.split_once('"').unwrap().0.trim_start_matches("./");
        let base = if name.starts_with('/') { "" } else { "/docs/" };
        let path = format!("{base}{name}");
        assert_eq!(outside(&server, &path).status, 200, "{path}");
    }
    assert!(
        outside(&server, "/docs/swagger-initializer.js")
            .text
            .contains("/api/v1/openapi.json")
    );
}
