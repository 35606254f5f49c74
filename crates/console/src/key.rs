//! Keys, and their names.

use std::fmt;

use termina::event::{self as input, KeyEventKind, Modifiers};

/// A key, whatever is held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum KeyCode {
    Char(char),
    /// A function key, from 1.
    F(u8),
    Left,
    Up,
    Right,
    Down,
    Enter,
    Tab,
    /// Shift and Tab.
    BackTab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Esc,
}

/// Config files hold these names, so they never change.
const NAMES: [(KeyCode, &str); 16] = [
    (KeyCode::Char(' '), "Space"),
    (KeyCode::Left, "Left"),
    (KeyCode::Up, "Up"),
    (KeyCode::Right, "Right"),
    (KeyCode::Down, "Down"),
    (KeyCode::Enter, "Enter"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::BackTab, "Shift-Tab"),
    (KeyCode::Backspace, "Backspace"),
    (KeyCode::Delete, "Delete"),
    (KeyCode::Insert, "Insert"),
    (KeyCode::Home, "Home"),
    (KeyCode::End, "End"),
    (KeyCode::PageUp, "PgUp"),
    (KeyCode::PageDown, "PgDn"),
    (KeyCode::Esc, "Esc"),
];

/// A key press. It prints as its name: `q`, `PgUp`, `Ctrl-S`, `Shift-Left`.
///
/// A key pressed with Alt gives no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// With `control`, a letter is in lower case.
    pub code: KeyCode,
    /// Whether Ctrl is held.
    pub control: bool,
    /// Whether Shift is held, without Ctrl, on a key whose code does not tell so already.
    pub shift: bool,
}

impl Key {
    /// Enter, alone.
    pub const ENTER: Self = Self::plain(KeyCode::Enter);
    /// Esc, alone.
    pub const ESC: Self = Self::plain(KeyCode::Esc);

    /// The key with nothing held.
    pub const fn plain(code: KeyCode) -> Self {
        Self {
            code,
            control: false,
            shift: false,
        }
    }

    /// A letter with Ctrl.
    pub const fn control(letter: char) -> Self {
        Self::plain(KeyCode::Char(letter)).with_control()
    }

    /// The same key with Ctrl.
    #[must_use]
    pub const fn with_control(self) -> Self {
        let code = match self.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        Self {
            control: true,
            ..Self::plain(code)
        }
    }

    /// The same key with Shift, where [`shift`](Self::shift) can be set.
    #[must_use]
    pub const fn with_shift(self) -> Self {
        let shift = !self.control && !matches!(self.code, KeyCode::Char(_) | KeyCode::BackTab);
        Self { shift, ..self }
    }

    /// The key that prints as `name`. Only a character alone must match in case.
    pub fn named(name: &str) -> Option<Self> {
        let single = name.parse().ok().filter(|c: &char| !c.is_control());
        let listed = || NAMES.iter().find(|(_, n)| n.eq_ignore_ascii_case(name));
        let function = || name.strip_prefix(['f', 'F'])?.parse().ok();
        let code = single
            .map(KeyCode::Char)
            .or_else(|| listed().map(|&(code, _)| code))
            .or_else(|| function().filter(|n| (1..=12).contains(n)).map(KeyCode::F));
        if let Some(code) = code {
            return Some(code.into());
        }
        let (held, rest) = name.split_once('-')?;
        let hold = match &*held.to_ascii_lowercase() {
            "ctrl" => Self::with_control,
            "shift" => Self::with_shift,
            _ => return None,
        };
        // No more than one prefix, which also bounds the recursion.
        let key = (rest == "-" || !rest.contains('-')).then(|| Self::named(rest))??;
        Some(hold(key)).filter(|&held| held != key)
    }

    /// The character that the key types.
    pub fn character(self) -> Option<char> {
        match self.unmodified()? {
            KeyCode::Char(character) => Some(character),
            _ => None,
        }
    }

    /// The code, unless a modifier is held.
    pub fn unmodified(self) -> Option<KeyCode> {
        (self == Self::plain(self.code)).then_some(self.code)
    }

    /// `None` with any modifier but Shift and Ctrl. Ctrl-I and Ctrl-M arrive as Tab and Enter.
    pub(crate) fn from_termina(event: input::KeyEvent) -> Option<Self> {
        let key = Self::plain(match event.code {
            input::KeyCode::Char(character) => KeyCode::Char(character),
            input::KeyCode::Function(number) => KeyCode::F(number),
            input::KeyCode::Left => KeyCode::Left,
            input::KeyCode::Up => KeyCode::Up,
            input::KeyCode::Right => KeyCode::Right,
            input::KeyCode::Down => KeyCode::Down,
            input::KeyCode::Enter => KeyCode::Enter,
            input::KeyCode::Tab => KeyCode::Tab,
            input::KeyCode::BackTab => KeyCode::BackTab,
            input::KeyCode::Backspace => KeyCode::Backspace,
            input::KeyCode::Delete => KeyCode::Delete,
            input::KeyCode::Insert => KeyCode::Insert,
            input::KeyCode::Home => KeyCode::Home,
            input::KeyCode::End => KeyCode::End,
            input::KeyCode::PageUp => KeyCode::PageUp,
            input::KeyCode::PageDown => KeyCode::PageDown,
            input::KeyCode::Escape => KeyCode::Esc,
            _ => return None,
        });
        let held = event.modifiers - Modifiers::CAPS_LOCK - Modifiers::NUM_LOCK;
        let is_chord = !(Modifiers::SHIFT | Modifiers::CONTROL).contains(held);
        Some(match key.code {
            _ if is_chord || event.kind == KeyEventKind::Release => return None,
            // What some terminals send for Backspace, and pipes for Enter.
            KeyCode::Char('h') if held == Modifiers::CONTROL => KeyCode::Backspace.into(),
            KeyCode::Char('j') if held == Modifiers::CONTROL => Self::ENTER,
            _ if held.contains(Modifiers::CONTROL) => key.with_control(),
            _ if held.contains(Modifiers::SHIFT) => key.with_shift(),
            _ => key,
        })
    }
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self::plain(code)
    }
}

impl From<char> for Key {
    fn from(character: char) -> Self {
        Self::plain(KeyCode::Char(character))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.control {
            f.write_str("Ctrl-")?;
        } else if self.shift {
            f.write_str("Shift-")?;
        }
        match (NAMES.iter().find(|(code, _)| *code == self.code), self.code) {
            (Some((_, name)), _) => f.write_str(name),
            (_, KeyCode::Char(letter)) if self.control => letter.to_ascii_uppercase().fmt(f),
            (_, KeyCode::Char(character)) => character.fmt(f),
            (_, KeyCode::F(number)) => write!(f, "F{number}"),
            (_, unnamed) => write!(f, "{unnamed:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_found_by_the_name_that_it_prints() {
        let listed = NAMES.map(|(_, name)| name);
        let others = ["q", "Q", "-", "é", "F12", "Ctrl-R", "Ctrl--", "Shift-Up"];
        for name in listed.into_iter().chain(others) {
            assert_eq!(Key::named(name).unwrap().to_string(), name);
        }
        assert_eq!(Key::named("ctrl-r"), Some(Key::control('R')));
        for name in ["", "F13", "\x1b", "Shift-a", "Alt-a", "Ctrl-Ctrl-a"] {
            assert_eq!(Key::named(name), None, "{name}");
        }
    }
}
