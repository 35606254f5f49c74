//! Names, passwords and tokens.

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

fn log_in(server: &Server, name: &str, password: &str) -> Reply {
    server.post_json("/tokens", &json!({"name": name, "password": password}))
}

#[test]
fn a_name_is_one_users_in_any_case() {
    let server = without_workers();
    register(&server, "Builder");
    let again = json!({"name": "BUILDER", "password": PASSWORD});
    server
        .post_json("/users", &again)
        .problem(409, "name_taken");
    let login = log_in(&server, "builder", PASSWORD).json(201);
    assert_eq!(login["name"], "Builder");
    assert_eq!(
        caller(&server, &login["token"]).get("/me").json(200)["name"],
        "Builder"
    );
    for (name, password) in [
        ("builder", "wrong password"),
        ("nobody", PASSWORD),
        ("builder\0", PASSWORD),
    ] {
        let reply = log_in(&server, name, password);
        reply.problem(401, "invalid_credentials");
        assert_eq!(reply.header("www-authenticate"), "Bearer");
    }
}

#[test]
fn names_and_passwords_have_limits() {
    let server = without_workers();
    let post = |name: &str, password: &str| {
        server.post_json("/users", &json!({"name": name, "password": password}))
    };
    for name in ["", "..", "a b", "a/b", "\u{410}da", "a\0", &"a".repeat(33)] {
        post(name, PASSWORD).problem(422, "invalid_field");
    }
    for length in [7, 1025] {
        post("builder", &"é".repeat(length)).problem(422, "invalid_field");
    }
    post(&"a".repeat(32), &"é".repeat(8)).json(201);
    post("b", &"é".repeat(1024)).json(201);
}

#[test]
fn no_secret_is_stored_or_logged() {
    let mut server = without_workers();
    let token = register(&server, "builder").token;
    let edit_token = server.post("/maps", TWO_PUSHES).json(201)["edit_token"].take();
    assert!(sql(&server, "SELECT password_hash FROM users")[0].starts_with("$argon2id$"));
    server.terminate();
    let stored = std::fs::read(server.database()).unwrap();
    let kept = String::from_utf8_lossy(&stored).into_owned() + &server.log();
    for secret in [PASSWORD, &token, edit_token.as_str().unwrap()] {
        assert!(!kept.contains(secret));
    }
}

#[test]
fn logging_out_ends_one_login_or_all() {
    let server = without_workers();
    let first = register(&server, "builder");
    let [second, third] = [(); 2].map(|()| {
        caller(
            &server,
            &log_in(&server, "builder", PASSWORD).json(201)["token"],
        )
    });
    assert_eq!(first.delete("/tokens/current").status, 204);
    first.get("/me").problem(401, "invalid_token");
    // A revoked token must not make an upload anonymous.
    first
        .post("/maps", TWO_PUSHES)
        .problem(401, "invalid_token");
    assert_eq!(second.delete("/tokens").status, 204);
    third.get("/me").problem(401, "invalid_token");
}

#[test]
fn a_new_password_ends_the_other_logins() {
    let server = without_workers();
    let here = register(&server, "builder");
    let there = caller(
        &server,
        &log_in(&server, "builder", PASSWORD).json(201)["token"],
    );
    let change = |old: &str, new: &str| {
        here.send_json(
            "PUT",
            "/me/password",
            &json!({"password": old, "new_password": new}),
        )
    };
    change("not the one", "battery staple").problem(403, "wrong_password");
    change(PASSWORD, "short").problem(422, "invalid_field");
    there.get("/me").json(200);
    assert_eq!(change(PASSWORD, "battery staple").status, 204);
    here.get("/me").json(200);
    there.get("/me").problem(401, "invalid_token");
    log_in(&server, "builder", PASSWORD).problem(401, "invalid_credentials");
    log_in(&server, "builder", "battery staple").json(201);
}

#[test]
fn an_operator_resets_a_password_while_the_service_runs() {
    let server = without_workers();
    let builder = register(&server, "builder");
    let printed =
        String::from_utf8(operate(&server, &["reset-password", "BUILDER"]).stdout).unwrap();
    builder.get("/me").problem(401, "invalid_token");
    log_in(&server, "builder", printed.trim()).json(201);
    for command in ["reset-password", "moderator"] {
        let output = operate(&server, &[command, "nobody"]);
        assert_eq!(output.status.code(), Some(84));
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn a_moderator_blocks_and_unblocks() {
    let server = without_workers();
    let (builder, carrier) = (register(&server, "builder"), register(&server, "carrier"));
    let block = |name: &str| builder.send_with("PUT", &format!("/users/{name}/block"), &[], b"");
    assert!(operate(&server, &["moderator", "builder"]).status.success());
    block("builder").problem(403, "forbidden");
    assert_eq!(block("carrier").status, 204);
    carrier.post("/maps", TWO_PUSHES).problem(403, "blocked");
    log_in(&server, "carrier", PASSWORD).problem(403, "blocked");
    assert_eq!(server.get("/users/carrier").json(200)["blocked"], true);
    assert_eq!(builder.delete("/users/carrier/block").status, 204);
    carrier.upload(TWO_PUSHES);
    operate(&server, &["moderator", "builder", "--revoke"]);
    block("carrier").problem(403, "forbidden");
}

#[test]
fn a_service_can_require_a_login_for_all_but_reading() {
    let server = Server::start_with(BINARY, &["--require-login", "--workers", "0"]);
    let map = register(&server, "builder")
        .post("/maps", TWO_PUSHES)
        .json(201);
    assert_eq!(
        (&map["author"], map.get("edit_token")),
        (&json!("builder"), None)
    );
    for path in ["/maps", "/collections", "/maps/1/verification"] {
        server.post(path, "{}").problem(401, "login_required");
    }
    server.get("/maps/1").json(200);
    assert_eq!(server.get("/service").json(200)["require_login"], true);
}
