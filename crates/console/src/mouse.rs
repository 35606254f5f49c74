//! The mouse.

use ratatui::layout::Position;
use termina::event::{self as input, Modifiers, MouseEventKind};

/// One use of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mouse {
    /// What was done.
    pub action: MouseAction,
    /// The cell under the pointer.
    pub at: Position,
    /// Whether Shift is held.
    pub shift: bool,
}

/// What can be done with a mouse. Not every terminal says which button is dragged or let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MouseAction {
    Down(MouseButton),
    Drag,
    Up,
    Moved,
    ScrollUp,
    ScrollDown,
    ScrollLeft,
    ScrollRight,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

impl Mouse {
    /// An action with no key held.
    pub fn new(action: MouseAction, column: u16, row: u16) -> Self {
        let (at, shift) = (Position::new(column, row), false);
        Self { action, at, shift }
    }

    pub(crate) fn from_termina(event: input::MouseEvent) -> Self {
        let action = match event.kind {
            MouseEventKind::Down(button) => MouseAction::Down(match button {
                input::MouseButton::Left => MouseButton::Left,
                input::MouseButton::Middle => MouseButton::Middle,
                input::MouseButton::Right => MouseButton::Right,
            }),
            MouseEventKind::Drag(_) => MouseAction::Drag,
            MouseEventKind::Up(_) => MouseAction::Up,
            MouseEventKind::Moved => MouseAction::Moved,
            MouseEventKind::ScrollUp => MouseAction::ScrollUp,
            MouseEventKind::ScrollDown => MouseAction::ScrollDown,
            MouseEventKind::ScrollLeft => MouseAction::ScrollLeft,
            MouseEventKind::ScrollRight => MouseAction::ScrollRight,
        };
        Self {
            shift: event.modifiers.contains(Modifiers::SHIFT),
            ..Self::new(action, event.column, event.row)
        }
    }
}
