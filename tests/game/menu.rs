//! The full game in a real terminal.

use sokoban_testkit::Signal;

use crate::*;

/// Needs a turn, and a walk round the box.
const YARD: &str = "#######\n#     #\n# PX  #\n#    O#\n#######\n";

/// A player with the file `map`, whose tiles are easy to read.
fn home(map: &str) -> Home {
    Home::with_map(map).with_config("[game]\ntheme = \"ascii\"\n")
}

fn open_the_file(pty: &mut Pty) {
    pty.click("choose a map");
    pty.click("A file or collection");
    pty.wait_for("Name or path");
    pty.send("map\r");
    pty.wait_for("moves ");
}

#[test]
fn keys_lead_from_the_menu_through_a_level_to_the_leaderboard() {
    let home = Home::with_map("");
    let mut pty = home.menu(&[]);
    pty.send("\r\r\r");
    pty.wait_for("level 1 of");
    // The first starter map is one box, pushed to the right.
    pty.send(RIGHT.repeat(12));
    pty.wait_for("Score 100%");
    pty.send([UP, "\r"].concat());
    pty.wait_for("duels won");
    let line = pty
        .lines()
        .into_iter()
        .find(|line| line.contains("1  Player 1"));
    let cells: Vec<_> = line
        .as_deref()
        .unwrap()
        .split_whitespace()
        .skip(4)
        .collect();
    assert_eq!(cells, ["100", "1", "1", "0/0"]);
    for below in ["Score 100%", "replays and more", "Continue", "Main menu"] {
        pty.send(ESC);
        pty.wait_for(below);
    }
    pty.send("q");
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored());
}

#[test]
fn the_mouse_alone_leads_through_a_level_to_the_leaderboard() {
    let home = home(YARD);
    let mut pty = home.menu(&[]);
    pty.click("choose a map");
    pty.click("A file or collection");
    pty.wait_for("Name or path");
    pty.click("  map");
    pty.wait_for("moves 0");
    pty.click("..");
    pty.wait_for("moves 4 ");
    pty.click("undo");
    pty.wait_for("moves 0");
    pty.click("[]");
    pty.click("..");
    pty.wait_for("5 moves and 3 pushes");
    for (button, next) in [
        ("Leave the level", "Name or path"),
        ("Esc back", "Continue"),
        ("Esc back", "Main menu"),
    ] {
        pty.click(button);
        pty.wait_for(next);
    }
    pty.click("Leaderboard");
    pty.click("1  Player 1");
    pty.wait_for("1. Player 1: 5 moves and 3 pushes");
}

#[test]
fn a_level_left_by_a_key_a_signal_or_a_hang_up_is_resumed() {
    let home = home(YARD);
    let mut pty = home.menu(&[]);
    open_the_file(&mut pty);
    let ways_out: [fn(&mut Pty); 3] = [
        |pty| pty.send("q"),
        |pty| pty.signal(Signal::TERM),
        Pty::hang_up,
    ];
    for (moves, (key, leave)) in (1..).zip([RIGHT, RIGHT, UP].into_iter().zip(ways_out)) {
        let counter = format!("moves {moves} ");
        pty.send(key);
        pty.wait_for(&counter);
        leave(&mut pty);
        pty.wait_for_exit();
        pty = home.menu(&[]);
        pty.send("\r\r");
        pty.wait_for("Resumed");
        pty.wait_for(&counter);
    }
    pty.send(["uuurrr", RIGHT, DOWN].concat());
    pty.wait_for("5 moves and 3 pushes");
}

#[test]
fn a_level_opens_while_the_progress_file_is_locked_and_a_signal_waits_for_its_save() {
    let home = home(YARD);
    let mut pty = home.menu(&[]);
    let lock = fs::File::open(home.0.path().join("my_sokoban/progress.lock")).unwrap();
    lock.lock().unwrap();
    open_the_file(&mut pty);
    pty.send(RIGHT);
    // Had the game waited for the lock, an error dialog would take this key.
    pty.wait_for("moves 1 ");
    pty.signal(Signal::TERM);
    drop(lock);
    pty.wait_for_exit();
    pty = home.menu(&[]);
    pty.send("\r\r");
    pty.wait_for("Resumed");
    pty.wait_for("moves 1 ");
}

