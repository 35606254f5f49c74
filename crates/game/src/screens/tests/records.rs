//! The two records of a level, and imported solutions.

use std::fs;

use super::*;
use crate::screens::Home;

const FORK: &str = "########/# OPX  #/#  #   #/#      #/##    ##/########";

impl Driver {
    fn win(&mut self, lurd: &str) {
        for letter in lurd.to_lowercase().chars() {
            self.press(["Left", "Up", "Right", "Down"]["lurd".find(letter).unwrap()]);
        }
        self.wait_for("Play again");
    }

    fn win_again(&mut self, lurd: &str) {
        self.click("Play again", 0);
        self.win(lurd);
    }
}

#[test]
fn a_win_says_which_record_it_beats() {
    let mut game = Driver::playing(&[FORK]);
    game.win("lrlrRdrruLLL");
    assert!(!game.screen().contains("best!"));
    game.win_again("lrlrRdrruLLL");
    game.sees("Your best: 12 moves and 4 pushes.");
    game.win_again("lrRdrruLLL");
    game.sees("A new personal best! It was 12 moves and 4 pushes.");
    game.win_again("lrlddrrruuLL");
    game.sees("A new personal best by pushes! It was 10 moves and 4 pushes.");
    game.sees("Your best by moves: 10 moves and 4 pushes.");
    game.win_again("RdrruLLL");
    game.sees("Your best by pushes: 12 moves and 2 pushes.");
    game.sees("A new personal best by moves! It was 10 moves and 4 pushes.");
    game.press("Esc");
    game.sees("1. Player 1: 12 moves and 2 pushes");
    game.sees("By moves, Player 1: 8 moves and 4 pushes");
}

#[test]
fn the_players_and_the_solvers_solutions_are_replayed_by_either_measure() {
    let mut game = Driver::playing(&[FORK]);
    game.win("lrRdrruLLL");
    game.win_again("lrlddrrruuLL");
    game.click("Watch a replay", 0);
    for (item, counters) in [
        ("Your best by pushes", "move 0/12   push 0/2"),
        ("Your best by moves", "move 0/10   push 0/4"),
        ("solver's solution by pushes", "move 0/10   push 0/2"),
        ("solver's solution by moves", "move 0/8   push 0/4"),
    ] {
        game.click(item, 0);
        game.wait_for(counters);
        game.press("Esc");
    }
}

#[test]
fn an_import_is_reported_and_counts_at_once() {
    let folder = TempDir::new().unwrap();
    let games = "Solution\nRR\n\nSolution\nRlrR\n\nSnapshot\nR\n";
    let text = format!("Dock\n######\n#@$ .#\n######\n\n{games}");
    fs::write(folder.path().join("mine.sok"), text).unwrap();
    fs::write(folder.path().join("bare.xsb"), "#####\n#@$.#\n#####\n").unwrap();
    let mut game = snapshots::plain(|_| Box::new(Home::new()));
    game.press("Enter");
    game.click("Import solutions", 0);
    game.app
        .handle(Input::Paste(format!("{}/", folder.path().display())));
    game.click("bare.xsb", 0);
    game.wait_for("solutions:");
    game.press("Esc");
    game.click("mine.sok", 0);
    game.wait_for("1 new record, 1 no better, 1 refused");
    game.press("End");
    game.check("import");
    game.press("Esc Esc");
    game.click("Played before", 0);
    game.sees("1 of 1 solved");
    game.sees("1. Player 1: 2 moves and 2 pushes\n");
}

#[test]
fn a_win_after_watching_a_solution_is_marked_and_replaces_no_unassisted_record() {
    let mut game = Driver::playing(&[FORK]);
    game.win("lrlrRdrruLLL");
    game.click("Watch a replay", 0);
    game.click("Your best", 0);
    game.press("Esc Esc");
    game.win_again("lrRdrruLLL");
    game.sees("A new personal best!");
    assert!(!game.screen().contains("assisted"));

    game.click("Watch a replay", 0);
    game.sees("count as assisted");
    game.click("solver's solution by moves", 0);
    game.wait_for("move 0/8");
    game.press("Esc Esc");
    game.win_again("RdrruLLL");
    game.sees("(assisted)");
    game.sees("Your unassisted record stands.");
    game.press("Esc");
    game.sees("1. Player 1: 10 moves and 4 pushes");
}

#[test]
fn a_hint_marks_the_win_of_a_later_game_too() {
    let mut game = Driver::playing(&[FORK]);
    game.press("? Esc Enter");
    game.win("RdrruLLL");
    game.sees("0:00 (assisted)");
    game.click("Leaderboard", 0);
    game.sees("Player 1 (1 assisted)");
    game.press("Esc Esc");
    game.sees("1. Player 1 (assisted): 8 moves");
}
