//! Real games on either side of a real service.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use sokoban_testkit::{Pty, Signal};

use crate::relay::Relay;
use crate::{Home, RIGHT, UP, leaderboard, leaves_with, register, service, terminal};

pub(crate) fn code_on(host: &mut Pty) -> String {
    host.wait_for("my_sokoban --join ");
    let text = host.text();
    text.split_once("The code is ").unwrap().1[..5].to_owned()
}

#[test]
fn two_games_finish_a_duel_through_a_cut_line_and_a_killed_process() {
    let server = service();
    let relay = Relay::to(&server);
    let (hosts_home, guests_home) = (Home::new(), Home::new());
    let mut hosting = hosts_home.game(&format!(
        "--duel race --host --duel-map room --server {}",
        relay.url
    ));
    let mut host = terminal(hosting.env("SOKOBAN_TOKEN", register(&server, "builder")));
    let join = format!("--join {} --server {}", code_on(&mut host), server.url());
    let mut guest = guests_home.play(&join);

    host.wait_for("Go!");
    host.send(RIGHT);
    guest.wait_for("1 push");
    relay.cut();
    host.wait_for("Trying to rejoin");
    guest.wait_for("builder has dropped");
    relay.mend();
    host.wait_until("the host's return", |pty| !pty.text().contains("rejoin"));

    guest.send(RIGHT.repeat(2));
    host.wait_for("2 pushes");
    guest.signal(Signal::KILL);
    guest.wait_for_exit();
    host.wait_for("has dropped");
    let mut guest = guests_home.play(&join);
    guest.wait_for("2 pushes");

    host.send(RIGHT.repeat(2));
    host.wait_for("You win!");
    guest.wait_for("builder wins.");
    assert_eq!(leaderboard(&server), [("builder".to_owned(), 1)]);
    leaves_with(&mut host, 0);
    leaves_with(&mut guest, 1);
}

#[test]
fn two_games_under_one_home_play_walls() {
    let server = service();
    let home = Home::new();
    let mut host = home.play(&format!(
        "--duel walls --host --duel-map room --server {}",
        server.url()
    ));
    let join = format!("--join {} --server {}", code_on(&mut host), server.url());
    host.wait_for(&format!("my_sokoban {join}"));
    let guest = home.play(&join);
    host.wait_for("3 pushes to go");
    let [mut opener, mut other] = match host.text().contains("Your turn") {
        true => [host, guest],
        false => [guest, host],
    };
    other.wait_for("to move");
    other.send(UP);
    other.wait_for("it is not your turn");
    opener.wait_for("Your turn");
    opener.send("\t\r");
    other.wait_for("placed a wall");
    other.wait_for("5 pushes to go");

    other.send("q");
    other.wait_for("Resign?");
    other.send(format!("{UP}\r"));
    opener.wait_for("resigned");
    other.wait_for("You resigned");
    leaves_with(&mut opener, 0);
    leaves_with(&mut other, 1);
}

#[test]
fn two_computers_play_without_terminals_and_win_nothing_for_their_owners() {
    let server = service();
    let home = Home::new();
    let start = |args: &str, name| {
        let mut command = home.game(&format!("{args} --server {}", server.url()));
        command.env("SOKOBAN_TOKEN", register(&server, name));
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let mut host = start(
        "--duel race --host --duel-map room --computer hard",
        "builder",
    );
    let mut lines = BufReader::new(host.stdout.take().unwrap()).lines();
    let code = lines.next().unwrap().unwrap();
    let guest = start(&format!("--join {code} --computer easy"), "carrier");
    let result = lines.next().unwrap().unwrap();
    assert!(result.contains("'s computer wins"), "{result}");
    let mut statuses = [
        host.wait().unwrap(),
        guest.wait_with_output().unwrap().status,
    ]
    .map(|s| s.code());
    statuses.sort();
    assert_eq!(statuses, [Some(0), Some(1)]);
    assert_eq!(leaderboard(&server), []);
}

#[test]
fn a_host_that_cannot_tell_its_code_has_not_won() {
    let (server, home) = (service(), Home::new());
    let url = server.url();
    let mut host = home.game(&format!(
        "--duel race --host --computer easy --server {url}"
    ));
    let (_, writer) = std::io::pipe().unwrap();
    let output = host.stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(2), vec![]));
}
