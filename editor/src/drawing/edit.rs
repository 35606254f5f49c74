//! What an author can ask of the canvas.

use sokoban_engine::{Direction, Symmetry, Tile};

/// The tiles of the palette, with their names.
pub(crate) const BRUSHES: [(Tile, &str); 5] = [
    (Tile::Wall, "wall"),
    (Tile::Box, "box"),
    (Tile::Storage, "storage"),
    (Tile::Player, "player"),
    (Tile::Floor, "floor"),
];

/// What a stroke does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Pen,
    Line,
    Rectangle,
    Fill,
    Select,
}

impl Tool {
    pub(crate) const ALL: [Self; 5] = [
        Self::Pen,
        Self::Line,
        Self::Rectangle,
        Self::Fill,
        Self::Select,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["pen", "line", "rect", "fill", "select"][self as usize]
    }

    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// A way to move the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Step(Direction),
    Leap(Direction),
    RowStart,
    RowEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Type(Tile),
    Move(Motion),
    Extend(Direction),
    /// Ends a shape or a move; otherwise goes to the next row.
    Enter,
    Cancel,
    Backspace,
    Delete,
    Undo,
    Redo,
    Brush(Tile),
    NextTool,
    /// Starts a shape at the cursor.
    Begin(Tool),
    Mark,
    SelectAll,
    Cut,
    Copy,
    Paste,
    /// Lifts the selection, to be put down elsewhere.
    Carry,
    InsertRow,
    DeleteRow,
    InsertColumn,
    DeleteColumn,
    Transform(Symmetry),
    RotateBack,
    Enclose,
    Trim,
    /// Takes away the outer walls that touch no cell inside.
    Peel,
}

impl Edit {
    /// Whether it can shift cells that the author did not touch.
    pub(crate) fn shifts_cells(self) -> bool {
        matches!(
            self,
            Self::InsertRow
                | Self::DeleteRow
                | Self::InsertColumn
                | Self::DeleteColumn
                | Self::Transform(_)
                | Self::RotateBack
                | Self::Enclose
                | Self::Trim
                | Self::Peel
        )
    }
}
