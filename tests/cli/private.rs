//! Private maps and collections, and the keys that open them.

use serde_json::json;
use sokoban_testkit::Server;

use crate::mock::{Mock, reply, stored_map};
use crate::user::{CORRIDOR, Run, User};

const SERVER: &str = env!("CARGO_BIN_EXE_sokoban-server");
const SET: &str = "######\n#@$ .#\n######\n\n#######\n#@$  .#\n#######\n";

fn run(user: &User, server: &Server, args: &[&str]) -> Run {
    user.run(&[args, &["--server", server.url()]].concat())
}

fn registered(server: &Server, name: &str) -> User {
    let user = User::new();
    run(
        &user,
        server,
        &["register", name, "--password", "long enough"],
    )
    .exits(0);
    user
}

/// The share link that a command has printed, and its key.
#[track_caller]
fn link_in(run: Run) -> (String, String) {
    let (_, link) = run.exits(0).stdout.split_once("share link: ").unwrap();
    let link = link.lines().next().unwrap();
    (
        link.to_owned(),
        link.split_once("?key=").unwrap().1.to_owned(),
    )
}

#[test]
fn a_guests_private_map_opens_with_its_latest_key_alone() {
    let server = Server::start(SERVER);
    let (owner, pupil) = (User::new(), registered(&server, "pupil"));
    let upload = run(&owner, &server, &["upload", "corridor", "--private"]);
    upload
        .prints("--remote 1 --key ")
        .prints("\nsolvable: 2 pushes");
    let (link, key) = link_in(upload);

    assert_eq!(
        pupil
            .run(&["download", &link, "--server", server.url()])
            .exits(0)
            .stdout,
        CORRIDOR
    );
    for args in [
        &["download", "1"][..],
        &["submit", "1", "RR"],
        &["rate", "1", "4"],
    ] {
        run(&pupil, &server, &[args, &["--key", &key]].concat()).exits(0);
        run(&pupil, &server, args).fails_with("--key");
    }
    run(&pupil, &server, &["share", "1", "--key", &key]).fails_with("only its owner");

    assert_eq!(link_in(run(&owner, &server, &["share", "1"])).0, link);
    let (new_link, _) = link_in(run(&owner, &server, &["share", "1", "--replace"]));
    run(&pupil, &server, &["download", &link]).exits(84);
    run(&pupil, &server, &["download", "1", "--key", &new_link]).exits(0);
    let public = run(&owner, &server, &["edit", "1", "--public"]);
    public.exits(0).prints("/maps/1\n");
    run(&pupil, &server, &["download", "1"]).exits(0);
}

#[test]
fn a_private_collections_key_opens_its_maps() {
    let server = Server::start(SERVER);
    let [teacher, pupil] = ["teacher", "pupil"].map(|name| registered(&server, name));
    teacher.write("set.xsb", SET);
    let (link, key) = link_in(run(
        &teacher,
        &server,
        &["upload", "--collection", "set.xsb", "--private"],
    ));
    run(&teacher, &server, &["share"])
        .exits(0)
        .prints(&link)
        .prints("\nmap 2  ");

    run(&pupil, &server, &["download", "--collection", "1"]).exits(84);
    let file = run(&pupil, &server, &["download", "--collection", &link]);
    pupil.write(
        "mine.sok",
        format!("{}\nSolution\nRRR\n", file.exits(0).stdout),
    );
    let submitted = run(
        &pupil,
        &server,
        &["submit", "mine.sok", "--key", &key, "--json"],
    );
    assert_eq!(submitted.exits(0).json()["map_id"], 2);

    run(
        &teacher,
        &server,
        &["share", "--collection", "1", "--public"],
    )
    .exits(0);
    run(&pupil, &server, &["download", "2"]).exits(0);
}

#[test]
fn a_link_chooses_the_service_but_gets_no_token_from_the_environment() {
    let (mock, own) = (
        Mock::replying(&[reply("200 OK", stored_map())]),
        Mock::replying(&[]),
    );
    let user = User::new();
    let mut download = user.command(&["download", &format!("{}/maps/7?key=a%26b", mock.url)]);
    download.env("SOKOBAN_SERVER", &own.url);
    Run::of(&mut download).exits(0);
    assert!(
        mock.requests
            .recv()
            .unwrap()
            .starts_with("GET /api/v1/maps/7?key=a%26b ")
    );
    Run::of(download.env("SOKOBAN_TOKEN", "secret")).fails_with("another service");
    assert_eq!(
        mock.requests
            .try_iter()
            .chain(own.requests.try_iter())
            .count(),
        0
    );
}

#[test]
fn nothing_private_is_sent_to_a_service_that_would_publish_it() {
    let user = User::new();
    user.write("set.xsb", SET);
    for args in [
        &["upload", "corridor"][..],
        &["upload", "--collection", "set.xsb"],
        &["edit", "7"],
    ] {
        let mock = Mock::replying(&[reply("404 Not Found", json!({"code": "not_found"}))]);
        let mut command = user.command(&[args, &["--private", "--server", &mock.url]].concat());
        Run::of(command.env("SOKOBAN_TOKEN", "secret"))
            .fails_with("too old to keep anything private");
        assert!(mock.requests.try_iter().all(|it| it.starts_with("GET ")));
    }
}
