//! Each limit, just under and just over.

use sokoban_formats::{Limits, MAX_COLLECTION_BYTES, ReadError, read, read_within};

use crate::{boards, file, parse};

#[track_caller]
fn refusal(text: &str, limits: Limits) -> String {
    read_within(text.as_bytes(), limits)
        .unwrap_err()
        .to_string()
}

#[test]
fn reading_stops_at_the_level_that_is_one_too_many() {
    let limits = Limits::default().levels(2);
    let slc = |count| "<SokobanLevels>".to_owned() + &"<Level></Level>\n".repeat(count);
    let xsb = |count| "#@$.#\n\n".repeat(count);
    for (fits, too_many, line) in [(xsb(2), xsb(9), 5), (slc(2), slc(9), 3)] {
        assert_eq!(
            read_within(fits.as_bytes(), limits).unwrap().entries.len(),
            2
        );
        let expected = format!("line {line}: the file has more than 2 levels: split it");
        assert_eq!(refusal(&too_many, limits), expected);
    }
}

#[test]
fn lines_of_text_are_counted_over_the_whole_file() {
    let text = file("a//~/b///~/Solution/R/");
    read_within(text.as_bytes(), Limits::default().lines_of_text(4)).unwrap();
    let refusal = refusal(&text, Limits::default().lines_of_text(3));
    assert!(
        refusal.starts_with("line 13: the file has more than 3 lines"),
        "{refusal}"
    );
}

#[test]
fn run_lengths_unfold_to_at_most_64_mib() {
    // With its row ends, each board unfolds to 2¹⁶ symbols.
    let boards = "#@$.#|254(255#|)505#\n\n".repeat(1024);
    assert_eq!(read(boards.as_bytes()).unwrap().entries.len(), 1024);
    assert!(refusal(&(boards + "#@$.#"), Limits::default()).contains("cells"));
}

#[test]
#[ignore = "slow"]
fn the_default_limits_are_exact() {
    let levels = |count| "#@$.#\n\n".repeat(count);
    let lines = |count| "#@$.#\n".to_owned() + &"x\n".repeat(count);
    let bytes = |count: usize| "#@$.#\n".to_owned() + &" ".repeat(count - 6);
    let cases: [(&dyn Fn(usize) -> String, _); 3] = [
        (&levels, 1_000_000),
        (&lines, 4_000_000),
        (&bytes, MAX_COLLECTION_BYTES),
    ];
    for (file, limit) in cases {
        read(file(limit).as_bytes()).unwrap();
        let error = read(file(limit + 1).as_bytes()).unwrap_err();
        assert!(matches!(
            error,
            ReadError::TooMany { .. } | ReadError::TooLarge
        ));
    }
}

#[test]
fn a_name_is_cut_at_500_characters() {
    for (given, kept) in [(500, 500), (501, 500)] {
        let collection = parse(&format!("~/Title: {}", "é".repeat(given)));
        assert_eq!(collection.entries[0].title(), Some(&*"é".repeat(kept)));
    }
}

#[test]
fn a_saved_game_may_unfold_to_100_times_its_size() {
    for (moves, replayed) in [("R499l", 500), ("R500l", 0)] {
        let entry = &parse(&format!("~/Solution: {moves}")).entries[0];
        assert_eq!(entry.saved_moves(), replayed);
        assert_eq!(entry.best_solution().is_some(), replayed > 0);
    }
}

#[test]
fn groups_nest_32_deep() {
    let nested = |depth| format!("#@$.#|{}#{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(boards(&parse(&nested(32))), ["#@$.#/#"]);
    assert_eq!(boards(&parse(&nested(33))), ["too_large at 1"]);
}
