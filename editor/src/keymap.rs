//! The one table that binds the keys, lists them in the help and names the main ones in the bar.

use sokoban_console::{Key, KeyCode};
use sokoban_engine::Direction::{Down, Left, Right, Up};
use sokoban_engine::{Symmetry, Tile};

use crate::drawing::{BRUSHES, Edit, Motion, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Edit(Edit),
    NextFault,
    ShadeDeadSquares,
    WatchSolution,
    SearchLonger,
    TestPlay,
    ShowMarks,
    WallIn,
    ShortCut,
    Suggest,
    Lock,
    ListLevels,
    NextLevel,
    PreviousLevel,
    DescribeLevel,
    Save,
    SaveAs,
    Open,
    Upload,
    Quit,
    Widen,
    Redraw,
    Help,
}

impl Command {
    /// The command of a key. Letters are bound as capitals, and match in either case.
    pub(crate) fn of(pressed: Key) -> Option<Self> {
        let pressed = capital(pressed);
        let found = bindings().find(|(key, _)| *key == pressed);
        found.map(|&(_, command)| command)
    }

    /// The name of its first key.
    pub(crate) fn key(self) -> String {
        let found = bindings().find(|(_, command)| *command == self);
        found.map_or_else(String::new, |&(key, _)| short_name(key))
    }
}

fn capital(pressed: Key) -> Key {
    let letter = pressed.character();
    letter.map_or(pressed, |letter| letter.to_ascii_uppercase().into())
}

/// A name that fits the columns of the help.
fn short_name(key: Key) -> String {
    let short = match key.code {
        KeyCode::Left => "←",
        KeyCode::Up => "↑",
        KeyCode::Right => "→",
        KeyCode::Down => "↓",
        KeyCode::Delete => "Del",
        _ => return key.to_string(),
    };
    key.to_string().replace(&plain(key.code).to_string(), short)
}

/// A line of the help: what some keys do, and the keys.
pub(crate) struct Row(
    pub(crate) &'static str,
    pub(crate) &'static [(Key, Command)],
);

impl Row {
    /// The keys. A long list names its modifier once.
    pub(crate) fn keys(&self) -> String {
        let name = |(index, &(key, _)): (usize, &(Key, Command))| match index {
            1.. if self.1.len() > 2 => short_name(plain(key.code)),
            _ => short_name(key),
        };
        let names: Vec<_> = self.1.iter().enumerate().map(name).collect();
        names.join(" ")
    }
}

fn bindings() -> impl Iterator<Item = &'static (Key, Command)> {
    let rows = GROUPS.iter().flat_map(|(_, rows)| *rows);
    rows.flat_map(|row| row.1)
}

const fn plain(code: KeyCode) -> Key {
    Key::plain(code)
}

const fn shift(code: KeyCode) -> Key {
    plain(code).with_shift()
}

const fn key(character: char) -> Key {
    plain(KeyCode::Char(character))
}

const fn ctrl(letter: char) -> Key {
    Key::control(letter)
}

const fn edit(key: Key, edit: Edit) -> (Key, Command) {
    (key, Command::Edit(edit))
}

const fn tile(character: char, tile: Tile) -> (Key, Command) {
    edit(key(character), Edit::Type(tile))
}

const fn motion(code: KeyCode, motion: Motion) -> (Key, Command) {
    edit(plain(code), Edit::Move(motion))
}

const fn brush(index: u8) -> (Key, Command) {
    let tile = BRUSHES[index as usize].0;
    edit(key((b'1' + index) as char), Edit::Brush(tile))
}

/// The commands in the bar, most needed first.
pub(crate) const BAR: [(Command, &str); 8] = [
    (Command::Help, "keys"),
    (Command::Quit, "quit"),
    (Command::Save, "save"),
    (Command::Edit(Edit::Undo), "undo"),
    (Command::TestPlay, "play"),
    (Command::Upload, "upload"),
    (Command::ListLevels, "levels"),
    (Command::Edit(Edit::Redo), "redo"),
];

