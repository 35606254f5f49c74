//! Text pasted into the terminal.

use sokoban_engine::{Draft, MAX_SIDE, Tile, printable};
use sokoban_formats::{Contents, Limits, open};

use super::Editor;
use crate::drawing::{Edit, strays, tally};
use crate::keymap::Command;

impl Editor {
    /// A whole map takes the drawing's place; a part of one is written at the cursor.
    pub(super) fn paste(&mut self, text: &str) {
        let draft = match pasted_map(text) {
            Ok(draft) => draft,
            Err(reason) => return self.show_error(format!("Nothing was pasted: {reason}.")),
        };
        self.notice = None;
        if tally(&draft, Tile::has_player) > 0 && tally(&draft, Tile::has_box) > 0 {
            if self.canvas.draft().height() > 0 {
                self.show_notice("The pasted map took the drawing's place. Ctrl-Z brings it back.");
            }
            self.canvas.replace(&draft);
        } else {
            let result = self.canvas.stamp(draft);
            self.show_refusal(result);
        }
    }
}

/// The map in pasted text: the first level in any format, or else cells as they would be typed.
fn pasted_map(text: &str) -> Result<Draft, String> {
    let map = text.trim_start_matches(['\r', '\n']).as_bytes();
    let draft = match open(map, Limits::default()).map_err(|error| error.to_string())? {
        Contents::One(level) if level.is_whole_file() => {
            let rows = level.draft.into_rows().into_iter();
            let rows = rows.map(|row| row.into_iter().map(as_typed).collect());
            Draft::from_rows(rows.collect())
        }
        Contents::One(level) => level.draft,
        Contents::Several(collection) => {
            let first = collection.entries[0].draft();
            first.map_err(|error| error.to_string())?
        }
    };
    if draft.width().max(draft.height()) > MAX_SIDE {
        return Err("a map has at most 255 rows and 255 columns".to_owned());
    }
    if 2 * strays(&draft) >= draft.cells().count() {
        let start: String = text.trim().chars().take(20).collect();
        return Err(format!("\"{}\" is not a map", printable(&start)));
    }
    Ok(draft)
}

/// The tile that a character's key paints. The usual stand-ins for a space are floor.
fn as_typed(tile: Tile) -> Tile {
    match (tile, Command::of(tile.to_xop().into())) {
        (Tile::Invalid('-' | '_' | '\u{A0}'), _) => Tile::Floor,
        (Tile::Invalid(_), Some(Command::Edit(Edit::Type(typed)))) => typed,
        _ => tile,
    }
}
