//! The editor with no terminal: a board, some keys, and the board or the screen after them.

mod drawing;
mod feedback;
mod files;
mod measures;
mod properties;
mod review;
mod screen;
mod sets;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use sokoban_client::NewMap;
use sokoban_console::{Event, Key, KeyCode, Mouse, MouseAction, MouseButton};
use sokoban_engine::Draft;
use sokoban_solver::Cancel;

use crate::analysis::Job;
use crate::editor::{Editor, Effect, Message};
use crate::file::Opened;
use crate::published::Publication;
use crate::view;

const CORRIDOR: &str = "######/#PX O#/######";

/// A board on one line, with `/` between its rows.
fn board(text: &str) -> Draft {
    Draft::from_xop(&text.replace('/', "\n"))
}

struct Author {
    editor: Editor,
}

impl Author {
    fn of(text: &str) -> Self {
        Self::opening(Opened::copy_of(board(text), ""))
    }

    fn opening(opened: Opened) -> Self {
        let editor = Editor::new(opened);
        Self { editor }
    }

    /// Types keys. `^` holds Ctrl for the next one and `~` Shift; `⎋`, `⌫` and `⌦` are Esc,
    /// Backspace and Delete.
    fn keys(&mut self, keys: &str) -> &mut Self {
        let mut hold: Option<fn(Key) -> Key> = None;
        for character in keys.chars() {
            let code = match character {
                '^' => {
                    hold = Some(Key::with_control);
                    continue;
                }
                '~' => {
                    hold = Some(Key::with_shift);
                    continue;
                }
                '←' => KeyCode::Left,
                '↑' => KeyCode::Up,
                '→' => KeyCode::Right,
                '↓' => KeyCode::Down,
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '⌦' => KeyCode::Delete,
                other => KeyCode::Char(other),
            };
            let key = hold.take().map_or(code.into(), |hold| hold(code.into()));
            self.editor.update(Event::Key(key));
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.editor.update(Event::Paste(text.to_owned()));
        self
    }

    fn mouse(&mut self, action: MouseAction, column: u16, row: u16) -> &mut Self {
        self.editor
            .update(Event::Mouse(Mouse::new(action, column, row)));
        self
    }

    /// Drags through cells of the canvas.
    fn drag(&mut self, button: MouseButton, cells: &[(u16, u16)]) -> &mut Self {
        let Rect { x, y, .. } = self.editor.layout().canvas;
        self.mouse(MouseAction::Down(button), x + cells[0].0, y + cells[0].1);
        for (column, row) in &cells[1..] {
            self.mouse(MouseAction::Drag, x + column, y + row);
        }
        self.mouse(MouseAction::Up, 0, 0)
    }

    /// The analysis that was last asked for.
    fn job(&mut self) -> Job {
        let mut effects = self.editor.take_effects().into_iter().rev();
        let job = effects.find_map(|effect| match effect {
            Effect::Analyse(job) => Some(job),
            _ => None,
        });
        job.expect("an analysis")
    }

    fn deliver(&mut self, job: &Job) -> &mut Self {
        let mut tell = |analysis| {
            let message = Message::Analysis(job.job_id, analysis);
            self.editor.update(Event::Message(message));
        };
        tell(job.inspect());
        job.search(&Cancel::default(), tell);
        self
    }

    /// Does the background work.
    fn settle(&mut self) -> &mut Self {
        let job = self.job();
        self.deliver(&job)
    }

    /// Does the background work, and then the review or the survey that it asks for.
    fn settle_all(&mut self) -> &mut Self {
        let cancel = Cancel::default();
        for _ in 0..2 {
            let mut messages = Vec::new();
            for effect in self.editor.take_effects() {
                match effect {
                    Effect::Analyse(job) => _ = self.deliver(&job),
                    Effect::Review(job) => job.run(&cancel, |advice| {
                        messages.push(Message::Advice(job.job_id, advice));
                    }),
                    Effect::Survey(Some(survey)) => survey.run(&cancel, |found| {
                        messages.push(Message::Verdicts(survey.opening, found));
                    }),
                    _ => {}
                }
            }
            messages
                .into_iter()
                .for_each(|message| self.editor.update(Event::Message(message)));
        }
        self
    }

    /// What would be printed as the editor ends.
    fn proofs(&self) -> Vec<String> {
        let proofs = self.editor.proofs().into_iter();
        proofs
            .map(|p| format!("{}: {}", p.map, p.win.moves))
            .collect()
    }

    fn upload(&mut self) -> NewMap {
        let mut effects = self.editor.take_effects().into_iter();
        let map = effects.find_map(|effect| match effect {
            Effect::Upload(map, _) => Some(map),
            _ => None,
        });
        map.expect("an upload")
    }

    fn publication(&mut self) -> Publication {
        let mut effects = self.editor.take_effects().into_iter();
        let set = effects.find_map(|effect| match effect {
            Effect::Publish(set) => Some(set),
            _ => None,
        });
        set.expect("a publication")
    }

    fn has_quit(&mut self) -> bool {
        let effects = self.editor.take_effects();
        effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }

    fn board(&self) -> String {
        let text = self.editor.canvas.draft().to_text();
        text.lines().collect::<Vec<_>>().join("/")
    }

    fn frame(&mut self, width: u16, height: u16) -> Buffer {
        self.editor.resize(Size::new(width, height));
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let frame = terminal.draw(|frame| view::draw(&self.editor, frame, false));
        frame.unwrap().buffer.clone()
    }

    /// The text of an 80×24 screen.
    fn screen(&mut self) -> String {
        let frame = self.frame(80, 24);
        let text = |row: Rect| row.positions().map(|at| frame[at].symbol()).collect();
        frame
            .area
            .rows()
            .map(text)
            .collect::<Vec<String>>()
            .join("\n")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} in\n{screen}");
        self
    }
}
