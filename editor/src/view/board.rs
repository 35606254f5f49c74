//! The part of the drawing that is in sight.

use std::collections::HashMap;

use ratatui::Frame;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};
use sokoban_engine::{Diagnostic, Point, Tile};
use sokoban_formats::{Format, xsb_symbol};
use sokoban_play::tile_style;

use crate::editor::{Editor, Mode};

pub(super) const ERROR: Style = Style::new().fg(Color::Red);
pub(super) const WARNING: Style = Style::new().fg(Color::Yellow);

/// The review's marks leave the map's characters as they are.
pub(super) const SPARE: Style = Style::new().bg(Color::DarkGray).underlined();
const LOCKED: Style = Style::new().bg(Color::Magenta).crossed_out();

pub(super) fn is_xop(editor: &Editor) -> bool {
    editor.file.format() == Format::Xop
}

/// The characters of the file's own format.
pub(super) fn symbols(editor: &Editor) -> impl Fn(Tile) -> char + use<> {
    let is_xop = is_xop(editor);
    move |tile| match tile {
        // Anything else could be invisible, take two columns, or act on the terminal.
        Tile::Invalid(character) if !character.is_ascii_graphic() => '?',
        Tile::Invalid(character) => character,
        _ if is_xop => tile.symbol(),
        _ => xsb_symbol(tile),
    }
}

/// What the review and the author's locks add to a cell's style.
fn review_mark(editor: &Editor, at: Point) -> Style {
    let review = editor.feedback.review.as_ref();
    let is_spare = review.is_some_and(|review| {
        let lists = [&review.spare_floor, &review.idle_boxes];
        lists.iter().any(|cells| cells.binary_search(&at).is_ok())
    });
    match editor.previewed() {
        _ if matches!(editor.mode, Mode::Watching(_)) => Style::new(),
        Some(suggestion) if suggestion.change.touches(at) => Style::new().reversed(),
        _ if editor.canvas.locked.contains(&at) => LOCKED,
        None if is_spare && editor.marks_spare_cells => SPARE,
        _ => Style::new(),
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
        Mode::Suggesting(_) => (None, HashMap::new(), None),
        _ => (None, marks(editor), canvas.selection()),
    };
    let previewed = editor.previewed();
    let draft = previewed.map_or(canvas.draft(), |suggestion| suggestion.level.draft());
    let symbol = symbols(editor);
    let shades = editor.shades_dead_squares && previewed.is_none();
    let dead_squares = &editor.feedback.findings.dead_squares;
    let is_shaded = |at| shades && dead_squares.binary_search(&at).is_ok();
    let limit = canvas.far_corner();
    let viewport = editor.viewport();
    let is_reachable = |(at, _): &(Point, Position)| at.x <= limit.x && at.y <= limit.y;

    for (at, Position { x: column, y: row }) in viewport.cells().filter(is_reachable) {
        let tile = game.map_or_else(|| draft.tile(at), |game| game.tile(at));
        let (symbol, mut style) = match (tile, marks.get(&at)) {
            (None, _) => ('·', Style::new().dark_gray()),
            (Some(Tile::Floor), Some(&mark)) => ('!', mark),
            (Some(tile), Some(&mark)) => (symbol(tile), mark),
            (Some(Tile::Floor), None) if is_shaded(at) => ('░', ERROR),
            (Some(tile), None) => (symbol(tile), tile_style(tile)),
        };
        style = style.patch(review_mark(editor, at));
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
