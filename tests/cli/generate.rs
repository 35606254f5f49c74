//! `sokoban generate`.

use crate::user::User;

#[test]
fn a_map_is_valid_solvable_and_as_hard_as_it_says() {
    let user = User::new();
    let options = [
        "generate",
        "--seed",
        "3",
        "--size",
        "9x7",
        "--boxes",
        "2",
        "--difficulty",
        "easy",
    ];
    let made = user.run(&options);
    made.exits(0).warns("seed 3: 2 boxes").warns("(easy)");
    user.write("new", &made.stdout);
    let report = user.run(&["check", "new", "--json"]).json();
    assert_eq!(
        (&report["valid"], &report["warnings"]),
        (&true.into(), &serde_json::json!([]))
    );

    let line = user.run(&[&options[..], &["--json"]].concat()).json();
    assert_eq!(line["grid"], made.stdout);
    assert_eq!((&line["width"], &line["height"]), (&9.into(), &7.into()));
    user.run(&["verify", "new", line["solution"].as_str().unwrap()])
        .exits(0);
    let solved = user.run(&["solve", "new", "--difficulty", "--json"]).json();
    assert_eq!(solved["difficulty"], line["difficulty"]);
}

#[test]
fn each_of_several_maps_can_be_made_again_from_its_seed() {
    let user = User::new();
    let options = ["generate", "--difficulty", "2-8", "--json"];
    let lines = user
        .run(&[&options[..], &["--count", "3"]].concat())
        .json_lines();
    assert_eq!(lines.len(), 3);
    let seed = lines[2]["seed"].to_string();
    assert_eq!(
        user.run(&[&options[..], &["--seed", &seed]].concat())
            .json(),
        lines[2]
    );
}

#[test]
fn a_blank_line_parts_several_maps() {
    let user = User::new();
    let made = user.run(&[
        "generate",
        "--seed",
        "1",
        "--difficulty",
        "5",
        "--count",
        "3",
    ]);
    let maps: Vec<_> = made.exits(0).stdout.split("\n\n").collect();
    assert_eq!(maps.len(), 3);
    for map in maps {
        user.run_with_input(&["solve", "-"], map).exits(0);
    }
}

#[test]
fn xsb_may_cover_storage_locations() {
    let user = User::new();
    let options = "generate --seed 0 --size 7x7 --difficulty easy --count 10 --to xsb";
    let options: Vec<_> = options.split(' ').collect();
    let made = user.run(&options);
    user.write("new", &made.exits(0).prints("*").stdout);
    let lines = user.run(&[&options[..], &["--json"]].concat()).json_lines();
    assert_eq!(lines.len(), 10);
    for (line, level) in lines.iter().zip(1..) {
        let board = line["board"].as_str().unwrap();
        let covered = line["covered_storages"].as_array().unwrap();
        assert_eq!(board.matches(['*', '+']).count(), covered.len());
        let solution = line["solution"].as_str().unwrap();
        user.run(&["verify", "new", solution, "--level", &level.to_string()])
            .exits(0);
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let user = User::new();
    for (options, cause) in [
        ("--size 10", "such as 12x9"),
        ("--size 3x3", "from 5 to 40"),
        ("--size 6x6 --boxes 30", "from 1 to 4"),
        ("--boxes 0", "1 or more"),
        ("--difficulty fiendish", "hard or expert"),
        ("--difficulty 60-40", "such as 40-50"),
        ("--difficulty nan", "from 0 to 100"),
        (
            "--size 5x5 --difficulty expert --time-limit 0.1",
            "time limit",
        ),
    ] {
        let arguments: Vec<_> = ["generate"].into_iter().chain(options.split(' ')).collect();
        user.run(&arguments).fails_with(cause);
    }
}
