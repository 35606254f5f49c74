//! Seeded levels of up to 7 by 7 cells, with one to four boxes.

use fastrand::Rng;
use sokoban_engine::{Direction, Draft, Level, Point, Tile};

/// They have open edges, ragged rows, spare storages and boxes that start stored. Even seeds are
/// made by pulling boxes off their storages, so they can be won.
pub(crate) fn random_level(seed: u64) -> Level {
    let mut rng = Rng::with_seed(seed);
    loop {
        if let Some(level) = attempt(&mut rng, seed.is_multiple_of(2)) {
            return level;
        }
    }
}

fn attempt(rng: &mut Rng, by_pulling: bool) -> Option<Level> {
    let (width, height, wall_percent) = (rng.usize(3..=7), rng.usize(3..=7), rng.u8(0..35));
    let mut rows: Vec<Vec<Tile>> = Vec::new();
    for _ in 0..height {
        let length = width - usize::from(rng.u8(..8) == 0);
        let tile = |_| {
            if rng.u8(..100) < wall_percent {
                Tile::Wall
            } else {
                Tile::Floor
            }
        };
        rows.push((0..length).map(tile).collect());
    }
    let ground = Draft::from_rows(rows.clone());
    let is_floor = |at: &Point| ground.tile(*at) == Some(Tile::Floor);
    let mut floor: Vec<_> = ground.cells().map(|(at, _)| at).filter(is_floor).collect();
    let count = rng.usize(1..=4);
    let spare = if rng.u8(..4) == 0 {
        rng.usize(1..=3)
    } else {
        0
    };
    rng.shuffle(&mut floor);
    let goals = floor.get(..count + spare)?.to_vec();
    if !by_pulling {
        rng.shuffle(&mut floor);
        // Mostly keep boxes out of corners, or the verdict would be plain at a glance.
        if rng.u8(..8) != 0 {
            floor.sort_by_key(|at| {
                let open = Direction::ALL.map(|way| at.step(way).filter(is_floor).is_some());
                !(open[0] && open[2] || open[1] && open[3])
            });
        }
    }
    let mut boxes = floor[..count].to_vec();
    let mut player = rng.choice(floor[count..].iter().copied())?;
    for _ in 0..if by_pulling { rng.usize(20..400) } else { 0 } {
        let way = Direction::ALL[rng.usize(..4)];
        if let Some(next) = player
            .step(way)
            .filter(|at| is_floor(at) && !boxes.contains(at))
        {
            let behind = player.step(way.opposite());
            if let Some(pulled) = boxes.iter_mut().find(|at| Some(**at) == behind)
                && rng.u8(..4) != 0
            {
                *pulled = player;
            }
            player = next;
        }
    }
    goals.iter().for_each(|at| rows[at.y][at.x] = Tile::Storage);
    boxes
        .iter()
        .for_each(|at| rows[at.y][at.x] = rows[at.y][at.x].with_box());
    rows[player.y][player.x] = rows[player.y][player.x].with_player();
    Draft::from_rows(rows).to_level().ok()
}
