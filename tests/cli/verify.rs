use crate::user::User;

#[test]
fn a_solution_comes_as_text_as_a_file_or_from_stdin() {
    let user = User::new();
    user.write("moves", "\u{FEFF}r\r\nR\r\n");
    for run in [
        user.run(&["verify", "corridor", "2r"]),
        user.run(&["verify", "corridor", "moves"]),
        user.run_with_input(&["verify", "corridor", "-"], "RR\n"),
    ] {
        assert_eq!(run.exits(0).stdout, "wins: 2 pushes, 2 moves\n");
    }
}

#[test]
fn moves_that_do_not_win_exit_1_with_the_step() {
    let user = User::new();
    user.run(&["verify", "corridor", "Ru"])
        .exits(1)
        .prints("step 2 (up) walks into a wall");
    user.run(&["verify", "corridor", "R"])
        .exits(1)
        .prints("(step 1), 1 box is not on a storage");
    user.write("empty", "");
    user.run(&["verify", "corridor", "empty"])
        .exits(1)
        .prints("the solution is empty");
}

#[test]
fn what_is_not_a_solution_is_an_error() {
    let user = User::new();
    for (solution, cause) in [
        ("Rx", "character 2 is not a move"),
        ("lost.txt", "lost.txt: no such file"),
        ("room", "room is not a LURD solution"),
        ("99999999999r", "longer than"),
    ] {
        user.run(&["verify", "corridor", solution])
            .fails_with(cause);
    }
    user.run(&["verify", "-", "-"])
        .fails_with("cannot both be standard input");
}

#[test]
fn a_variant_gets_no_verdict() {
    let user = User::new();
    user.write("hex", "  # # # #\n # @ $ . #\n  # # # #\n");
    for args in [&["verify", "hex", "R"][..], &["solve", "hex"]] {
        user.run(args).fails_with("hexagonal boards");
    }
}
