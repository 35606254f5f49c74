//! Keys, and their names on screen and in the config file.

use std::fmt;
use std::str::FromStr;

use sokoban_terminal::{KeyCode, KeyEvent, KeyModifiers};

const NAMES: [(&str, KeyCode); 15] = [
    ("Left", KeyCode::Left),
    ("Up", KeyCode::Up),
    ("Right", KeyCode::Right),
    ("Down", KeyCode::Down),
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Tab", KeyCode::Tab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("Esc", KeyCode::Esc),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) code: KeyCode,
    pub(crate) control: bool,
}

impl Key {
    pub(crate) const ENTER: Self = Self::plain(KeyCode::Enter);
    pub(crate) const ESC: Self = Self::plain(KeyCode::Esc);

    const fn plain(code: KeyCode) -> Self {
        let control = false;
        Self { code, control }
    }

    pub(crate) const fn control(letter: char) -> Self {
        let (code, control) = (KeyCode::Char(letter), true);
        Self { code, control }
    }

    /// The character that the key types.
    pub(crate) fn character(self) -> Option<char> {
        self.code.as_char().filter(|_| !self.control)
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

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let control = event.modifiers.contains(KeyModifiers::CONTROL);
        match (event.code, control) {
            // What some terminals send for these two keys.
            (KeyCode::Char('j'), true) => Self::ENTER,
            (KeyCode::Char('h'), true) => KeyCode::Backspace.into(),
            (code, _) => Self { code, control },
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.control {
            f.write_str("Ctrl-")?;
        }
        match NAMES.iter().find(|(_, code)| *code == self.code) {
            Some((name, _)) => f.write_str(name),
            None => self.code.fmt(f),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        let (name, control) = match lower.strip_prefix("ctrl-") {
            Some(rest) => (rest, true),
            None => (text, false),
        };
        let named = || NAMES.iter().find(|(n, _)| n.eq_ignore_ascii_case(name));
        let function = || name.strip_prefix(['f', 'F'])?.parse().ok();
        let single = name.parse().ok().filter(|c: &char| !c.is_control());
        let code = single
            .map(KeyCode::Char)
            .or_else(|| named().map(|&(_, code)| code))
            .or_else(|| function().filter(|n| (1..=12).contains(n)).map(KeyCode::F));
        code.map(|code| Self { code, control }).ok_or_else(|| {
            format!("`{text}` is not a key. Write one character, or a name like Space, F2, Ctrl-r")
        })
    }
}
