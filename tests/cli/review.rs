//! `sokoban review`, and joining files with `sokoban convert`.

use serde_json::json;

use crate::user::User;

const YARD: &str =
    "Shed\n########\n#@$ . *#\n########\n\nNook\n#####\n#@.$#\n#####\n\nEmpty\n####\n#@.#\n####\n";

#[test]
fn each_level_gets_a_line() {
    let user = User::new();
    user.write("yard.xsb", YARD);
    let lines = user
        .run(&["review", "yard.xsb", "--json"])
        .exits(1)
        .json_lines();
    let first = json!({
        "level": 1, "title": "Shed", "status": "solvable", "reason": null, "pushes": 2,
        "spare_floor": [{"x": 5, "y": 1}], "idle_boxes": [{"x": 6, "y": 1}],
        "complete": true, "short_cut": null,
    });
    assert_eq!(lines[0], first);
    let summary = |n: usize| json!([lines[n]["status"], lines[n]["pushes"], lines[n]["complete"]]);
    assert_eq!(summary(1), json!(["unsolvable", null, true]));
    assert_eq!(summary(2), json!(["unknown", null, false]));

    user.run(&["review", "yard.xsb", "--level", "1"])
        .exits(0)
        .prints("#@$ .~!#")
        .prints("1 spare floor cell (~) and 1 idle box (!)");
}

#[test]
fn a_limit_leaves_the_review_incomplete() {
    let run = User::new().run(&["review", "room", "--time-limit", "0", "--json"]);
    assert_eq!(run.exits(2).json()["complete"], false);
}

#[test]
fn a_saved_solution_is_compared_with_the_shortest() {
    let user = User::new();
    user.write(
        "long.sok",
        "#######\n#@$.  #\n#     #\n#######\nSolution\nRRdrruL\n",
    );
    user.write(
        "detour.sok",
        "########\n#      #\n#@$  . #\n#      #\n#      #\n########\nSolution\nRurDldRRdrU\n",
    );
    // A saved game ends at its first win.
    assert_eq!(
        user.run(&["review", "long.sok", "--json"]).json()["short_cut"],
        json!(null)
    );
    let line = user.run(&["review", "detour.sok", "--json"]).json();
    assert_eq!(
        line["short_cut"],
        json!({"saved_pushes": 2, "shared_pushes": 1})
    );
}

#[test]
fn suggestions_are_solvable_and_as_hard_as_they_say() {
    let user = User::new();
    let line = user
        .run(&["review", "room", "--suggest", "3", "--json"])
        .json();
    let suggestions = line["suggestions"].as_array().unwrap();
    assert_eq!(suggestions.len(), 3);
    for suggestion in suggestions {
        user.write("new", suggestion["board"].as_str().unwrap());
        let solved = user.run(&["solve", "new", "--difficulty", "--json"]);
        assert_eq!(
            solved.exits(0).json()["difficulty"]["score"],
            suggestion["difficulty"]["score"]
        );
    }
}

#[test]
fn several_files_become_one_collection() {
    let user = User::new();
    user.write(
        "yard.sok",
        format!("Collection: Yard\nAuthor: a colleague\n\n{YARD}"),
    );
    let run = user.run(&[
        "convert", "corridor", "yard.sok", "room", "--to", "sok", "-o", "set",
    ]);
    run.exits(0)
        .warns("yard.sok: level 3 skipped")
        .warns("the title of yard.sok")
        .warns("wrote 4 of 5 levels");
    let lines = user.run(&["levels", "set", "--json"]).json_lines();
    let names: Vec<_> = lines
        .iter()
        .map(|line| json!([line["title"], line["author"]]))
        .collect();
    let expected = json!([
        ["corridor", null],
        ["Shed", "a colleague"],
        ["Nook", "a colleague"],
        ["room", null]
    ]);
    assert_eq!(json!(names), expected);
}

#[test]
fn joining_never_loses_what_an_input_holds() {
    let user = User::new();
    user.write("yard.xsb", YARD);
    user.run(&[
        "convert", "room", "yard.xsb", "--to", "xsb", "-o", "yard.xsb",
    ])
    .fails_with("give --out another name");
    user.run(&["convert", "room", "corridor", "--to", "xsb", "--level", "1"])
        .fails_with("--level needs a single file");

    user.write("set.sok", "Collection: Yard\n\nShed\n#####\n#@$.#\n#####\n");
    user.run(&["convert", "set.sok", "room", "--to", "sok", "-o", "set.sok"])
        .exits(0);
    user.run(&["levels", "set.sok"]).prints("Yard: 2 levels");
}
