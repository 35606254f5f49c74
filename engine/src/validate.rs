//! The errors that keep a draft from being a level.

use crate::report::{MAX_DIAGNOSTICS, capped};
use crate::text::{count, name_of};
use crate::{Code, Diagnostic, Draft, InvalidMap, Level, MAX_SIDE, Point, Report, Tile, warnings};

impl Draft {
    /// Finds every error or, if there is none, every warning.
    pub fn validate(&self) -> Report {
        match self.to_level() {
            Ok(level) => {
                let warnings = warnings::of(&level);
                Report::valid(level, warnings)
            }
            Err(InvalidMap { errors }) => Report::invalid(errors),
        }
    }

    /// The level or its errors, without the cost of finding warnings.
    pub fn to_level(&self) -> Result<Level, InvalidMap> {
        let errors = errors_of(self);
        if errors.is_empty() {
            Ok(Level::from_valid(self.clone()))
        } else {
            Err(InvalidMap { errors })
        }
    }
}

fn errors_of(draft: &Draft) -> Vec<Diagnostic> {
    if draft.cells().all(|(_, tile)| tile.to_xop().is_whitespace()) {
        let message = "the map is empty: draw it with `#`, `X`, `O`, `P` and spaces";
        return vec![Diagnostic::whole_map(Code::Empty, message)];
    }
    capped(vec![
        invalid_characters(draft),
        too_large(draft),
        player_errors(draft),
        box_errors(draft),
    ])
}

fn invalid_characters(draft: &Draft) -> Vec<Diagnostic> {
    let errors = draft.cells().filter_map(|(at, tile)| {
        let Tile::Invalid(character) = tile else {
            return None;
        };
        let remedy = match character {
            'x' | 'o' | 'p' => "write it in upper case",
            '0' => "a storage location is the letter `O`",
            _ if character.is_whitespace() => "use plain spaces for floor",
            _ => "a map holds only `#`, `X`, `O`, `P` and spaces",
        };
        let message = format!("invalid character, {}: {remedy}", name_of(character));
        Some(Diagnostic::on_cell(Code::InvalidCharacter, at, message))
    });
    errors.take(MAX_DIAGNOSTICS).collect()
}

fn too_large(draft: &Draft) -> Vec<Diagnostic> {
    let long_row = draft.rows().iter().position(|row| row.len() > MAX_SIDE);
    let at = match long_row {
        Some(y) => Point::new(MAX_SIDE, y),
        None if draft.height() > MAX_SIDE => Point::new(0, MAX_SIDE),
        None => return Vec::new(),
    };
    let message = format!(
        "the map has {} and {}: the limit is {MAX_SIDE} of each",
        count(draft.width(), "column", "columns"),
        count(draft.height(), "row", "rows"),
    );
    vec![Diagnostic::on_cell(Code::TooLarge, at, message)]
}

fn player_errors(draft: &Draft) -> Vec<Diagnostic> {
    let mut players = draft.cells().filter(|(_, tile)| tile.has_player());
    let Some((first, _)) = players.next() else {
        let message = "there is no player: add one";
        return vec![Diagnostic::whole_map(Code::NoPlayer, message)];
    };
    let message = format!("another player, after the one at {first}: keep only one");
    players
        .map(|(at, _)| Diagnostic::on_cell(Code::MultiplePlayers, at, &*message))
        .take(MAX_DIAGNOSTICS)
        .collect()
}

fn box_errors(draft: &Draft) -> Vec<Diagnostic> {
    let tally = |has: fn(Tile) -> bool| draft.cells().filter(|&(_, tile)| has(tile)).count();
    let (boxes, storages) = (tally(Tile::has_box), tally(Tile::has_storage));
    if boxes == 0 {
        let message = "there is no box: add at least one";
        vec![Diagnostic::whole_map(Code::NoBox, message)]
    } else if boxes > storages {
        let message = format!(
            "{} but {}: each box needs its own",
            count(boxes, "box", "boxes"),
            count(storages, "storage location", "storage locations"),
        );
        vec![Diagnostic::whole_map(Code::TooFewStorages, message)]
    } else {
        Vec::new()
    }
}
