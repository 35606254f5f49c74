use std::collections::HashSet;

use sokoban_difficulty::rate;
use sokoban_engine::{Level, Tile};
use sokoban_review::{Change, Limits, Suggestion, Wish, suggest};
use sokoban_solver::Cancel;

use crate::level;

const ROOM: &str = "#######/#P    #/# X#  #/#  XO #/##O   #/#######";

fn all(level: &Level, wish: Wish) -> Vec<Suggestion> {
    suggest(level, &wish, &Limits::default())
}

#[test]
fn each_is_one_step_away_solved_rated_and_another_puzzle() {
    let room = level(ROOM);
    let found = all(&room, Wish::new(usize::MAX));
    let mut puzzles = HashSet::from([room.puzzle_key()]);
    for Suggestion {
        change,
        level,
        solution,
        difficulty,
        ..
    } in &found
    {
        assert!(level.verify(solution).is_ok(), "{change}");
        assert_eq!(*difficulty, rate(level), "{change}");
        assert!(puzzles.insert(level.puzzle_key()), "{change}");
        assert!(level.draft().validate().warnings().is_empty(), "{change}");
        assert!(level.draft().to_xop().is_some(), "{change}");
        for (at, tile) in level.draft().cells() {
            assert_eq!(room.tile(at) != Some(tile), change.touches(at), "{change}");
        }
    }
    let kind = |found: &Suggestion| std::mem::discriminant(&found.change);
    assert_eq!(found.iter().map(kind).collect::<HashSet<_>>().len(), 4);
    assert!(found.is_sorted_by(|a, b| a.difficulty.score >= b.difficulty.score));
    assert!(found[0].difficulty.score > rate(&room).score);
    assert_eq!(all(&room, Wish::new(3)), found[..3]);
}

#[test]
fn locked_cells_stay_and_storage_locations_are_covered_only_on_request() {
    let room = level(ROOM);
    let locked = || room.draft().cells().filter(|(at, _)| at.x < 4);
    let wish = Wish::new(usize::MAX).locking(locked().map(|(at, _)| at));
    let found = all(&room, wish.covering_storages(true));
    for found in &found {
        assert!(locked().all(|(at, tile)| found.level.tile(at) == Some(tile)));
    }
    assert!(
        found
            .iter()
            .any(|found| found.level.draft().to_xop().is_none())
    );
}

#[test]
fn an_unsolvable_level_gets_the_changes_that_mend_it() {
    let found = all(&level("########/#OPX   #/########"), Wish::new(99));
    let moves_player = |found: &Suggestion| {
        matches!(
            found.change,
            Change::Move {
                piece: Tile::Player,
                ..
            }
        )
    };
    assert!(found.iter().any(moves_player));
}

#[test]
fn a_cancelled_search_suggests_nothing() {
    let cancel = Cancel::default();
    cancel.cancel();
    let limits = Limits::default().cancel_on(&cancel);
    assert_eq!(suggest(&level(ROOM), &Wish::new(5), &limits), []);
}
