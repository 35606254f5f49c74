//! A draft with its history.

use std::sync::Arc;

use sokoban_engine::{Draft, Point, Tile};

use super::grid::Grid;

/// The rows that an undo restores. Taking the step swaps them with the draft's, so that taking it
/// again is the redo.
#[derive(Debug)]
struct Step {
    rows: Vec<(usize, Vec<Tile>)>,
    height: usize,
    /// Where the cursor goes when the step is taken, and when it is taken again.
    cursors: [Point; 2],
}

impl Step {
    fn back(from: &Draft, to: &Draft, cursors: [Point; 2]) -> Self {
        let rows = (0..from.height().max(to.height()))
            .filter(|&y| from.rows().get(y) != to.rows().get(y))
            .map(|y| (y, to.rows().get(y).cloned().unwrap_or_default()));
        Self {
            rows: rows.collect(),
            height: to.height(),
            cursors,
        }
    }

    fn take(&mut self, draft: &Draft) -> (Draft, Point) {
        let mut rows = draft.rows().to_vec();
        rows.resize(self.height.max(draft.height()), Vec::new());
        for (y, row) in &mut self.rows {
            std::mem::swap(&mut rows[*y], row);
        }
        rows.truncate(std::mem::replace(&mut self.height, draft.height()));
        self.cursors.reverse();
        (Draft::from_rows(rows), self.cursors[1])
    }
}

/// The drawing as it is shown, and every step that led to it. A change is first a preview, which
/// the next one replaces, so that a whole drag can be committed as one step.
#[derive(Debug)]
pub(crate) struct Document {
    shown: Arc<Draft>,
    committed: Arc<Draft>,
    revision: u64,
    /// The steps that were committed and not yet counted by [`Document::take_new_steps`].
    new_steps: usize,
    undo: Vec<Step>,
    redo: Vec<Step>,
}

impl Document {
    pub(super) fn new(draft: Draft) -> Self {
        let draft = Arc::new(draft);
        Self {
            shown: draft.clone(),
            committed: draft,
            revision: 0,
            new_steps: 0,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub(crate) fn draft(&self) -> &Arc<Draft> {
        &self.shown
    }

    /// A number that changes whenever the drawing does, and never comes back.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// How many undo steps were made since the last call.
    pub(crate) fn take_new_steps(&mut self) -> usize {
        std::mem::take(&mut self.new_steps)
    }

    /// The committed drawing, to be changed and given to [`Document::preview`].
    pub(super) fn grid(&self) -> Grid {
        Grid::of(&self.committed)
    }

    pub(super) fn preview(&mut self, grid: Grid) {
        self.show(Arc::new(grid.into_draft()));
    }

    /// Makes the preview an undo step, if it changed anything.
    pub(super) fn commit(&mut self, cursor_before: Point, cursor_after: Point) {
        if self.shown != self.committed {
            let cursors = [cursor_before, cursor_after];
            self.undo
                .push(Step::back(&self.shown, &self.committed, cursors));
            self.redo.clear();
            self.new_steps += 1;
            self.committed = self.shown.clone();
        }
    }

    pub(super) fn drop_preview(&mut self) {
        self.show(self.committed.clone());
    }

    /// Takes back a step, and gives the place for the cursor.
    pub(super) fn undo(&mut self) -> Option<Point> {
        let mut step = self.undo.pop()?;
        let cursor = self.take(&mut step);
        self.redo.push(step);
        Some(cursor)
    }

    pub(super) fn redo(&mut self) -> Option<Point> {
        let mut step = self.redo.pop()?;
        let cursor = self.take(&mut step);
        self.undo.push(step);
        Some(cursor)
    }

    fn take(&mut self, step: &mut Step) -> Point {
        let (draft, cursor) = step.take(&self.committed);
        self.committed = Arc::new(draft);
        self.drop_preview();
        cursor
    }

    fn show(&mut self, draft: Arc<Draft>) {
        if draft != self.shown {
            self.shown = draft;
            self.revision += 1;
        }
    }
}
