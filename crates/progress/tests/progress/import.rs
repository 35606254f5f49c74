//! Solutions from a file.

use std::fs;

use sokoban_formats::to_xsb;

use crate::*;

fn sok(level: &Level, games: &[&str]) -> String {
    let games = games.iter().map(|moves| format!("\nSolution\n{moves}\n"));
    format!("\n{}{}", to_xsb(level.draft()), games.collect::<String>())
}

fn prepare(file: &ProgressFile, text: &str) -> Import {
    let path = file.path().with_file_name("mine.sok");
    fs::write(&path, text).unwrap();
    Import::prepare(&path, "Guest", file.load().unwrap()).unwrap()
}

fn import(file: &ProgressFile, text: &str) -> Vec<String> {
    let import = prepare(file, text);
    import.save(file).unwrap();
    import
        .report()
        .iter()
        .map(|line| line.fate.to_string())
        .collect()
}

#[test]
fn only_the_best_of_a_level_are_records_and_none_counts_as_a_win() {
    let ((_folder, file), fork) = (scratch_file(), puzzle(FORK));
    let games = ["lrRdrruLLL", FEWEST_MOVES, "u", FEWEST_PUSHES, FEWEST_MOVES];
    let fates = import(&file, &sok(&fork.level, &games));
    assert_eq!(
        fates,
        [
            "no better than your best",
            "new best by moves",
            "refused: step 1 (up) walks into a wall",
            "new best by pushes",
            "no better than your best",
        ]
    );
    let progress = file.load().unwrap();
    assert_eq!(bests(&progress, &fork), [FEWEST_PUSHES, FEWEST_MOVES]);
    let standing = &progress.standings()[0];
    assert_eq!((standing.solved, standing.wins), (1, 0));
}

#[test]
fn a_turned_copy_beats_one_record_and_leaves_the_other_with_its_time() {
    for symmetry in Symmetry::all() {
        let ((_folder, file), fork) = (scratch_file(), puzzle(FORK));
        record(&file, &win(FORK, FEWEST_PUSHES));
        let turned = [FEWEST_PUSHES, FEWEST_MOVES].map(|lurd| {
            let lurd: sokoban_engine::Lurd = lurd.parse().unwrap();
            lurd.transformed(symmetry).to_string()
        });
        let text = sok(&fork.level.transformed(symmetry), &[&turned[0], &turned[1]]);
        assert_eq!(
            import(&file, &text),
            ["no better than your best", "new best by moves"]
        );
        let progress = file.load().unwrap();
        assert_eq!(bests(&progress, &fork), [FEWEST_PUSHES, FEWEST_MOVES]);
        let best = progress.best("Guest", fork.key(), Measure::Pushes).unwrap();
        assert_eq!(best.time(), Some(Duration::from_secs(7)));

        import(&file, &text);
        assert_eq!(file.load().unwrap(), progress);
    }
}

#[test]
fn a_later_copy_in_the_file_is_compared_with_an_earlier_one() {
    let ((_folder, file), fork) = (scratch_file(), puzzle(FORK));
    let mirrored = fork.level.transformed(Symmetry::MIRROR);
    let text = sok(&fork.level, &[FEWEST_MOVES]) + &sok(&mirrored, &["rlLdlluRRR"]);
    let fates = import(&file, &text);
    assert_eq!(
        fates,
        ["new best by pushes and moves", "no better than your best"]
    );
}

#[test]
fn what_a_game_saves_during_an_import_stays() {
    let ((_folder, file), fork) = (scratch_file(), puzzle(FORK));
    let import = prepare(&file, &sok(&fork.level, &["lrRdrruLLL", FEWEST_PUSHES]));
    record(&file, &win(FORK, FEWEST_MOVES));
    record(&file, &win(ROOM, "drRRurD"));
    import.save(&file).unwrap();
    let progress = file.load().unwrap();
    assert_eq!(bests(&progress, &fork), [FEWEST_PUSHES, FEWEST_MOVES]);
    assert!(progress.is_solved("Guest", puzzle(ROOM).key()));
}
