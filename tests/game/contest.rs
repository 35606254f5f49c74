//! A club's contest from start to final table, as the manual describes it.

use std::thread;
use std::time::{Duration, Instant};

use sokoban_testkit::Server;

use crate::*;

const SET: &str = "Title: Week 1\n\n\
    Hall\n########\n#@$  . #\n########\n\n\
    Yard\n########\n#      #\n#@ $ . #\n#      #\n########\n";

struct Member<'a> {
    home: Home,
    url: &'a str,
}

impl<'a> Member<'a> {
    fn join(server: &'a Server, name: &str) -> Self {
        let (home, url) = (Home::with_map(SET), server.url());
        let member = Self { home, url };
        member.run(&["register", name, "--invite", "room12"]);
        member
    }

    /// Runs the command line, which must succeed, and gives its output.
    #[track_caller]
    fn run(&self, args: &[&str]) -> String {
        let mut command = self.home.command(env!("CARGO_BIN_EXE_sokoban"), args);
        command.env("SOKOBAN_SERVER", self.url);
        let output = run_with_keys(command, "long enough\n");
        assert!(output.status.success(), "{args:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn game(&self, link: &str, level: &str) -> Command {
        let args = ["--remote-collection", link, "--level", level];
        self.home
            .game(&[&args[..], &["--server", self.url]].concat())
    }

    fn play(&self, link: &str, level: &str) -> Pty {
        let mut pty = Pty::spawn(&self.game(link, level), 100, 30);
        pty.wait_for("moves 0");
        pty
    }
}

#[test]
fn a_private_set_with_hidden_solutions_ends_in_an_honest_table() {
    let flags = ["--invite-code", "room12"];
    let server = Server::start_with(env!("CARGO_BIN_EXE_sokoban-server"), &flags);
    let [teacher, pupil, rival] = ["teacher", "pupil", "007"].map(|it| Member::join(&server, it));
    let receipt = teacher.run(&["upload", "--collection", "map", "--private"]);
    let link = receipt.split_once("share link: ").unwrap().1;
    let link = link.lines().next().unwrap();
    teacher.run(&[
        "hide-solutions",
        "--collection",
        link,
        "--until",
        "2999-01-05 18:00",
    ]);
    let table = |flags: &[&str]| {
        let csv = teacher.run(&[&["leaderboard", "--collection", link, "--csv"], flags].concat());
        Vec::from_iter(csv.lines().skip(1).map(str::to_owned))
    };

    // The game gives no hint and no solution, and asking for them marks nothing.
    let mut game = pupil.play(link, "1");
    game.send("?");
    game.wait_for("hidden until 2999-01-05 18:00");
    game.send("p");
    game.click("Open in the editor");
    game.wait_for("The editor would show a solution");
    game.send("\r");
    game.click("Watch a replay");
    game.wait_for("Back");
    assert!(!game.text().contains("solver"), "{}", game.text());
    game.click("Back");
    game.click("Resume");
    game.send(RIGHT.repeat(3));
    game.wait_for("Online rank 1 of 1");
    game.click("Next level");
    game.wait_for("level 2 of 2");
    game.send([UP, DOWN, RIGHT, RIGHT, RIGHT].concat());
    game.wait_for("Online rank 1 of 1");

    // The rival solves one level, and owns up to help with the other.
    run_with_keys(rival.game(link, "2"), &RIGHT.repeat(3));
    let start = Instant::now();
    while table(&[]).len() < 2 {
        assert!(start.elapsed().as_secs() < 60, "the win never arrived");
        thread::sleep(Duration::from_millis(20));
    }
    rival.run(&["submit", "1", "RRR", "--assisted"]);
    let all = ["1,'007,2,5,6,1", "2,pupil,2,5,8,0"];
    let unassisted = ["1,pupil,2,5,8,0", "2,'007,1,2,3,0"];
    assert_eq!(table(&[]), all);
    assert_eq!(table(&["--unassisted"]), unassisted);
    assert_eq!(teacher.run(&["leaderboard", "--json"]), "");

    // The contest ends with the second of its last win. Later wins do not change its table.
    let last = rival.run(&["leaderboard", "1", "--json"]);
    let last: serde_json::Value = serde_json::from_str(last.lines().last().unwrap()).unwrap();
    let end = last["created_at"].as_str().unwrap();
    thread::sleep(Duration::from_secs(1));
    teacher.run(&["hide-solutions", "--collection", link, "--off"]);
    rival.run(&["submit", "1", "RRR"]);
    assert_eq!(table(&["--unassisted"])[0], "1,'007,2,5,6,0");
    assert_eq!(table(&["--unassisted", "--until", end]), unassisted);

    // Hints are back, and a shorter win with one leaves the pupil's record as it is.
    let mut game = pupil.play(link, "2");
    game.send("?");
    game.wait_for("to do it");
    game.send(RIGHT.repeat(3));
    game.wait_for("1 hint (assisted)");
    game.wait_for("That is your earlier record");
    assert_eq!(table(&[])[1], all[1]);
}