#[rustfmt::skip]
pub(crate) const GROUPS: [(&str, &[Row]); 8] = [
    ("Type", &[
        Row("paint and move right", &[
            tile('#', Tile::Wall), tile('X', Tile::Box), tile('O', Tile::Storage),
            tile('P', Tile::Player), tile(' ', Tile::Floor),
        ]),
        Row("X, O and P as in XSB", &[
            tile('$', Tile::Box), tile('.', Tile::Storage), tile('@', Tile::Player),
        ]),
        Row("box, player on storage", &[
            tile('*', Tile::BoxOnStorage), tile('+', Tile::PlayerOnStorage),
        ]),
        Row("move", &[
            motion(KeyCode::Left, Motion::Step(Left)), motion(KeyCode::Up, Motion::Step(Up)),
            motion(KeyCode::Right, Motion::Step(Right)), motion(KeyCode::Down, Motion::Step(Down)),
        ]),
        Row("ten cells left, right", &[
            edit(plain(KeyCode::Left).with_control(), Edit::Move(Motion::Leap(Left))),
            edit(plain(KeyCode::Right).with_control(), Edit::Move(Motion::Leap(Right))),
        ]),
        Row("ten cells up, down", &[
            motion(KeyCode::PageUp, Motion::Leap(Up)), motion(KeyCode::PageDown, Motion::Leap(Down)),
        ]),
        Row("start, end of the row", &[
            motion(KeyCode::Home, Motion::RowStart), motion(KeyCode::End, Motion::RowEnd),
        ]),
        Row("next row; end a shape", &[edit(plain(KeyCode::Enter), Edit::Enter)]),
        Row("erase", &[
            edit(plain(KeyCode::Backspace), Edit::Backspace), edit(plain(KeyCode::Delete), Edit::Delete),
        ]),
        Row("undo, redo", &[edit(ctrl('Z'), Edit::Undo), edit(ctrl('Y'), Edit::Redo)]),
    ]),
    ("Draw", &[
        Row("choose the brush", &[brush(0), brush(1), brush(2), brush(3), brush(4)]),
        Row("choose the mouse's tool", &[edit(plain(KeyCode::Tab), Edit::NextTool)]),
        Row("line, rectangle, fill", &[
            edit(key('L'), Edit::Begin(Tool::Line)), edit(key('R'), Edit::Begin(Tool::Rectangle)),
            edit(key('F'), Edit::Begin(Tool::Fill)),
        ]),
        Row("cancel", &[edit(plain(KeyCode::Esc), Edit::Cancel)]),
    ]),
    ("Select", &[
        Row("select", &[
            edit(shift(KeyCode::Left), Edit::Extend(Left)), edit(shift(KeyCode::Up), Edit::Extend(Up)),
            edit(shift(KeyCode::Right), Edit::Extend(Right)), edit(shift(KeyCode::Down), Edit::Extend(Down)),
        ]),
        Row("start selecting, move it", &[edit(key('V'), Edit::Mark), edit(key('M'), Edit::Carry)]),
        Row("select all", &[edit(ctrl('A'), Edit::SelectAll)]),
        Row("cut, copy", &[edit(ctrl('X'), Edit::Cut), edit(ctrl('C'), Edit::Copy)]),
        Row("paste", &[edit(ctrl('V'), Edit::Paste)]),
    ]),
    ("Review", &[
        Row("wall in what is spare", &[(key('I'), Command::WallIn)]),
        Row("hide or show its marks", &[(key('U'), Command::ShowMarks)]),
        Row("compare a short cut", &[(key('C'), Command::ShortCut)]),
        Row("make it harder", &[(key('H'), Command::Suggest)]),
        Row("lock or unlock cells", &[(key('K'), Command::Lock)]),
    ]),
    ("Reshape", &[
        Row("insert, delete a row", &[
            edit(ctrl('N'), Edit::InsertRow), edit(ctrl('K'), Edit::DeleteRow),
        ]),
        Row("insert, delete a column", &[
            edit(key('>'), Edit::InsertColumn), edit(key('<'), Edit::DeleteColumn),
        ]),
        Row("rotate left, right", &[
            edit(key('['), Edit::RotateBack), edit(key(']'), Edit::Transform(Symmetry::CLOCKWISE)),
        ]),
        Row("mirror, turn upside down", &[
            edit(key('|'), Edit::Transform(Symmetry::MIRROR)), edit(key('_'), Edit::Transform(Symmetry::FLIP)),
        ]),
        Row("close the outer wall", &[edit(key('W'), Edit::Enclose)]),
        Row("trim outside floor, walls", &[edit(key('T'), Edit::Trim), edit(key('J'), Edit::Peel)]),
    ]),
    ("Check", &[
        Row("go to the next fault", &[(key('E'), Command::NextFault)]),
        Row("shade the dead squares", &[(key('D'), Command::ShadeDeadSquares)]),
        Row("watch the solution", &[(key('S'), Command::WatchSolution)]),
        Row("search longer", &[(key('G'), Command::SearchLonger)]),
        Row("test-play", &[(ctrl('T'), Command::TestPlay)]),
    ]),
    ("File and screen", &[
        Row("save, save as", &[(ctrl('S'), Command::Save), (ctrl('W'), Command::SaveAs)]),
        Row("open or start a file", &[(ctrl('O'), Command::Open)]),
        Row("upload, or publish a set", &[(ctrl('U'), Command::Upload)]),
        Row("quit", &[(ctrl('Q'), Command::Quit)]),
        Row("wide or narrow cells", &[(key('Z'), Command::Widen)]),
        Row("redraw the screen", &[(ctrl('L'), Command::Redraw)]),
        Row("this list", &[(key('?'), Command::Help), (plain(KeyCode::F(1)), Command::Help)]),
    ]),
    ("Sets of levels", &[
        Row("list and arrange them", &[(ctrl('E'), Command::ListLevels)]),
        Row("next level, back", &[(key('N'), Command::NextLevel), (key('B'), Command::PreviousLevel)]),
        Row("title, author, notes", &[(ctrl('D'), Command::DescribeLevel)]),
    ]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for &(key, command) in bindings() {
            assert_eq!(Command::of(key), Some(command), "{key}");
        }
    }
}
