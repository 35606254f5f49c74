//! Draws the editor. Colour only ever repeats what a symbol, a word or an attribute says.

mod bars;
mod board;
mod dialog;
mod help;
mod list;
mod panel;
mod picture;

use ratatui::Frame;
use sokoban_console::Enlarge;
use sokoban_engine::Tile;
use sokoban_formats::xsb_symbol;
use sokoban_play::PlayScreen;

use crate::editor::{Editor, Layout, Mode};

pub(crate) fn draw(editor: &Editor, frame: &mut Frame, colour: bool) {
    let screen = frame.area();
    if let Some(message) = Enlarge::unless_fits(Layout::SMALLEST, screen.as_size()) {
        return frame.render_widget(message, screen);
    }
    let layout = editor.layout();
    match &editor.mode {
        Mode::Help(scroll) => help::draw(frame, layout.play, *scroll),
        Mode::Playing(trial) => {
            let title = format!("Test play: {}", editor.level_name());
            let symbol = match board::is_xop(editor) {
                true => Tile::to_xop,
                false => xsb_symbol,
            };
            let play = PlayScreen::new(&trial.play, &title, colour)
                .scrolling()
                .symbols(symbol);
            frame.render_widget(play, layout.play);
        }
        mode => {
            bars::title(editor, frame, layout.title);
            if editor.is_listing {
                list::draw(editor, frame, &layout);
            } else if let Mode::Comparing(comparison) = mode {
                let area = layout.palette.union(layout.canvas).union(layout.panel);
                picture::comparison(editor, comparison, frame, area);
            } else {
                bars::palette(editor, frame, layout.palette);
                board::draw(editor, frame);
                panel::draw(editor, frame, layout.panel);
            }
            bars::notices(editor, frame, layout.notices);
            match mode {
                Mode::Asking(question) => dialog::question(question, frame, layout.play),
                Mode::Filling(purpose, form) => dialog::form(*purpose, form, frame, layout.play),
                _ => {}
            }
        }
    }
    bars::keys(editor, frame, layout.bar);
}
