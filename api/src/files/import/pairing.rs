//! Which map of a collection each level of its new file stands for.
//!
//! A level with a map's puzzle is that map. Of the rest, a level is the changed form of a map if it
//! has the map's title; or else if it stands in the map's place and has no title or a like board; or
//! else if it has no title and nearly the same board.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::store::Held;

/// The share of their cells that two boards have in common if they are alike, and nearly the same.
const ALIKE: f64 = 0.6;
const NEARLY_THE_SAME: f64 = 0.8;

/// The most cells that are compared for one file. After that, no two boards count as alike.
const MAX_COMPARED_CELLS: usize = 64_000_000;
/// Two small boards count as this many, which bounds the list of like pairs.
const LEAST_CELLS: usize = 128;

/// What pairing needs of a level.
pub(super) struct Drawn<'a> {
    pub(super) hash: &'a str,
    /// Unless the title was made from the level's number.
    pub(super) title: Option<&'a str>,
    pub(super) grid: &'a str,
}

/// For each level, the index of its map.
pub(super) struct Pairs(pub(super) Vec<Option<usize>>);

/// The indexes of the nearest paired maps before and after something.
type Place = (Option<usize>, Option<usize>);

impl Pairs {
    /// `levels` have distinct puzzles.
    pub(super) fn by_puzzle_and_title(levels: &[Drawn], held: &[Held]) -> Self {
        let puzzles = held.iter().map(|map| &*map.hash).zip(0..held.len()).rev();
        let puzzles: HashMap<_, _> = puzzles.collect();
        let same = levels.iter().map(|level| puzzles.get(level.hash).copied());
        let mut pairs = Self(same.collect());
        let mut titled = HashMap::<&str, VecDeque<usize>>::new();
        for map in pairs.spare_maps(held) {
            titled.entry(&held[map].title).or_default().push_back(map);
        }
        for (pair, level) in pairs.0.iter_mut().zip(levels) {
            *pair = pair.or_else(|| titled.get_mut(level.title?)?.pop_front());
        }
        pairs
    }

    /// The maps that have no level yet, and may be revised.
    pub(super) fn spare_maps(&self, held: &[Held]) -> Vec<usize> {
        let taken: HashSet<_> = self.0.iter().flatten().collect();
        let is_spare = |map: &usize| held[*map].editable && !taken.contains(map);
        (0..held.len()).filter(is_spare).collect()
    }

    /// Pairs what is left. `grids` has those of the spare maps, by index, as far as they were read.
    pub(super) fn add_by_place_and_board(
        &mut self,
        levels: &[Drawn],
        held: &[Held],
        grids: &HashMap<usize, String>,
    ) {
        let taken: HashSet<_> = self.0.iter().flatten().copied().collect();
        let paired_maps = (0..held.len()).map(|map| taken.contains(&map).then_some(map));
        let map_places = places(&Vec::from_iter(paired_maps));
        let level_places = places(&self.0);
        let mut spare = self.spare_maps(held);
        let in_place = |level: usize, map| level == map || level_places[level] == map_places[map];

        let others = spare
            .iter()
            .filter_map(|&map| Some((map, grids.get(&map)?)));
        let others: Vec<_> = others.collect();
        let (mut likes, mut compared) = (Vec::new(), 0);
        let unpaired = (0..levels.len()).filter(|&level| self.0[level].is_none());
        'levels: for level in unpaired {
            let Drawn { title, grid, .. } = levels[level];
            for &(map, other) in &others {
                let least = match (in_place(level, map), title) {
                    (true, _) => ALIKE,
                    (false, None) => NEARLY_THE_SAME,
                    (false, Some(_)) => continue,
                };
                compared += LEAST_CELLS.max(grid.len() + other.len());
                if compared > MAX_COMPARED_CELLS {
                    break 'levels;
                }
                let share = likeness(grid, other);
                if share >= least {
                    likes.push((share, level, map));
                }
            }
        }
        likes.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut taken = HashSet::new();
        for (_, level, map) in likes {
            if self.0[level].is_none() && taken.insert(map) {
                self.0[level] = Some(map);
            }
        }
        spare.retain(|map| !taken.contains(map));

        for (level, pair) in self.0.iter_mut().enumerate() {
            if pair.is_none() && levels[level].title.is_none() {
                let found = spare.iter().position(|&map| in_place(level, map));
                *pair = found.map(|at| spare.remove(at));
            }
        }
    }
}

