//! The solver's rulings.

use std::collections::HashMap;
use std::sync::Arc;

use sokoban_engine::{Level, Tile};
use sokoban_solver::{Options, Outcome, Strategy};

use crate::{DuelMap, Outlook, Position, Refusal, Square};

/// The budget of one ruling. It is counted in work, so every machine rules alike.
pub(crate) const WORK_LIMIT: u64 = 40_000;

const MAX_REMEMBERED: usize = 200_000;

pub(crate) fn solve(level: &Level, work: u64) -> Outcome {
    let options = Options::default().strategy(Strategy::Optimal);
    sokoban_solver::solve(level, &options.work_limit(work))
}

#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    pub(crate) outlook: Outlook,
    /// The squares that one shortest solution uses. A wall anywhere else costs no push.
    pub(crate) trail: Arc<[Square]>,
}

/// Rules on the positions of one map, and remembers its rulings.
#[derive(Clone, Debug)]
pub struct Referee {
    map: DuelMap,
    rulings: HashMap<Position, Ruling>,
    most_rulings: usize,
}

impl Referee {
    /// A referee for this map.
    pub fn new(map: &DuelMap) -> Self {
        Self::remembering(map, MAX_REMEMBERED)
    }

    pub(crate) fn remembering(map: &DuelMap, most_rulings: usize) -> Self {
        Self {
            most_rulings,
            map: map.clone(),
            rulings: HashMap::new(),
        }
    }

    /// The map.
    pub(crate) fn map(&self) -> &DuelMap {
        &self.map
    }

    /// Whether a position can be won.
    pub(crate) fn outlook(&mut self, position: &Position) -> Outlook {
        self.rule(position).outlook
    }

    /// The pushes that the board's player would have left with a wall on `at`, or why no wall may
    /// go there.
    pub fn judge_wall(&mut self, position: &Position, at: Square) -> Result<u16, Refusal> {
        if !self.is_empty_floor(position, at) {
            return Err(Refusal::NotEmptyFloor);
        }
        if self.outlook(position) == Outlook::Dead {
            return Err(Refusal::AlreadyDead);
        }
        match self.outlook(&position.with_wall(at)) {
            Outlook::Winnable { pushes } => Ok(pushes),
            Outlook::Dead => Err(Refusal::WouldTrap),
            Outlook::Unknown => Err(Refusal::Unproved),
        }
    }

    pub(crate) fn is_empty_floor(&self, position: &Position, at: Square) -> bool {
        let level = self.map.level();
        level.tile(at.point()).map(Tile::ground) == Some(Tile::Floor)
            && self.map.is_inside(at)
            && position.player != at
            && !position.boxes.contains(&at)
            && !position.walls.contains(&at)
    }

    pub(crate) fn rule(&mut self, position: &Position) -> Ruling {
        if let Some(ruling) = self.rulings.get(position) {
            return ruling.clone();
        }
        if self.rulings.len() >= self.most_rulings {
            self.rulings.clear();
        }
        let level = self.map.level_at(position);
        let mut trail = Vec::new();
        let outlook = match level.map(|level| solve(&level, WORK_LIMIT)) {
            Some(Outcome::Solvable(solution)) => {
                let mut player = position.player;
                for step in solution.lurd().steps() {
                    player = player.next(step.direction);
                    trail.push(player);
                    trail.extend(step.push.then(|| player.next(step.direction)));
                }
                let pushes = u16::try_from(solution.lurd().pushes()).unwrap_or(u16::MAX);
                Outlook::Winnable { pushes }
            }
            Some(Outcome::Unsolvable(_)) => Outlook::Dead,
            Some(Outcome::Unknown(_)) | None => Outlook::Unknown,
        };
        trail.sort_unstable();
        trail.dedup();
        let trail = trail.into();
        let ruling = Ruling { outlook, trail };
        self.rulings.insert(position.clone(), ruling.clone());
        ruling
    }
}
