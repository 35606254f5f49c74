//! Draws the editor. Colour only ever repeats what a symbol, a word or an attribute says.

mod bars;
mod board;
mod dialog;
mod help;
mod panel;

use ratatui::Frame;
use sokoban_console::Enlarge;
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
            let title = format!("Test play: {}", editor.file.name());
            let play = PlayScreen::new(&trial.play, &title, colour).scrolling();
            frame.render_widget(play, layout.play);
        }
        mode => {
            bars::title(editor, frame, layout.title);
            bars::palette(editor, frame, layout.palette);
            board::draw(editor, frame);
            panel::draw(editor, frame, layout.panel);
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
