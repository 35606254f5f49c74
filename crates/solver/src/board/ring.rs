//! A table of every way that the squares around one square can be blocked.

use super::Sides;

/// The eight neighbours of a square, as runs of free sides parted by obstacles.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub(super) free_sides: Sides,
    pub(super) runs: usize,
    pub(super) sides_of_run: [Sides; 4],
    pub(super) obstacle_after_run: [u8; 4],
}

/// Indexed by the blocked neighbours: one bit each, clockwise from the left.
pub(super) static RINGS: [Ring; 256] = {
    let mut rings = [Ring::of(0); 256];
    let mut blocked = 0;
    while blocked < 256 {
        rings[blocked] = Ring::of(blocked);
        blocked += 1;
    }
    rings
};

impl Ring {
    const fn of(blocked: usize) -> Self {
        let mut ring = Self {
            free_sides: 0,
            runs: 0,
            sides_of_run: [0; 4],
            obstacle_after_run: [0; 4],
        };
        let (mut run, mut side) = (0, 0);
        while side < 4 {
            if blocked >> (2 * side) & 1 == 0 {
                ring.free_sides |= 1 << side;
                run |= 1 << side;
                let (corner, next_side) = (2 * side + 1, (2 * side + 2) % 8);
                let obstacle = if blocked >> corner & 1 == 1 {
                    corner
                } else {
                    next_side
                };
                if blocked >> obstacle & 1 == 1 {
                    ring.sides_of_run[ring.runs] = run;
                    ring.obstacle_after_run[ring.runs] = obstacle as u8;
                    ring.runs += 1;
                    run = 0;
                }
            }
            side += 1;
        }
        ring.sides_of_run[0] |= run;
        ring
    }
}
