//! Strips a level of what cannot matter to a player, so that it cannot matter to the score.

use sokoban_engine::{CellSet, Direction, Draft, Game, Level, Point, Tile, Walks};

/// The canonical form of the level, after walling up its frozen boxes and dead rooms and taking
/// away the storage locations that no box can get to. `None` if no box can ever move.
pub(crate) fn essence(level: &Level) -> Option<Level> {
    let mut floor = level.cell_set(level.interior());
    for at in level.frozen_boxes() {
        floor.remove(at);
    }
    // Frozen boxes may shut off a part of the floor.
    let walks = Walks::new(&floor, level.player());
    let floor = level.cell_set(walks.cells().iter().copied());
    let boxes = level.cell_set(level.boxes().iter().copied());
    let track = track(level, &floor);
    let mut needed = track.clone();
    for at in track.iter() {
        let ways = Direction::ALL.into_iter();
        let pushes = ways.filter(|&way| track.neighbour(at, way).is_some());
        needed.extend(pushes.filter_map(|way| floor.neighbour(at, way.opposite())));
    }
    // The player may start in a dead room.
    let player = Walks::default().search(Game::new(level).free_cells(), level.player(), |at| {
        needed.contains(at)
    })?;
    let floor = without_dead_rooms(level, floor, &needed, player);
    let tile = |at: Point| {
        let ground = match floor.contains(at) {
            true if track.contains(at) && level.is_storage(at) => Tile::Storage,
            true => Tile::Floor,
            false => return Tile::Wall,
        };
        match at {
            _ if at == player => ground.with_player(),
            _ if boxes.contains(at) => ground.with_box(),
            _ => ground,
        }
    };
    let row = |y| (0..level.width()).map(|x| tile(Point::new(x, y))).collect();
    let stripped = Draft::from_rows((0..level.height()).map(row).collect());
    Some(stripped.to_level().ok()?.canonical().0)
}

/// The cells that a lone box can pass on a way from where a box starts to a storage location.
fn track(level: &Level, floor: &CellSet) -> CellSet {
    let spread = |from: &[Point], follow: &dyn Fn(Point, Direction) -> Option<Point>| {
        let (mut reached, mut pending) = (level.cell_set([]), from.to_vec());
        while let Some(at) = pending.pop() {
            if floor.contains(at) && reached.insert(at) {
                pending.extend(Direction::ALL.into_iter().filter_map(|way| follow(at, way)));
            }
        }
        reached
    };
    let pushed = spread(level.boxes(), &|at, way| {
        floor.neighbour(at, way.opposite()).and(at.step(way))
    });
    let pulled = spread(level.storages(), &|at, way| {
        let next = floor.neighbour(at, way)?;
        floor.neighbour(next, way).map(|_| next)
    });
    level.cell_set(pushed.iter().filter(|&at| pulled.contains(at)))
}

/// Removes each part of the floor that holds no needed cell and has a single cell for its door.
/// This is Hopcroft and Tarjan's depth-first search for cut vertices, from a needed cell.
fn without_dead_rooms(level: &Level, mut floor: CellSet, needed: &CellSet, root: Point) -> CellSet {
    struct Visit {
        at: Point,
        /// Its place in `order`.
        place: usize,
        /// The lowest place next to any cell that was found from here.
        lowest: usize,
        leads_to_needed: bool,
        ways: std::array::IntoIter<Direction, 4>,
    }
    let index = |at: Point| at.y * level.width() + at.x;
    let mut places = vec![None; level.width() * level.height()];
    let (mut order, mut path) = (Vec::new(), Vec::<Visit>::new());
    let mut found = Some(root);
    loop {
        if let Some(at) = found.take() {
            places[index(at)] = Some(order.len());
            path.push(Visit {
                at,
                place: order.len(),
                lowest: order.len(),
                leads_to_needed: needed.contains(at),
                ways: Direction::ALL.into_iter(),
            });
            order.push(at);
        }
        let Some(visit) = path.last_mut() else {
            return floor;
        };
        if let Some(way) = visit.ways.next() {
            let next = floor.neighbour(visit.at, way);
            match next.and_then(|next| places[index(next)]) {
                Some(place) => visit.lowest = visit.lowest.min(place),
                None => found = next,
            }
        } else if let (Some(done), Some(door)) = (path.pop(), path.last_mut()) {
            door.lowest = door.lowest.min(done.lowest);
            door.leads_to_needed |= done.leads_to_needed;
            if !done.leads_to_needed && done.lowest >= door.place {
                for at in order.drain(done.place..) {
                    floor.remove(at);
                }
            }
        }
    }
}
