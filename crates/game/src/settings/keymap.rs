//! Which key gives which command.

use std::collections::BTreeMap;

use serde::Deserialize;
use sokoban_console::Key;
use sokoban_engine::Direction;

/// Something that the player can ask for in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Command {
    Left,
    Up,
    Right,
    Down,
    Undo,
    Redo,
    Restart,
    Hint,
    Pause,
    Next,
    Previous,
    Quit,
}

/// Each command, what it does, and its keys unless the config file gives others.
const DEFAULTS: [(Command, &str, &str); 12] = [
    (Command::Left, "move left", "Left h a"),
    (Command::Up, "move up", "Up k w"),
    (Command::Right, "move right", "Right l d"),
    (Command::Down, "move down", "Down j s"),
    (Command::Undo, "undo", "u z Backspace"),
    (Command::Redo, "redo", "r y"),
    (Command::Restart, "restart", "Space"),
    (Command::Hint, "hint; again to follow it", "? i"),
    (Command::Pause, "pause", "p"),
    (Command::Next, "next level", "n"),
    (Command::Previous, "previous level", "b"),
    (Command::Quit, "save and quit", "q"),
];

impl Command {
    pub(crate) fn direction(self) -> Option<Direction> {
        match self {
            Self::Left => Some(Direction::Left),
            Self::Up => Some(Direction::Up),
            Self::Right => Some(Direction::Right),
            Self::Down => Some(Direction::Down),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<Command, Names>")]
pub(crate) struct Keymap(Vec<(Key, Command)>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a key, or a list of keys")]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl Keymap {
    /// A capital letter with no command of its own does what the small one does.
    pub(crate) fn command(&self, key: Key) -> Option<Command> {
        let small = || self.exact(key.character()?.to_ascii_lowercase().into());
        self.exact(key).or_else(small)
    }

    fn exact(&self, key: Key) -> Option<Command> {
        let binding = self.0.iter().find(|(bound, _)| *bound == key);
        binding.map(|&(_, command)| command)
    }

    pub(crate) fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        let bindings = self.0.iter().filter(move |(_, bound)| *bound == command);
        bindings.map(|&(key, _)| key)
    }

    /// What each command does, and the names of its keys.
    pub(crate) fn descriptions(&self) -> impl Iterator<Item = (&'static str, String)> {
        DEFAULTS.into_iter().map(|(command, what, _)| {
            let names: Vec<_> = self.keys(command).map(|key| key.to_string()).collect();
            (what, names.join("  "))
        })
    }

    /// Gives the commands that `is_chosen` denies their usual keys, where those are still free.
    fn with_defaults(mut self, is_chosen: impl Fn(Command) -> bool) -> Self {
        for (command, _, names) in DEFAULTS {
            for key in names.split(' ').filter_map(Key::named) {
                if !is_chosen(command) && self.exact(key).is_none() {
                    self.0.push((key, command));
                }
            }
        }
        self
    }
}

impl Default for Keymap {
    fn default() -> Self {
        Self(Vec::new()).with_defaults(|_| false)
    }
}

impl TryFrom<BTreeMap<Command, Names>> for Keymap {
    type Error = String;

    fn try_from(chosen: BTreeMap<Command, Names>) -> Result<Self, String> {
        let mut keymap = Self(Vec::new());
        for (&command, names) in &chosen {
            let names = match names {
                Names::One(name) => std::slice::from_ref(name),
                Names::Many(names) => names,
            };
            for name in names {
                let key = bindable(name)?;
                if keymap.exact(key).is_some_and(|other| other != command) {
                    return Err(format!("`{key}` is given to two commands"));
                }
                keymap.0.push((key, command));
            }
        }
        Ok(keymap.with_defaults(|command| chosen.contains_key(&command)))
    }
}

fn bindable(name: &str) -> Result<Key, String> {
    let key = Key::named(name).filter(|key| !key.shift).ok_or_else(|| {
        format!("`{name}` is not a key. Write one character, or a name like Space, F2, Ctrl-R")
    })?;
    // Ctrl with H, I, J or M reaches the game as Backspace, Tab or Enter.
    if key == Key::ESC || "chijlmz".chars().any(|c| key == Key::control(c)) {
        return Err(format!("{key} cannot be changed. Choose another key"));
    }
    Ok(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keymap(json: &str) -> Result<Keymap, String> {
        serde_json::from_str(json).map_err(|error| error.to_string())
    }

    #[test]
    fn arrows_vi_and_wasd_all_move() {
        let keys = Keymap::default();
        for names in ["Left Up Right Down", "h k l j", "a w d s", "A W D S"] {
            let direction = |name: &str| keys.command(Key::named(name)?)?.direction();
            let directions: Vec<_> = names.split(' ').filter_map(direction).collect();
            assert_eq!(directions, Direction::ALL);
        }
    }

    #[test]
    fn chosen_keys_replace_a_commands_own_and_win_over_other_defaults() {
        let keys = keymap(r#"{"hint": "h", "redo": ["ctrl-R", "F2"]}"#).unwrap();
        assert_eq!(keys.command('h'.into()), Some(Command::Hint));
        assert_eq!(keys.command('?'.into()), None);
        assert_eq!(keys.command('a'.into()), Some(Command::Left));
        let redo: Vec<_> = keys.keys(Command::Redo).map(|k| k.to_string()).collect();
        assert_eq!(redo, ["Ctrl-R", "F2"]);
    }

    #[test]
    fn mistakes_are_named() {
        for (json, cause) in [
            (r#"{"undo": "Shift"}"#, "`Shift` is not a key"),
            (r#"{"undo": ""}"#, "is not a key"),
            (r#"{"undo": "Esc"}"#, "cannot be changed"),
            (r#"{"undo": "Ctrl-m"}"#, "cannot be changed"),
            (r#"{"undo": "x", "redo": "x"}"#, "two commands"),
            (r#"{"jump": "x"}"#, "jump"),
        ] {
            assert!(keymap(json).unwrap_err().contains(cause), "{json}");
        }
    }
}
