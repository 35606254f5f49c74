//! As many distinct maps as are wanted, each with a solution.

use fastrand::Rng;

const LANES: usize = 5;
const WIDTH: usize = 14;

/// A map in which each box is pushed along a lane of its own.
pub(crate) struct Lanes {
    pub(crate) grid: String,
    pub(crate) solution: String,
}

impl Lanes {
    /// The gaps in the walls between the lanes spell `number`, which keeps the maps distinct.
    pub(crate) fn numbered(number: u32) -> Self {
        let mut rng = Rng::with_seed(number.into());
        let mut gaps = (0..u32::BITS).map(|bit| number >> bit & 1 == 1);
        let mut rows = vec![vec!['#'; WIDTH]; 2 * LANES + 1];
        let mut solution = String::new();
        for lane in 0..LANES {
            let row = &mut rows[2 * lane + 1];
            let start = rng.usize(2..WIDTH - 2);
            let end = rng.usize(start + 1..WIDTH - 1);
            row[1..WIDTH - 1].fill(' ');
            (row[start], row[end]) = ('X', 'O');
            solution += &("r".repeat(start - 2) + &"R".repeat(end - start));
            if lane + 1 < LANES {
                solution += &("l".repeat(end - 2) + "dd");
                let wall = &mut rows[2 * lane + 2];
                wall[1] = ' ';
                for cell in &mut wall[3..11] {
                    *cell = if gaps.next() == Some(true) { ' ' } else { '#' };
                }
            }
        }
        rows[1][1] = 'P';
        Self {
            grid: text(&rows),
            solution,
        }
    }
}

/// Hundreds of boxes among pillars, far from their storage. Most such maps keep the solver busy.
pub(crate) fn crowded(rng: &mut Rng) -> String {
    const SIDE: usize = 40;
    let mut rows = vec![vec![' '; SIDE]; SIDE];
    let mut boxes = 0;
    for y in (2..2 * SIDE / 3).step_by(2) {
        for x in (2..SIDE - 2).step_by(2) {
            rows[y][x] = 'X';
            rows[y + 1][x + 1] = if rng.bool() { '#' } else { ' ' };
            boxes += 1;
        }
    }
    let last_cells = rows.iter_mut().flatten().rev();
    last_cells.take(boxes).for_each(|cell| *cell = 'O');
    rows[0][0] = 'P';
    text(&rows)
}

fn text(rows: &[Vec<char>]) -> String {
    let lines = rows.iter().map(|row| row.iter().chain(&['\n']));
    lines.flatten().collect()
}
