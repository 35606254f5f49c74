//! What becomes of each game saved under a board.

fn outcomes(file: &str) -> Vec<String> {
    let collection = sokoban_formats::read(file.as_bytes()).unwrap();
    let entry = &collection.entries[0];
    let outcome = |(title, win): (Option<&str>, Result<_, _>)| match win {
        Ok(moves) => format!("{}: {moves}", title.unwrap()),
        Err(cause) => format!("{}: {cause}", title.unwrap()),
    };
    let outcomes: Vec<_> = entry.saved_games().map(outcome).collect();
    assert_eq!(outcomes.len(), entry.saved_game_count());
    outcomes
}

#[test]
fn each_gives_its_win_or_the_reason_that_it_has_none() {
    for (moves, outcome) in [
        ("2rl", "RR"),
        ("R*R", "RR"),
        ("R", "1 box is not on a storage location"),
        ("Ru", "step 2 (up)"),
        ("[rr]LL", "pulls, jumps"),
        ("2(R", "has no partner"),
        ("9999999r", "too many moves"),
    ] {
        let file = format!("######\n#@$ .#\n######\n\nSnapshot\n{moves}\n\nSolution\nRR\n");
        let [first, second] = outcomes(&file).try_into().unwrap();
        assert!(first.starts_with("Snapshot: "), "{first}");
        assert!(first.contains(outcome), "{first}");
        assert_eq!(second, "Solution: RR");
    }
}

#[test]
fn the_level_may_be_the_reason() {
    for (row, cause) in [
        ("#@$  #", "is not valid: line"),
        ("#@ * #", "starts solved"),
    ] {
        let file = format!("######\n{row}\n######\n\nSolution\nr\n");
        assert!(outcomes(&file)[0].contains(cause));
    }
}
