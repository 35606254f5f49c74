//! The choices that make one planned attempt differ from the next.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    /// Whether a box is deleted only on the largest group of start squares between which a box
    /// can be pushed back and forth, or on any.
    pub(super) largest_group: bool,
    /// The shortest pull that counts as getting away.
    pub(super) min_pull: u32,
    /// Whether a box uses up the farthest start square that it can reach, or the nearest.
    pub(super) farthest_sink: bool,
    /// Whether the box with the shortest way out is unpacked first, or the one with the longest.
    pub(super) shortest_first: bool,
    /// Whether the plan keeps its parking steps, or only the order in which goals are filled.
    pub(super) parking: bool,
    /// Whether loose boxes are drawn to the goals, or kept away to leave the entrances clear.
    pub(super) draw_near: bool,
    /// Whether broken links between rooms make cells of their own.
    pub(super) loop_cells: bool,
    /// Whether a box that the plan will cut off takes away from the credit for packing.
    pub(super) penalises_cut_off: bool,
    /// Whether the planner deletes a box whenever it can, or may also move others first.
    pub(super) eager: bool,
    /// Whether moves that no advisor picked wait their turn.
    pub(super) weighted: bool,
}

impl Recipe {
    /// The first round takes the choices that suit most levels; later ones draw them from `seed`.
    pub(crate) fn of(round: usize, seed: u64) -> Self {
        let mut dice = if round == 0 { 0 } else { seed };
        let mut one_in = |faces: u64| {
            let hit = dice % faces == faces - 1;
            dice /= faces;
            hit
        };
        Self {
            largest_group: !one_in(2),
            min_pull: [6, 4, 3, 2][usize::from(one_in(2)) * 2 + usize::from(one_in(3))],
            farthest_sink: one_in(2),
            shortest_first: one_in(2),
            parking: !one_in(8),
            draw_near: !one_in(2),
            loop_cells: one_in(2),
            penalises_cut_off: one_in(2),
            eager: !one_in(2),
            weighted: !one_in(6),
        }
    }
}
