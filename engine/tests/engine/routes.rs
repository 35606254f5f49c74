use std::collections::{BTreeMap, HashSet};

use proptest::prelude::*;
use sokoban_engine::{BoxRoutes, Direction, Draft, Game, Point, RouteCost, RouteSearch, Walks};

use crate::level;

#[test]
fn walks_go_round_boxes_and_forget_the_search_before() {
    let game = Game::new(&level("PX O/   #/## *"));
    let mut walks = game.walks();
    assert_eq!(walks.length_to(Point::new(3, 0)), Some(5));
    for (x, y) in [(1, 0), (3, 1), (4, 0), (usize::MAX, usize::MAX)] {
        assert_eq!(walks.path_to(Point::new(x, y)), None);
    }
    let small = Game::new(&level("P /XO"));
    assert_eq!(
        walks.search(small.free_cells(), small.player(), |at| at.y == 1),
        Some(Point::new(1, 1))
    );
    assert_eq!(
        walks.cells(),
        Walks::new(small.free_cells(), small.player()).cells()
    );
    assert_eq!(walks.length_to(Point::new(0, 1)), None);
}

#[test]
fn a_route_avoids_turns_and_keeps_to_its_work() {
    let game = Game::new(&level("P     / X    /      /   O  /      "));
    let (mut free, goal) = (game.free_cells().clone(), Point::new(3, 3));
    let mut route = |mut work| {
        let mut routes = BoxRoutes::default();
        let search = RouteSearch {
            free: &mut free,
            allowed: None,
            start: Point::new(1, 1),
            player: game.player(),
            cost: RouteCost::Turns(2),
            work_left: &mut work,
        };
        routes.search(search, |at| at == goal)?;
        routes.pushes_to(goal)
    };
    let pushes = route(usize::MAX).unwrap();
    assert_eq!(
        (pushes.len(), pushes.chunk_by(|a, b| a.1 == b.1).count()),
        (4, 2)
    );
    assert_eq!(route(50), None);
    assert_eq!(&free, game.free_cells());
}

/// The fewest pushes, then moves, that bring the box on `start` to each other cell.
fn by_plain_search(game: &Game, start: Point) -> BTreeMap<Point, (usize, usize)> {
    let (mut best, mut seen) = (BTreeMap::new(), HashSet::new());
    let mut pending = vec![(game.clone(), start)];
    while let Some((game, at)) = pending.pop() {
        if !seen.insert((game.player(), at)) {
            continue;
        }
        best.entry(at).or_insert((game.pushes(), game.moves()));
        for direction in Direction::ALL {
            let mut next = game.clone();
            match next.step(direction) {
                Ok(step) if !step.push => pending.push((next, at)),
                Ok(_) if next.player() == at => pending.push((next, at.step(direction).unwrap())),
                _ => {}
            }
        }
        pending.sort_by_key(|(game, _)| std::cmp::Reverse((game.pushes(), game.moves())));
    }
    best.remove(&start);
    best
}

proptest! {
    #[test]
    fn box_routes_agree_with_a_plain_search(
        cells in Just("PXO*####                      ".chars().collect::<Vec<_>>()).prop_shuffle()
    ) {
        let rows: Vec<String> = cells.chunks(6).map(String::from_iter).collect();
        let game = Game::new(&Draft::from_text(&rows.join("\n")).to_level().unwrap());
        let start = game.boxes()[0];
        let routes = game.box_routes(start);
        let counted = routes.destinations().map(|to| {
            let pushes = routes.pushes_to(to).unwrap();
            (to, (pushes.len(), game.moves_for(&pushes).unwrap().len()))
        });
        prop_assert_eq!(counted.collect::<BTreeMap<_, _>>(), by_plain_search(&game, start));
    }
}
