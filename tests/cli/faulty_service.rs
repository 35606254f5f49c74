//! Finding the service, and what is said when it is not what it should be.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::json;
use sokoban_client::{Client, Error};

use crate::mock::{Mock, reply, stored_map};
use crate::user::{CORRIDOR, Run, User};

#[test]
fn the_flag_beats_the_variable_which_beats_the_config_file() {
    let user = User::new();
    let [flag, variable, file] =
        [1, 2, 3].map(|_| Mock::replying(&[reply("200 OK", stored_map())]));
    user.write(
        "xdg/my_sokoban/config.toml",
        format!("version = 1\nserver = \"{}\"\n", file.url),
    );
    for (args, value, asked) in [
        (
            &["download", "7", "--server", &flag.url][..],
            &*variable.url,
            &flag,
        ),
        (&["download", "7"], &variable.url, &variable),
        (&["download", "7"], "", &file),
    ] {
        let mut command = user.command(args);
        command
            .env("XDG_CONFIG_HOME", user.path("xdg"))
            .env("SOKOBAN_SERVER", value);
        assert_eq!(
            Run::of(command.env("SOKOBAN_TOKEN", "secret"))
                .exits(0)
                .stdout,
            CORRIDOR
        );
        let request = asked.requests.try_recv().unwrap();
        assert!(request.starts_with("GET /api/v1/maps/7 "), "{request}");
        assert!(request.contains("Bearer secret"), "{request}");
    }
}

#[test]
fn a_bad_address_is_traced_to_its_setting() {
    let user = User::new();
    user.run(&["download", "1"])
        .fails_with("from SOKOBAN_SERVER");
    user.run(&["--server", "a b", "download", "1"])
        .fails_with("from --server");
    user.write(".config/my_sokoban/config.toml", "server = 'a b'");
    Run::of(
        user.command(&["download", "1"])
            .env_remove("SOKOBAN_SERVER"),
    )
    .fails_with("config.toml");
}

#[test]
fn a_misspelt_key_in_the_config_file_is_named() {
    let (user, mock) = (
        User::new(),
        Mock::replying(&[reply("200 OK", stored_map())]),
    );
    user.write(".config/my_sokoban/config.toml", "sever = 'maps.example'");
    user.run(&["download", "7", "--server", &mock.url])
        .exits(0)
        .warns("unknown key `sever`");
}

#[test]
fn a_service_that_is_down_is_called_down() {
    // The near end of a connection holds a port on which nothing listens.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connection = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let address = connection.local_addr().unwrap().to_string();
    let run = User::new().run(&["upload", "room", "--server", &address]);
    run.fails_with("down")
        .warns(&address)
        .warns("sokoban-server");
}

#[test]
fn a_service_that_never_answers_is_called_slow() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = Client::new(&listener.local_addr().unwrap().to_string()).unwrap();
    let error = client
        .with_timeout(Duration::from_millis(50))
        .map(1)
        .unwrap_err();
    assert!(
        matches!(error, Error::Slow { .. }) && error.is_unavailable(),
        "{error}"
    );
}

#[test]
fn each_wrong_reply_gets_its_own_message_and_spares_the_output_file() {
    let user = User::new();
    let mut invalid = stored_map();
    invalid["grid"] = json!("#\u{1B}[2J#");
    let busy = json!({"code": "rate_limited", "detail": "Too many\u{1B}[2J requests."});
    for (answer, message) in [
        (
            reply("404 Not Found", json!({"code": "not_found"})),
            "no map with that id",
        ),
        (
            reply("404 Not Found", "<html>"),
            "not a Sokoban service (it answered 404",
        ),
        (
            reply("200 OK", "<html>"),
            "not a Sokoban service (its reply is not JSON",
        ),
        (
            reply("200 OK", "{}"),
            "not a Sokoban service (unexpected reply",
        ),
        (reply("200 OK", " ".repeat(17 << 20)), "too large"),
        (reply("200 OK", invalid), "invalid map"),
        (
            reply("301 Moved\r\nLocation: /new", ""),
            "redirects to /new",
        ),
        (reply("502 Bad Gateway", "<html>"), "down (it answered 502"),
        (
            reply("429 Busy\r\nRetry-After: 3", busy),
            "requests [rate_limited]. Try again in 3 s",
        ),
        ("SSH-2.0\r\n\r\n".to_owned(), "not HTTP"),
        (String::new(), "down"),
    ] {
        let mock = Mock::replying(&[answer]);
        let run = user.run(&["download", "7", "--out", "corridor", "--server", &mock.url]);
        run.fails_with(message).leaves_the_terminal_alone();
        assert_eq!(fs::read_to_string(user.path("corridor")).unwrap(), CORRIDOR);
    }
}

#[test]
fn upload_asks_again_until_there_is_a_verdict() {
    let mut map = stored_map();
    map["title"] = json!("a\u{1B}[2J\nb");
    let mock = Mock::replying(&[
        reply("201 Created", map),
        reply("200 OK", json!({"status": "running"})),
        reply(
            "200 OK",
            json!({"status": "unsolvable", "reason": "stuck\u{7}"}),
        ),
    ]);
    let run = User::new().run(&["upload", "corridor", "--server", &mock.url]);
    run.exits(0)
        .prints("unsolvable: stuck")
        .leaves_the_terminal_alone();
}

#[test]
fn the_id_and_token_survive_a_service_that_dies_after_the_upload() {
    let mut map = stored_map();
    map["edit_token"] = json!("key");
    let mock = Mock::replying(&[reply("201 Created", map)]);
    let run = User::new().run(&["upload", "corridor", "--json", "--server", &mock.url]);
    let line = run.exits(0).warns("map 7 is stored").json();
    assert_eq!(
        (&line["id"], &line["edit_token"]),
        (&json!(7), &json!("key"))
    );
}
