//! The part of the drawing that is in sight.

use std::collections::HashMap;

use ratatui::Frame;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};
use sokoban_engine::{Diagnostic, Point, Tile};
use sokoban_play::tile_style;

use crate::editor::{Editor, Mode};

pub(super) const ERROR: Style = Style::new().fg(Color::Red);
pub(super) const WARNING: Style = Style::new().fg(Color::Yellow);

fn symbol(tile: Tile) -> char {
    match tile {
        // Anything else could be invisible, take two columns, or act on the terminal.
        Tile::Invalid(character) if !character.is_ascii_graphic() => '?',
        other => other.symbol(),
    }
}

/// The style of each cell at fault.
fn marks(editor: &Editor) -> HashMap<Point, Style> {
    let feedback = &editor.feedback;
    let cell = |fault: &Diagnostic| fault.at;
    let warned = feedback.findings.warnings.iter().filter_map(cell);
    let wrong = feedback.findings.errors.iter().filter_map(cell);
    let wrong = wrong.chain(feedback.blamed().iter().copied());
    warned
        .map(|at| (at, WARNING.bold().underlined()))
        .chain(wrong.map(|at| (at, ERROR.bold().reversed())))
        .collect()
}

pub(super) fn draw(editor: &Editor, frame: &mut Frame) {
    let canvas = &editor.canvas;
    let (game, marks, selection) = match &editor.mode {
        Mode::Watching(playback) => (Some(playback.game()), HashMap::new(), None),
        _ => (None, marks(editor), canvas.selection()),
    };
    let dead_squares = &editor.feedback.findings.dead_squares;
    let is_shaded = |at| editor.shades_dead_squares && dead_squares.binary_search(&at).is_ok();
    let limit = canvas.far_corner();
    let viewport = editor.viewport();
    let is_reachable = |(at, _): &(Point, Position)| at.x <= limit.x && at.y <= limit.y;

    for (at, Position { x: column, y: row }) in viewport.cells().filter(is_reachable) {
        let tile = game.map_or_else(|| canvas.draft().tile(at), |game| game.tile(at));
        let (symbol, mut style) = match (tile, marks.get(&at)) {
            (None, _) => ('·', Style::new().dark_gray()),
            (Some(Tile::Floor), Some(&mark)) => ('!', mark),
            (Some(tile), Some(&mark)) => (symbol(tile), mark),
            (Some(Tile::Floor), None) if is_shaded(at) => ('░', ERROR),
            (Some(tile), None) => (symbol(tile), tile_style(tile)),
        };
        if selection.is_some_and(|area| area.contains(at)) {
            style = style.reversed();
        }
        if at == canvas.cursor() && matches!(editor.mode, Mode::Drawing) {
            frame.set_cursor_position((column, row));
            style = style.on_blue();
        }
        let buffer = frame.buffer_mut();
        buffer[(column, row)].set_char(symbol).set_style(style);
        if viewport.cell.width == 2 {
            let second = if "#░".contains(symbol) { symbol } else { ' ' };
            buffer[(column + 1, row)].set_char(second).set_style(style);
        }
    }
}