#[test]
fn hints_alone_lead_from_a_lost_position_to_a_win() {
    let home = home("########\n#      #\n# PX X #\n#  #   #\n#O    O#\n########\n");
    let mut pty = home.menu(&[]);
    open_the_file(&mut pty);
    pty.send([RIGHT, UP, RIGHT, RIGHT, RIGHT, DOWN, DOWN, LEFT, UP].concat());
    pty.wait_for("can no longer be won");
    let is_won = |pty: &Pty| pty.text().contains("Solved!");
    let has_hint = |pty: &Pty| pty.text().contains("to do it");
    for _ in 0..100 {
        pty.send("?");
        pty.wait_until("a hint", |pty| has_hint(pty) || is_won(pty));
        if is_won(&pty) {
            return pty.wait_for(" hints");
        }
        pty.send("?");
        pty.wait_until("the hint to be followed", |pty| !has_hint(pty));
    }
    panic!("the hints lead nowhere:\n{}", pty.text());
}

#[test]
fn settings_and_players_are_kept_and_keys_can_be_changed() {
    let config = "# mine\n[keys]\nright = \"x\"\n";
    let home = Home::with_map(CORRIDOR).with_config(config);
    let mut pty = home.menu(&[]);
    pty.click("Settings");
    pty.send("\r");
    pty.click("A new player");
    pty.send(["Quinn\r", DOWN, LEFT].concat());
    pty.wait_for("plain ASCII");
    assert!(!pty.output().contains(&7));
    pty.click("Sound");
    pty.wait_until("the bell", |pty| pty.output().contains(&7));
    pty.send("q");
    pty.wait_for_exit();
    let saved = fs::read_to_string(home.0.path().join("my_sokoban/config.toml")).unwrap();
    assert!(
        saved.contains(config) && saved.contains("sound = true"),
        "{saved}"
    );

    let mut pty = home.menu(&[]);
    pty.wait_for("Quinn");
    open_the_file(&mut pty);
    pty.send([RIGHT, RIGHT, "x"].concat());
    pty.wait_for("@@[]..");
}

#[test]
fn a_damaged_file_and_a_bad_setting_are_explained_and_the_game_goes_on() {
    let home = Home::with_map("").with_config("[game]\ntheme = \"plaid\"\n");
    let folder = home.0.path().join("my_sokoban");
    fs::write(folder.join("progress.json"), "{").unwrap();
    let mut pty = home.menu(&[]);
    pty.wait_for("progress file was damaged");
    pty.send("\r");
    pty.wait_for("plaid");
    pty.send("\r\r");
    pty.wait_for("Starter maps");
    assert_eq!(
        fs::read(folder.join("progress.damaged-1.json")).unwrap(),
        b"{"
    );
}

#[test]
fn a_generated_map_is_followed_by_another() {
    let home = home("");
    let mut pty = home.menu(&[]);
    pty.click("choose a map");
    pty.click("A new map");
    pty.send([DOWN, LEFT, UP, "\r"].concat());
    pty.wait_for("New trivial map");
    pty.wait_for("moves 0");
    let first = pty.lines()[0].clone();
    pty.send("n");
    pty.wait_until("another map", |pty| pty.lines()[0] != first);
    pty.wait_for("New trivial map");
}

#[test]
fn the_menu_needs_a_terminal() {
    assert_fails(Home::with_map("").game(&["--menu"]), "needs a terminal");
}

#[test]
fn the_editor_opens_the_chosen_map_and_comes_back() {
    let home = home(YARD);
    let mut pty = home.menu(&[]);
    open_the_file(&mut pty);
    pty.send([RIGHT, "p"].concat());
    pty.click("Open in the editor");
    pty.wait_for("solvable");
    pty.send("\x11");
    pty.click("Resume");
    pty.send([RIGHT, UP, RIGHT, DOWN].concat());
    pty.wait_for("5 moves and 3 pushes");
}
