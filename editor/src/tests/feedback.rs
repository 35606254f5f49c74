use ratatui::style::Modifier;
use sokoban_engine::Point;
use sokoban_solver::{Limit, Outcome};

use super::*;
use crate::analysis::Analysis;

pub(super) fn has_style(author: &mut Author, (x, y): (u16, u16), modifier: Modifier) -> bool {
    let canvas = author.editor.layout().canvas;
    author.frame(80, 24)[(canvas.x + x, canvas.y + y)]
        .modifier
        .contains(modifier)
}

#[test]
fn a_solvable_map_shows_its_figures() {
    let mut author = Author::of(CORRIDOR);
    author.sees("searching").settle().sees(" solvable");
    author
        .sees("2 pushes, 2 moves")
        .sees("(trivial)")
        .sees("1 box, 1 storage location");
}

#[test]
fn an_older_verdict_is_never_shown() {
    let mut author = Author::of(CORRIDOR);
    let old = author.job();
    author.deliver(&old).sees("solvable");
    author.keys("↓→→→#").does_not_see("solvable");
    author.deliver(&old).does_not_see("solvable");
    author.settle().sees("unsolvable");
}

#[test]
fn faults_are_listed_marked_without_colour_and_visited() {
    let mut author = Author::of("#####/#X P#/#  O#/#####");
    author
        .settle()
        .sees("unsolvable")
        .sees("warning: line 2, column 2");
    assert!(has_style(&mut author, (1, 1), Modifier::REVERSED));
    assert!(!has_style(&mut author, (3, 1), Modifier::REVERSED));

    let mut author = Author::of("#P\tXOP#");
    author
        .settle()
        .sees("not playable yet")
        .sees("error: line 1, column 3")
        .sees("#P?XOP#");
    assert!(has_style(&mut author, (5, 0), Modifier::REVERSED));
    assert_eq!(author.keys("e e ").board(), "#P XO #");
}

#[test]
fn an_unknown_verdict_offers_a_longer_search() {
    let mut author = Author::of(CORRIDOR);
    let first = author.job();
    let unknown = Analysis::Verdict(Outcome::Unknown(Limit::Time));
    author
        .editor
        .update(Event::Message(Message::Analysis(first.job_id, unknown)));
    author.sees("unknown").sees("G  search longer (30 s)");
    assert_eq!(author.keys("g").job().time_limit.as_secs(), 30);
}

#[test]
fn dead_squares_are_shaded_even_before_there_is_a_box() {
    let mut author = Author::of("#######/#  PO #/#######");
    author.settle().does_not_see("░").keys("d").sees("#░ PO░#");
}

#[test]
fn the_solution_plays_on_the_board() {
    let mut author = Author::of(CORRIDOR);
    author.settle().keys("s").editor.update(Event::Tick);
    author
        .sees("# PXO#")
        .keys("→")
        .sees("#  P*#")
        .sees("move 2 of 2");
    assert_eq!(author.keys("⎋").sees("#PX O#").board(), CORRIDOR);
}

#[test]
fn test_play_returns_to_the_drawing_unchanged() {
    let mut author = Author::of(CORRIDOR);
    author.keys("^t→").sees("# PXO#").keys(" #⎋").sees("#PX O#");
    assert!(!author.editor.is_modified());
    Author::of("XO")
        .keys("^t")
        .sees("Cannot play yet. There is no player");
}

#[test]
fn a_win_goes_up_with_the_map_for_as_long_as_it_wins() {
    let uploaded = |edits: &str| {
        let mut author = Author::of("#######/# PX O#/#######");
        author.keys("^t←→→→\n").sees("You won: 2 pushes, 4 moves");
        author.keys(edits).keys("^uDock\nShort\na b, c,\n").upload()
    };
    let map = uploaded("");
    assert_eq!(map.solution.as_deref(), Some("lrRR"));
    assert_eq!(map.title.as_deref(), Some("Dock"));
    assert_eq!(map.description.as_deref(), Some("Short"));
    assert_eq!(map.tags, ["a b", "c"]);
    assert_eq!(uploaded("]").solution.as_deref(), Some("udDD"));
    assert_eq!(uploaded("↓→P").solution.as_deref(), Some("rRR"));
    assert_eq!(uploaded("↓→#").solution.as_deref(), None);
}

#[test]
fn a_win_proves_a_map_that_the_solver_gives_up_on() {
    let mut author = Author::of(CORRIDOR);
    let job = author.keys("^t→→\n").job();
    let cancel = Cancel::default();
    cancel.cancel();
    let mut tell = |analysis| {
        let message = Message::Analysis(job.job_id, analysis);
        author.editor.update(Event::Message(message));
    };
    job.search(&cancel, &mut tell);
    tell(Analysis::Verdict(Outcome::Unknown(Limit::Time)));
    author
        .sees(" solvable")
        .sees("yours: 2 pushes")
        .does_not_see("unknown");
}

#[test]
fn an_upload_is_the_drawing_cell_for_cell() {
    let map = Author::of("").keys(" +XO*^u\n\n\n").upload();
    let covered = [1, 4].map(|x| Point::new(x, 0).into());
    assert_eq!(map.grid, " PXOX\n");
    assert_eq!(map.covered_storages, covered);
    assert_eq!(map.designer, None);
}

#[test]
fn the_designer_is_shown_and_uploaded() {
    let mut author = Author::of(CORRIDOR);
    let map = author.keys("^u↑a colleague\n\n\n\n").upload();
    assert_eq!(map.designer.as_deref(), Some("a colleague"));
    author.sees("new map by a colleague");
}

#[test]
fn test_play_follows_the_player_over_the_largest_map() {
    let floor = format!("{}/", " ".repeat(255));
    let map = format!("P{}{}{}XO", &floor[1..], floor.repeat(253), " ".repeat(253));
    let mut author = Author::of(&map);
    author.keys("^t").sees("stored 0/1").sees("P");
    author.does_not_see("enlarge").does_not_see("XO");
    author.keys(&"↓".repeat(254)).keys(&"→".repeat(252));
    author.sees("PXO").keys("→\n").sees("You won: 1 push");
}

#[test]
fn test_play_ignores_moves_that_cannot_be_seen() {
    let mut author = Author::of(CORRIDOR);
    author.keys("^t").frame(20, 6);
    author.keys("→").sees("#PX O#");
}

#[test]
fn no_time_passes_while_the_terminal_is_too_small() {
    for (keys, before, after) in [("^t", "0:00", "0:01"), ("s", "move 0 of", "move 2 of")] {
        let mut author = Author::of(CORRIDOR);
        author.settle().keys(keys).frame(20, 6);
        for text in [before, after] {
            (0..10).for_each(|_| author.editor.update(Event::Tick));
            author.sees(text);
        }
    }
}

#[test]
fn a_win_is_the_only_proof_until_the_solver_has_its_own() {
    let mut author = Author::of(CORRIDOR);
    assert!(author.proofs().is_empty());
    author.keys("^t→→\n");
    assert_eq!(author.proofs(), ["new map: RR"]);
    assert!(author.settle().proofs().is_empty());
}
