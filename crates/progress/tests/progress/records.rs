//! Which solutions are kept.

use crate::*;

fn after(changes: &[Change]) -> Progress {
    let mut progress = Progress::default();
    for change in changes {
        progress.apply("Guest", change);
    }
    progress
}

#[test]
fn a_solution_fits_every_copy_of_its_puzzle() {
    let best = effort(&puzzle(ROOM), "drRRurD");
    let padded_and_moved = "/  #######/  #     #/  #  X  #/  # P  O#/  #######";
    for (map, moves) in [(ROOM, 7), (padded_and_moved, 6)] {
        for symmetry in Symmetry::all() {
            let copy = puzzle(map).level.transformed(symmetry);
            assert_eq!(copy.puzzle_key(), puzzle(ROOM).key());
            let game = best.played_on(&copy).unwrap();
            assert_eq!((game.is_won(), game.moves()), (true, moves));
        }
    }
    assert!(best.played_on(&puzzle("PXO").level).is_none());
}

#[test]
fn the_best_win_stays_and_players_are_ranked_by_points() {
    let (mut progress, room) = (Progress::default(), puzzle(ROOM));
    let long = "rrrdLulldRRRurD";
    progress.apply(
        "Host",
        &Change::Leave(room.clone(), Some(effort(&room, "d"))),
    );
    progress.apply("Host", &win(ROOM, "drRRurD"));
    progress.apply("Host", &win(ROOM, long));
    progress.apply("Guest", &win(ROOM, long));
    progress.apply("Guest", &Change::Duel { won: true });
    assert_eq!(progress.unfinished("Host", room.key()), None);
    let lines = progress.standings().into_iter();
    let lines: Vec<_> = lines
        .map(|l| (l.name, l.points, l.solved, l.wins, l.duels_won))
        .collect();
    assert_eq!(lines, [("Host", 100, 1, 2, 0), ("Guest", 60, 1, 1, 1)]);

    progress.apply("Guest", &Change::Rename("Host".into()));
    progress.apply("Host", &Change::Rename("Owner".into()));
    let ranking = progress.ranking(room.key(), Measure::Pushes);
    let names: Vec<_> = ranking.iter().map(|line| line.0).collect();
    assert_eq!(names, ["Owner", "Guest"]);
}

#[test]
fn both_records_stay_in_whatever_order_they_are_won() {
    let mut wins = [FEWEST_MOVES, FEWEST_PUSHES, "lrRdrruLLL", "lrlddrrruuLL"];
    for _ in 0..2 {
        for _ in 0..wins.len() {
            let progress = after(&wins.map(|lurd| win(FORK, lurd)));
            assert_eq!(
                bests(&progress, &puzzle(FORK)),
                [FEWEST_PUSHES, FEWEST_MOVES]
            );
            wins.rotate_left(1);
        }
        wins.reverse();
    }
}

#[test]
fn a_win_from_another_start_does_not_erase_a_better_one_from_this_start() {
    // From beside the box this takes 6 moves, but 10 from the fork's own start.
    let nearer = FORK.replace("PX  ", " X  ").replace("#      #", "#  P   #");
    let progress = after(&[win(FORK, FEWEST_MOVES), win(&nearer, "rruuLL")]);
    assert_eq!(
        bests(&progress, &puzzle(FORK)),
        [FEWEST_PUSHES, FEWEST_MOVES]
    );
    assert_eq!(bests(&progress, &puzzle(&nearer)), ["rruuLL", "rruuLL"]);
}

#[test]
fn each_board_that_a_player_has_solved_gets_the_solutions_its_own_way_round() {
    let turned = |symmetry| copy(puzzle(FORK).level.transformed(symmetry));
    let (mirrored, flipped) = (turned(Symmetry::MIRROR), turned(Symmetry::FLIP));
    let mut progress = after(&[
        win(FORK, FEWEST_PUSHES),
        Change::Win(mirrored.clone(), effort(&mirrored, "LdlluRRR")),
        Change::Open(flipped.clone()),
    ]);
    progress.apply(
        "Host",
        &Change::Win(flipped.clone(), effort(&flipped, "RurrdLLL")),
    );
    let solved = progress.solved("Guest").into_iter().map(|puzzle| {
        let bests = puzzle.solutions.unwrap();
        let both = [Measure::Pushes, Measure::Moves].map(|by| bests.by(by).to_string());
        (puzzle.level, both.join(" "))
    });
    assert_eq!(
        solved.collect::<Vec<_>>(),
        [
            (puzzle(FORK).level, "lddrrruuLL RdrruLLL".to_owned()),
            (mirrored.level, "rddllluuRR LdlluRRR".to_owned())
        ]
    );
}

#[test]
fn levels_are_listed_in_the_order_of_their_numbers() {
    let wins = [("Dock 10", "PXO"), ("dock 9", "PXO "), ("Bay", "PXO  ")].map(|(title, rows)| {
        let mut puzzle = puzzle(rows);
        puzzle.title = title.to_owned();
        Change::Win(puzzle.clone(), effort(&puzzle, "R"))
    });
    let solved = after(&wins).solved("Guest");
    let titles: Vec<_> = solved.iter().map(|puzzle| &puzzle.title).collect();
    assert_eq!(titles, ["Bay", "dock 9", "Dock 10"]);
}

#[test]
fn an_unassisted_win_is_the_record_in_either_order_and_a_shorter_assisted_one_is_kept() {
    let fork = puzzle(FORK);
    let assisted = Change::Win(fork.clone(), effort(&fork, FEWEST_PUSHES).after_help(true));
    let unassisted = win(FORK, FEWEST_MOVES);
    for changes in [[&assisted, &unassisted], [&unassisted, &assisted]] {
        let mut progress = Progress::default();
        changes
            .iter()
            .for_each(|change| progress.apply("Guest", change));
        assert_eq!(bests(&progress, &fork), [FEWEST_MOVES, FEWEST_MOVES]);
        assert_eq!(progress.standings()[0].assisted, 0);
        let kept = progress.wins("Guest", &fork, true).unwrap();
        assert_eq!(kept.by(Measure::Pushes).to_string(), FEWEST_PUSHES);
    }
}
