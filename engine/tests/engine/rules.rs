use sokoban_engine::Direction::{Down, Left, Right, Up};
use sokoban_engine::{Blocked, Game, Point, ReplayError, Status};

use crate::level;

fn played(map: &str, moves: &str) -> Game {
    let mut game = Game::new(&level(map));
    game.play(&moves.parse().unwrap()).unwrap();
    game
}

#[test]
fn moves_lead_to_positions() {
    for (map, moves, position, status) in [
        ("P X O", "r", " PX O", Status::Playing),
        ("P X O", "rr", "  PXO", Status::Playing),
        ("P X O", "rrr", "   P*", Status::Won),
        ("PXO  ", "rr", "  +X ", Status::Playing),
        ("PXO ", "rr", "  +X", Status::Lost),
        ("O/X/P", "u", "*/P/ ", Status::Won),
        ("PXOO", "r", " P*O", Status::Won),
        ("P*", "", "P*", Status::Won),
        ("XPO", "", "XPO", Status::Lost),
        ("PXX OO", "", "PXX OO", Status::Lost),
        ("P# XO", "", "P# XO", Status::Lost),
        // Hopeless is not lost while any push is left, even of a stored box.
        ("XP* O", "", "XP* O", Status::Playing),
    ] {
        let game = played(map, moves);
        assert_eq!(game.position(), level(position), "{map} {moves}");
        assert_eq!(game.status(), status, "{map} {moves}");
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    for (map, direction, cause) in [
        ("#PXO", Left, Blocked::Wall),
        ("PXO", Left, Blocked::Wall),
        ("PXO", Up, Blocked::Wall),
        ("XOP/ ", Down, Blocked::Wall),
        ("P//XO", Down, Blocked::Wall),
        ("PX#O", Right, Blocked::BoxAgainstWall),
        ("OPX/    ", Right, Blocked::BoxAgainstWall),
        ("XPO", Left, Blocked::BoxAgainstWall),
        ("PX*O", Right, Blocked::BoxAgainstBox),
    ] {
        let mut game = played(map, "");
        assert_eq!(game.step(direction), Err(cause), "{map}");
        assert_eq!((game.position(), game.moves()), (level(map), 0));
    }
}

#[test]
fn undo_and_reset_take_back_moves_and_counts() {
    let mut game = played("P XO", "rr");
    assert_eq!((game.moves(), game.pushes()), (2, 1));
    game.undo();
    assert_eq!(
        (game.moves(), game.pushes(), game.status()),
        (1, 0, Status::Playing)
    );
    game.reset();
    assert_eq!((game.undo(), game.position()), (None, level("P XO")));
}

#[test]
fn a_path_goes_round_boxes() {
    let game = played("PXO/   /## /#/ ", "");
    assert_eq!(
        game.path_to(Point::new(2, 0)),
        Some(vec![Down, Right, Right, Up])
    );
    assert_eq!(game.path_to(game.player()), Some(vec![]));
    for (x, y) in [(1, 0), (0, 2), (0, 4), (usize::MAX, usize::MAX)] {
        assert_eq!(game.path_to(Point::new(x, y)), None);
    }
}

#[test]
fn dead_squares_are_those_that_no_push_leaves_for_a_storage() {
    let dead = [(0, 0), (0, 1), (1, 1), (2, 1)].map(|(x, y)| Point::new(x, y));
    assert_eq!(level("PXO/   ").dead_squares(), dead);
}

#[test]
fn a_replay_corrects_the_case_or_names_the_failing_step() {
    let verify = |moves: &str| level("P XO ").verify(&moves.parse().unwrap());
    assert_eq!(verify("Rr").unwrap().to_string(), "rR");
    assert_eq!(
        verify("ru").unwrap_err().to_string(),
        "step 2 (up) walks into a wall"
    );
    for (moves, steps) in [("", 0), ("r", 1), ("rrr", 3)] {
        assert_eq!(
            verify(moves),
            Err(ReplayError::Unfinished {
                steps,
                loose_boxes: 1
            })
        );
    }
}
