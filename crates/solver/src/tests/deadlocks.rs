//! No deadlock test may reject a position that can be won.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use sokoban_engine::{Game, Level};

use super::moves::every_step;
use super::{WORDS, for_random_levels, with_courses};
use crate::board::Way;
use crate::deadlock::{Deadlocks, boxes_to_move};
use crate::matching::Matching;
use crate::position::{Move, Position};
use crate::problem::Problem;
use crate::roots::Roots;
use crate::{Options, solve};

const MAX_GRAPH: usize = 3000;

struct State {
    position: Position<WORDS>,
    moves: Vec<(Move, usize)>,
    steps_to_win: Option<usize>,
}

/// Every position that the roots lead to, labelled, unless there are too many.
fn state_graph(problem: &Problem<WORDS>) -> Option<Vec<State>> {
    let mut positions = Roots::of(problem).positions;
    let key = |position: &Position<WORDS>| (position.boxes, position.player());
    let mut numbers: HashMap<_, _> = positions.iter().map(key).zip(0..).collect();
    let (mut states, mut parents) = (Vec::new(), vec![Vec::new(); MAX_GRAPH]);
    while let Some(&position) = positions.get(states.len()) {
        let mut moves = Vec::new();
        for step in every_step(problem, &position) {
            let child = problem.after(&position.boxes, step);
            let number = *numbers.entry(key(&child)).or_insert_with(|| {
                positions.push(child);
                positions.len() - 1
            });
            parents.get_mut(number)?.push(states.len());
            moves.push((step, number));
        }
        states.push(State {
            position,
            moves,
            steps_to_win: None,
        });
    }
    let wins = (0..states.len()).filter(|&number| problem.is_finished(&positions[number]));
    let mut pending: VecDeque<_> = wins.map(|number| (number, 0)).collect();
    while let Some((number, steps)) = pending.pop_front() {
        if states[number].steps_to_win.is_none() {
            states[number].steps_to_win = Some(steps);
            pending.extend(parents[number].iter().map(|&parent| (parent, steps + 1)));
        }
    }
    Some(states)
}

fn rejects<const N: usize>(deadlocks: &mut Deadlocks<N>, position: &Position<N>) -> bool {
    deadlocks.is_dead_since(&position.boxes, position.player(), 0)
        || deadlocks.is_frozen(position)
        || position.boxes.iter().take(4).any(|square| {
            // All but one box, and every other box.
            let groups = [
                position.boxes.without(square),
                position.boxes.iter().skip(square % 2).step_by(2).collect(),
            ];
            let mut refuted = |group| deadlocks.refute_among(position, group, 50).is_some();
            groups.into_iter().any(&mut refuted)
        })
        || deadlocks.refute(position, 200).is_some()
}

#[test]
fn whole_state_graphs_lose_no_winnable_position() {
    let (mut winnable, mut dead, mut caught) = (0, 0, 0);
    for_random_levels(1200, |level, problems| {
        for problem in problems {
            let states = state_graph(problem).unwrap_or_default();
            let mut deadlocks = Deadlocks::new(problem);
            let mut matching = Matching::new(problem.distances.clone());
            // The dead ones go first, so that the others meet every pattern that can be learnt.
            for state in states.iter().filter(|state| state.steps_to_win.is_none()) {
                dead += 1;
                caught += usize::from(rejects(&mut deadlocks, &state.position));
            }
            for State {
                position,
                moves,
                steps_to_win,
            } in &states
            {
                let Some(steps) = *steps_to_win else { continue };
                winnable += 1;
                let context = || format!("{:?} {:?}", problem.way, level.draft());
                assert!(!rejects(&mut deadlocks, position), "{}", context());
                let bound = matching.solve(&position.boxes, problem.budget);
                assert!(
                    bound.is_some_and(|bound| bound as usize <= steps),
                    "{}",
                    context()
                );
                let mut kept = Vec::new();
                let among = boxes_to_move(problem, position, &problem.unfilled(&position.boxes));
                problem.steps(position, &among, &mut kept);
                kept.retain(|&step| !deadlocks.is_known_dead(&position.boxes, step));
                let is_shortest = |&(step, child): &(Move, usize)| {
                    kept.contains(&step) && states[child].steps_to_win == Some(steps - 1)
                };
                assert!(steps == 0 || moves.iter().any(is_shortest), "{}", context());
            }
        }
    });
    assert!(
        winnable > 20_000 && caught > dead / 2,
        "{winnable} winnable, {caught} of {dead} caught"
    );
}

fn levels_in(file: &Path) -> Vec<Level> {
    let collection = sokoban_formats::read(&std::fs::read(file).unwrap()).unwrap();
    let entries = collection.entries.iter();
    entries.map(|entry| entry.level().unwrap()).collect()
}

#[test]
#[ignore = "needs the public level sets, in the folder named by SOKOBAN_CORPUS"]
fn corpus_solutions_pass_through_no_rejected_position() {
    let folder = Path::new(&std::env::var_os("SOKOBAN_CORPUS").unwrap()).join("levels");
    let mut solved = 0;
    for level in ["xsokoban.xsb", "sasquatch01.xsb"]
        .iter()
        .flat_map(|name| levels_in(&folder.join(name)))
    {
        let outcome = solve(&level, &Options::default().work_limit(100_000));
        assert_ne!(outcome.status(), "unsolvable", "{:?}", level.draft());
        let Some(solution) = outcome.solution() else {
            continue;
        };
        solved += 1;
        with_courses::<10>(&level, |problems| {
            let layout = problems[0].board.layout;
            let mut tests = problems.map(|problem| (problem, Deadlocks::new(problem)));
            let mut game = Game::new(&level);
            for step in solution.lurd().steps() {
                if !game.step(step.direction).unwrap().push {
                    continue;
                }
                let boxes = layout
                    .squares()
                    .filter(|&square| game.has_box(layout.point(square)))
                    .collect();
                let player = layout
                    .squares()
                    .find(|&square| layout.point(square) == game.player());
                let position = problems[Way::Push as usize].position(boxes, player.unwrap());
                for (problem, deadlocks) in &mut tests {
                    // Wrong turns teach patterns, which the right way must then not match.
                    for turn in every_step(problem, &position).into_iter().take(4) {
                        rejects(deadlocks, &problem.after(&boxes, turn));
                    }
                    assert!(
                        !rejects(deadlocks, &position),
                        "{:?} {:?}",
                        problem.way,
                        level.draft()
                    );
                }
            }
        });
    }
    assert!(solved >= 100, "{solved}");
}
