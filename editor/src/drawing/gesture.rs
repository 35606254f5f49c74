//! A change that follows the cursor until the author ends it.

use sokoban_engine::{Draft, MAX_SIDE, Point, Tile};

use super::grid::Grid;
use super::shapes::line;
use super::{Area, Refusal, TOO_LARGE, Tool};

#[derive(Debug)]
pub(super) struct Gesture {
    /// Where the cursor was at the start.
    pub(super) origin: Point,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Stroke {
        tool: Tool,
        /// `None` erases.
        ink: Option<Tile>,
        /// Every cell that the cursor has passed.
        trail: Vec<Point>,
    },
    Carry {
        piece: Draft,
        lifted_from: Option<Area>,
    },
}

impl Gesture {
    pub(super) fn stroke(tool: Tool, ink: Option<Tile>, origin: Point) -> Self {
        let trail = vec![origin];
        let kind = Kind::Stroke { tool, ink, trail };
        Self { origin, kind }
    }

    /// Carries a piece, held at `origin` if it is lifted from the map, and else by its top left.
    pub(super) fn carry(
        piece: Draft,
        lifted_from: Option<Area>,
        origin: Point,
    ) -> Result<Self, Refusal> {
        if piece.width().max(piece.height()) > MAX_SIDE {
            return Err(TOO_LARGE);
        }
        let kind = Kind::Carry { piece, lifted_from };
        Ok(Self { origin, kind })
    }

    /// The tool of a stroke; a carry has none.
    pub(super) fn tool(&self) -> Option<Tool> {
        match self.kind {
            Kind::Stroke { tool, .. } => Some(tool),
            Kind::Carry { .. } => None,
        }
    }

    pub(super) fn set_ink(&mut self, tile: Option<Tile>) {
        if let Kind::Stroke { ink, .. } = &mut self.kind {
            *ink = tile;
        }
    }

    /// Makes the whole change, from its start to `cursor`, on the grid that it started from.
    pub(super) fn draw(&mut self, grid: &mut Grid, cursor: Point) {
        let origin = self.origin;
        match &mut self.kind {
            Kind::Stroke { tool, ink, trail } => {
                // A fast mouse skips cells.
                trail.extend(line(trail[trail.len() - 1], cursor).skip(1));
                let cells = match tool {
                    Tool::Pen | Tool::Select => trail.clone(),
                    Tool::Line => line(origin, cursor).collect(),
                    Tool::Rectangle => Area::between(origin, cursor).border(),
                    Tool::Fill => grid.patch(cursor),
                };
                match *ink {
                    Some(tile) => grid.paint(cells, tile, cursor),
                    None => grid.erase(cells),
                }
            }
            Kind::Carry { piece, lifted_from } => {
                let start = lifted_from.map_or(origin, |area| area.first);
                let place = |start: usize, from: usize, to: usize, side: usize| {
                    (start + to).saturating_sub(from).min(MAX_SIDE - side)
                };
                let corner = Point::new(
                    place(start.x, origin.x, cursor.x, piece.width()),
                    place(start.y, origin.y, cursor.y, piece.height()),
                );
                if let Some(area) = *lifted_from {
                    grid.erase_area(area);
                }
                grid.stamp(piece, corner);
            }
        }
    }
}
