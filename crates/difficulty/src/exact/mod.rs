//! Measures a level on the graph of all its positions. The solver has no part in this.

mod bits;
mod graph;
mod room;

use sokoban_engine::Level;
use sokoban_solver::Limit;

use crate::Limits;
use crate::model::{Exact, Trips};
use graph::{Graph, Push};

/// The short-sighted player is this many times as likely to make an inviting push as another.
const INVITING: f64 = 3.0;

/// The player is forgiven this many pushes that lead further from a win.
const PATIENCE: usize = 3;

/// The pushes to a win from a position that has none.
const LOST: u32 = u32::MAX;

/// `None` if the level has too many positions to list, or no solution.
pub(crate) fn measure(level: &Level, limits: &Limits) -> Result<Option<Exact>, Limit> {
    let Some(graph) = Graph::of(level, limits)? else {
        return Ok(None);
    };
    limits.check(0)?;
    let ways = Ways::through(&graph);
    Ok((ways.to_win[0] != LOST).then(|| Exact {
        trips: Trips::new(level, ways.fewest_trips()),
        chance: ways.chance(),
        winnable: ways.winnable_share(),
        are_most_first_pushes_fatal: ways.are_most_first_pushes_fatal(),
    }))
}

/// The ways to win.
struct Ways<'a> {
    graph: &'a Graph,
    /// For each position, the fewest pushes to a win.
    to_win: Vec<u32>,
    /// The positions that are not won but can be, nearest to a win first.
    winnable: Vec<u32>,
}

impl<'a> Ways<'a> {
    fn through(graph: &'a Graph) -> Self {
        // For each position a linked list of the pushes into it: the position before, and a link.
        let mut first_in = vec![u32::MAX; graph.positions()];
        let mut links = Vec::with_capacity(graph.pushes.len());
        for position in 0..graph.positions() as u32 {
            for push in graph.pushes_from(position) {
                let link = std::mem::replace(&mut first_in[push.next as usize], links.len() as u32);
                links.push((position, link));
            }
        }
        let (mut to_win, mut queue) = (vec![LOST; graph.positions()], graph.won.clone());
        queue.iter().for_each(|&won| to_win[won as usize] = 0);
        let mut visited = 0;
        while let Some(&position) = queue.get(visited) {
            let mut link = first_in[position as usize];
            while let Some(&(before, next_link)) = links.get(link as usize) {
                if to_win[before as usize] == LOST {
                    to_win[before as usize] = to_win[position as usize] + 1;
                    queue.push(before);
                }
                link = next_link;
            }
            visited += 1;
        }
        Self {
            graph,
            to_win,
            winnable: queue.split_off(graph.won.len()),
        }
    }

    fn left_after(&self, push: &Push) -> u32 {
        self.to_win[push.next as usize]
    }

    /// The fewest trips of any solution, by a breadth-first search in which pushing on with the
    /// same box is free.
    fn fewest_trips(&self) -> usize {
        let graph = self.graph;
        let mut is_made = vec![false; graph.pushes.len()];
        let mut is_reached = vec![false; graph.positions()];
        let (mut ends, mut trips) = (vec![0], 0);
        while ends.iter().all(|&end| self.to_win[end as usize] > 0) {
            let mut pending: Vec<_> = ends.drain(..).flat_map(|end| graph.range(end)).collect();
            while let Some(place) = pending.pop() {
                let push = &graph.pushes[place];
                if self.left_after(push) == LOST || std::mem::replace(&mut is_made[place], true) {
                    continue;
                }
                if !std::mem::replace(&mut is_reached[push.next as usize], true) {
                    ends.push(push.next);
                }
                let same_box = |&place: &usize| graph.pushes[place].from == push.to;
                pending.extend(graph.range(push.next).filter(same_box));
            }
            trips += 1;
        }
        trips
    }

    /// The chance that a short-sighted player wins. The player picks a push at random, with a
    /// liking for inviting ones, and then sees how far to go on in that line. Each pass over the
    /// positions allows for one more push that leads further from a win.
    fn chance(&self) -> f64 {
        let graph = self.graph;
        let mut at_position: Vec<f64> = self.to_win.iter().map(|&n| f64::from(n == 0)).collect();
        let mut after_push = vec![0.0; graph.pushes.len()];
        let onward = |push: &Push| {
            let mut places = graph.range(push.next);
            let is_worth_it = self.left_after(push) != LOST;
            let place = is_worth_it.then(|| places.find(|&at| graph.pushes[at].continues(push)));
            place.flatten().map_or(u32::MAX, |place| place as u32)
        };
        let onward: Vec<u32> = graph.pushes.iter().map(onward).collect();
        for _ in 0..=PATIENCE {
            for &position in &self.winnable {
                let (mut wins, mut all) = (0.0, 0.0);
                for place in graph.range(position) {
                    let push = &graph.pushes[place];
                    let going_on = after_push.get(onward[place] as usize).unwrap_or(&0.0);
                    after_push[place] = at_position[push.next as usize].max(*going_on);
                    let liking = if push.is_inviting { INVITING } else { 1.0 };
                    wins += liking * after_push[place];
                    all += liking;
                }
                at_position[position as usize] = wins / all;
            }
        }
        at_position[0]
    }

    /// The share of the positions that are won or can be.
    fn winnable_share(&self) -> f64 {
        (self.winnable.len() + self.graph.won.len()) as f64 / self.graph.positions() as f64
    }

    fn are_most_first_pushes_fatal(&self) -> bool {
        let pushes = self.graph.pushes_from(0);
        let fatal = pushes.iter().filter(|push| self.left_after(push) == LOST);
        2 * fatal.count() > pushes.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured(map: &str) -> Exact {
        let level = Level::from_xop(map).unwrap();
        measure(&level, &Limits::default()).unwrap().unwrap()
    }

    #[test]
    fn a_corridor_leaves_nothing_to_chance() {
        assert_eq!(measured("PX    O").terms(), [0.0; 3]);
    }

    #[test]
    fn only_the_returns_that_the_level_forces_are_counted() {
        let lanes = measured("PX O\n X O\n X O\n").trips;
        assert_eq!((lanes.needed, lanes.returns), (3, 0));
        let shunt = measured("##P####\n##X####\n#      \n#   X   OO\n#      \n").trips;
        assert_eq!((shunt.needed, shunt.returns), (2, 1));
    }

    #[test]
    fn a_push_that_loses_unseen_is_a_trap() {
        // Both first pushes store a box, but the upper box then stands where the player must.
        // The positions are the start, each box stored alone, and the win.
        let trap = measured("   #\nPXO#\n##X \n##O#\n");
        assert_eq!((trap.winnable, trap.chance), (0.75, 0.5));
    }
}
