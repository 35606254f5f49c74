//! The real `sokoban-editor` in a pseudo-terminal.

mod publishing;
mod recovery;
mod sets;

use std::fs;
use std::process::Command;

use sokoban_testkit::Pty;
use tempfile::TempDir;

const EDITOR: &str = env!("CARGO_BIN_EXE_sokoban-editor");

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const SELECT_ALL: &str = "\x01";
const COPY: &str = "\x03";
const OPEN: &str = "\x0f";
const QUIT: &str = "\x11";
const SAVE: &str = "\x13";
const TEST_PLAY: &str = "\x14";
const UPLOAD: &str = "\x15";

/// With both bytes that a terminal may send for Enter.
const CORRIDOR_KEYS: &str = "######\r#px o#\n######";

/// A folder that serves as the author's home and working folder.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path());
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.0.path());
        }
        command
    }

    /// Starts the editor and waits for its first frame.
    fn edit(&self, args: &[&str]) -> Pty {
        let mut pty = Pty::spawn(&self.command(EDITOR, args), 80, 24);
        pty.wait_for("line 1, column 1");
        pty
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn no_alt_chord_or_part_of_a_sequence_changes_the_map() {
    let home = Home::new();
    let mut pty = home.edit(&["map"]);
    pty.send(CORRIDOR_KEYS);
    pty.wait_for("line 3, column 7");
    pty.send("\x1b\x1b[<35;10;5M\x1b\x1b[A\x1bb\x1bf\x1bx\x1b\x7f\x1b[3;3~\x1b[");
    std::thread::sleep(std::time::Duration::from_millis(200));
    pty.send("A");
    pty.wait_for("line 2, column 7");
    pty.send([SAVE, QUIT].concat());
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert_eq!(home.read("map"), "######\n#PX O#\n######\n");
}

#[test]
fn keys_mouse_and_paste_reach_the_file_and_the_terminal_is_restored() {
    let home = Home::new();
    let mut command = home.command(EDITOR, &["map"]);
    let mut pty = Pty::spawn(command.env("NO_COLOR", "1"), 80, 24);
    pty.wait_for("Type your map to begin");
    pty.send("\x1b[200~######\r#@$ .#\r#\x1b[201~");
    pty.wait_for("#PX O#");
    // A drag along the third row of the canvas.
    pty.send("\x1b[<0;3;5M\x1b[<32;7;5M\x1b[<0;7;5m");
    pty.wait_for("line 3, column 6");
    for (columns, rows, text) in [(20, 4, "enlarge"), (40, 12, "solvable"), (80, 24, "upload")] {
        pty.resize(columns, rows);
        pty.wait_for(text);
    }
    pty.send([SAVE, QUIT].concat());
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored());
    assert_eq!(home.read("map"), "######\n#PX O#\n######\n");
}

#[test]
fn a_copy_reaches_the_terminals_clipboard() {
    let home = Home::new();
    let mut pty = home.edit(&[]);
    pty.send(["#px", SELECT_ALL, COPY].concat());
    // OSC 52, with "#PX\n" in base 64.
    pty.wait_until("the clipboard's text", |pty| {
        String::from_utf8_lossy(pty.output()).contains("\x1b]52;c;I1BYCg==")
    });
}

#[test]
fn a_win_that_the_file_cannot_hold_is_printed_after_another_file_was_opened() {
    let home = Home::new();
    fs::write(home.0.path().join("dock"), "PX O\n").unwrap();
    let mut pty = home.edit(&["dock"]);
    pty.send([TEST_PLAY, RIGHT, RIGHT].concat());
    pty.wait_for("You won: 2 pushes");
    // With a wall in the way, no solution of the solver's can take the win's place.
    pty.send([RIGHT, RIGHT, "#", OPEN, "n", "other\r\r"].concat());
    pty.wait_for("Your solution of dock is kept");
    pty.send(QUIT);
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    pty.wait_for("Your solution of dock, for `sokoban upload --solution`: RR");
}

#[test]
fn bad_arguments_name_their_cause() {
    let home = Home::new();
    for (args, cause) in [
        (&["."][..], "is a directory"),
        (&["-"], "name a file"),
        (&["map", "--remote", "1"], "cannot be used with"),
        (&["map", "--level", "2"], "no such file"),
    ] {
        let output = home.command(EDITOR, args).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(84));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_game_lends_its_terminal_to_the_editor_and_gets_it_back() {
    let home = Home::new();
    fs::write(
        home.0.path().join("set.xsb"),
        "; One\n#####\n#@$.#\n#####\n",
    )
    .unwrap();
    let game = home.command(
        env!("CARGO_BIN_EXE_my_sokoban"),
        &["--collection", "set.xsb"],
    );
    let mut pty = Pty::spawn(&game, 80, 24);
    pty.wait_for("stored 0/1");
    pty.send("p");
    pty.wait_for("Open in the editor");
    let row = |text| pty.find(text).unwrap().1;
    let below = row("Open in the editor") - row("Resume");
    pty.send("\x1b[B".repeat(below.into()) + "\r");
    pty.wait_for("copy of One");
    pty.wait_for("#PXO#");
    pty.send(QUIT);
    pty.wait_for("stored 0/1");
}
