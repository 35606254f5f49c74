use sokoban_engine::{Game, Lurd, Symmetry};

use crate::level;

const ORIGINAL: &str = "#######/#P   ##/# X*  #/#    O#/#######";
const SOLUTION: &str = "rDldRRR";

fn fit(moves: &str, original: &str, copy: &str) -> Option<String> {
    let fitted = level(copy).fit(&moves.parse().unwrap(), &level(original));
    fitted.map(|moves| moves.to_string())
}

#[test]
fn a_solution_fits_every_turn_of_a_padded_copy() {
    let solution: Lurd = SOLUTION.parse().unwrap();
    let padded = level("//  #######/  #P   ##/  # X*  #  ##/  #    O#/  #######");
    for symmetry in Symmetry::all() {
        let copy = padded.transformed(symmetry);
        let fitted = copy.fit(&solution, &level(ORIGINAL));
        assert_eq!(fitted, Some(solution.transformed(symmetry)));
    }
}

#[test]
fn a_player_who_starts_elsewhere_takes_the_shortest_walk_to_the_first_push() {
    let copy = "#######/#   P##/# X*  #/#    O#/#######";
    assert_eq!(fit("rdldrrr", ORIGINAL, copy).unwrap(), "llDldRRR");
}

#[test]
fn moves_are_kept_as_they_are_on_the_same_board() {
    let symmetric = "OX  P XO";
    assert_eq!(fit("rlllL", symmetric, symmetric).unwrap(), "rlllL");
}

#[test]
fn an_unfinished_game_is_turned_as_the_walls_are() {
    // Boxes and storage locations are symmetric, so the unturned push would be legal too.
    let (original, copy) = (level("OXPXO/ ####"), level("OXPXO/#### "));
    let mut game = Game::new(&copy);
    game.play(&copy.fit(&"l".parse().unwrap(), &original).unwrap())
        .unwrap();
    assert_eq!(game.position(), level("OX P*/#### "));
}

#[test]
fn another_puzzle_takes_only_moves_that_win_it() {
    assert_eq!(fit("RR", "PX O", "* /PX O").unwrap(), "RR");
    assert_eq!(fit("RR", "PX O", "PX  O"), None);
    assert_eq!(fit("R", "PX O", "PX  O"), None);
    assert_eq!(fit("RRR", "PX O", "PX  O"), None);
}
