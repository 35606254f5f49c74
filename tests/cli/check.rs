use serde_json::json;

use crate::user::{CORRIDOR, User};

#[test]
fn a_valid_map_is_summed_up() {
    let run = User::new().run_with_input(&["check", "room", "-"], CORRIDOR);
    assert_eq!(
        run.exits(0).stdout,
        "room: valid, 7x5, 2 boxes\nstandard input: valid, 6x3, 1 box\n"
    );
    assert_eq!(run.stderr, "");
}

#[test]
fn warnings_leave_a_map_valid() {
    let run = User::new().run(&["check", "cornered"]);
    run.exits(0)
        .warns("cornered: warning: line 2, column 2: ")
        .warns("[stuck_box]");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let user = User::new();
    user.write("tab", "#####\n#\tXO#\n#####\n");
    user.run(&["check", "tab", "nowhere", "room"])
        .fails_with("tab: error: line 2, column 2: invalid character, tab")
        .warns("[no_player]")
        .warns("nowhere: no such file")
        .prints("room: valid");
}

#[test]
fn json_has_a_line_for_every_file() {
    let user = User::new();
    user.write("twins", "#PP XO#");
    let run = user.run(&["check", "--json", "room", "twins", "nowhere", "cornered"]);
    let [room, twins, nowhere, cornered] = run.exits(84).json_lines().try_into().unwrap();
    assert_eq!(
        room,
        json!({"file": "room", "valid": true, "errors": [], "warnings": []})
    );
    assert_eq!(twins["valid"], false);
    let message = "another player, after the one at line 1, column 2: keep only one";
    assert_eq!(
        twins["errors"],
        json!([{"code": "multiple_players", "line": 1, "column": 3, "message": message}])
    );
    assert_eq!(nowhere["valid"], false);
    assert_eq!(nowhere["errors"][0]["code"], "unreadable");
    assert_eq!(cornered["valid"], true);
    assert_eq!(cornered["warnings"][0]["code"], "stuck_box");
}

#[test]
fn another_format_is_named_with_the_command_that_converts_it() {
    let run = User::new().run_with_input(&["check", "-"], "#####\n#@$.#\n#####\n");
    run.fails_with("XSB").warns("sokoban convert");
}