fn places(paired: &[Option<usize>]) -> Vec<Place> {
    let latest = |last: &mut Option<usize>, pair: &Option<usize>| {
        *last = pair.or(*last);
        Some(*last)
    };
    let after: Vec<_> = paired.iter().rev().scan(None, latest).collect();
    let before = paired.iter().scan(None, latest);
    before.zip(after.into_iter().rev()).collect()
}

/// The share of walls, boxes, storage locations and players that are in the same cell of both grids,
/// with whichever corners laid together give the most.
fn likeness(one: &str, other: &str) -> f64 {
    let size = |grid: &str| {
        let width = grid.lines().map(str::len).max().unwrap_or(0);
        (width, grid.lines().count())
    };
    let ((width, height), (other_width, other_height)) = (size(one), size(other));
    let matches = |(x, other_x): (usize, usize), (y, other_y): (usize, usize)| {
        let rows = one.lines().skip(y).zip(other.lines().skip(other_y));
        let cells =
            rows.flat_map(|(row, twin)| row.bytes().skip(x).zip(twin.bytes().skip(other_x)));
        cells
            .filter(|&(cell, twin)| cell == twin && cell != b' ')
            .count()
    };
    let shifts = |one: usize, other: usize| {
        [
            (0, 0),
            (one.saturating_sub(other), other.saturating_sub(one)),
        ]
    };
    let corners = shifts(width, other_width)
        .into_iter()
        .flat_map(|x| shifts(height, other_height).map(|y| matches(x, y)));
    let pieces = |grid: &str| grid.bytes().filter(u8::is_ascii_graphic).count();
    corners.max().unwrap_or(0) as f64 / pieces(one).max(pieces(other)) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A capital is a board, and its small letter is that board with one more wall.
    fn board(name: char) -> String {
        let grid = match name.to_ascii_uppercase() {
            'A' => "#######\n#P X O#\n#     #\n#######\n",
            'B' => "  ###\n###O#\n# X #\n# P##\n#  #\n####\n",
            'C' => "P X  X  O O\n\n # # # # # #\n",
            _ => "O\nO #\nX #\nX\n\nP\n",
        };
        grid.replacen(' ', "#", usize::from(name.is_lowercase()))
    }

    /// Each word is a board and its title, if it has one. Gives each level's map, or `+` if it is new.
    fn pair(collection: &str, file: &str) -> String {
        let grids = |words: &str| -> Vec<_> {
            let names = words.split(' ').flat_map(|word| word.chars().next());
            names.map(board).collect()
        };
        let (old, new) = (grids(collection), grids(file));
        let held = collection.split(' ').zip(&old).map(|(word, grid)| Held {
            id: 0,
            hash: grid.clone(),
            title: word[1..].to_owned(),
            editable: &word[1..] != "foreign",
        });
        let levels = file.split(' ').zip(&new).map(|(word, grid)| Drawn {
            hash: grid,
            title: Some(&word[1..]).filter(|title| !title.is_empty()),
            grid,
        });
        let (held, levels) = (Vec::from_iter(held), Vec::from_iter(levels));
        let mut pairs = Pairs::by_puzzle_and_title(&levels, &held);
        pairs.add_by_place_and_board(&levels, &held, &(0..).zip(old).collect());
        let name = |map: &Option<usize>| map.map_or("+".to_owned(), |map| map.to_string());
        pairs.0.iter().map(name).collect()
    }

    #[test]
    fn each_level_finds_its_map() {
        for (collection, file, expected, case) in [
            ("A B C", "C A B", "201", "reordered"),
            ("A B C", "A D C", "012", "redrawn in place"),
            ("A B C", "A D b C", "0+12", "changed beside a new one"),
            ("A B C", "b A C", "102", "changed and moved"),
            ("A B C", "A C D", "02+", "one taken out and one added"),
            (
                "Ax By Cz",
                "Dy Ax Cz",
                "102",
                "redrawn and moved, with its title",
            ),
            ("Ax By Cz", "Ax bw Cz", "012", "changed and renamed"),
            ("Ax By Cz", "Ax Dw Cz", "0+2", "replaced by another level"),
            ("Ax By", "Ay Bx", "01", "titles swapped"),
            ("Ax By", "Ax ax By", "0+1", "a variant with the same title"),
            ("A Bforeign", "A b", "0+", "another user's map"),
        ] {
            assert_eq!(pair(collection, file), expected, "{case}");
        }
    }
}
