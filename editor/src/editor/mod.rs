//! The editor's state, and how each event changes it. It draws nothing and starts no thread: what
//! it needs from outside, it asks for with an [`Effect`].

mod commands;
mod dialog;
mod feedback;
mod files;
mod layout;
mod mouse;
mod paste;
mod proofs;
mod publish;
mod replay;
mod trial;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;
use sokoban_client::NewMap;
use sokoban_console::{Event, Key, KeyCode};
use sokoban_engine::Point;
use sokoban_play::Playback;

use crate::analysis::{Analysis, Job};
use crate::drawing::Canvas;
use crate::file::{MapFile, Opened};
use crate::form::Form;
use crate::keymap::Command;
use crate::recovery::Work;
use crate::upload::Details;
use crate::wins::Win;
use proofs::Proof;

pub(crate) use dialog::{Purpose, Question};
pub(crate) use feedback::Feedback;
pub(crate) use layout::{Layout, PaletteItem, palette};
pub(crate) use trial::Trial;

/// What a background thread reports.
#[derive(Debug)]
pub(crate) enum Message {
    Analysis(u64, Analysis),
    Uploaded(Notice),
    BackupFailed(String),
}

#[derive(Debug)]
pub(crate) enum Effect {
    /// Cancel the last analysis, and start this one.
    Analyse(Job),
    /// Keep this for the next start, or with `None` nothing.
    Backup(Option<Work>),
    TakeOffer,
    DiscardOffer,
    Upload(NewMap),
    /// Put this text on the system's clipboard.
    Copy(String),
    Redraw,
    Quit,
}

/// Which part of the editor gets the keys.
#[derive(Debug, Default)]
pub(crate) enum Mode {
    #[default]
    Drawing,
    /// The list of keys, scrolled down by so many lines.
    Help(usize),
    Asking(Question),
    Filling(Purpose, Form),
    Playing(Trial),
    Watching(Playback),
}

/// A few lines above the key bar. `Err` is shown as an error.
type Notice = Result<String, String>;

#[derive(Debug)]
pub(crate) struct Editor {
    pub(crate) canvas: Canvas,
    pub(crate) mode: Mode,
    pub(crate) file: MapFile,
    pub(crate) feedback: Feedback,
    pub(crate) shades_dead_squares: bool,
    /// The cell at the top left of the screen.
    scroll: Point,
    /// The columns that a cell takes.
    cell_width: u16,
    size: Size,
    pub(crate) details: Details,
    wins: Arc<Vec<Win>>,
    /// Of the maps that were open before this one.
    earlier_proofs: Vec<Proof>,
    /// Lasts until the next key.
    notice: Option<Notice>,
    /// A message from a background thread. It lasts until Esc, so that typing cannot wipe it.
    lasting_notice: Option<Notice>,
    uploading: bool,
    /// Whether a button that went down on the canvas is still held.
    dragging: bool,
    /// The revision that was last analysed and backed up.
    reported: Option<u64>,
    effects: Vec<Effect>,
}

impl Editor {
    pub(crate) fn new(opened: Opened) -> Self {
        let mut editor = Self {
            canvas: Canvas::new(Default::default()),
            mode: Mode::Drawing,
            file: MapFile::default(),
            feedback: Feedback::default(),
            shades_dead_squares: false,
            scroll: Point::default(),
            cell_width: 1,
            size: Size::new(80, 24),
            details: Details::default(),
            wins: Arc::default(),
            earlier_proofs: Vec::new(),
            notice: None,
            lasting_notice: None,
            uploading: false,
            dragging: false,
            reported: None,
            effects: Vec::new(),
        };
        editor.load(opened);
        editor.report_change();
        editor
    }

    pub(crate) fn update(&mut self, event: Event<Message>) {
        let focus = self.focus();
        let is_key = matches!(event, Event::Key(_));
        match event {
            Event::Key(key) => self.press(key),
            Event::Mouse(mouse) => self.handle_mouse(mouse),
            Event::Paste(text) => match &mut self.mode {
                Mode::Drawing => self.paste(&text),
                Mode::Filling(_, form) => form.insert(text.trim_end_matches(['\r', '\n'])),
                _ => {}
            },
            Event::Tick if self.is_shown() => self.tick(),
            Event::Message(Message::Analysis(job_id, analysis)) => {
                self.feedback.take(job_id, analysis)
            }
            Event::Message(Message::Uploaded(notice)) => {
                (self.lasting_notice, self.uploading) = (Some(notice), false);
            }
            Event::Message(Message::BackupFailed(cause)) => {
                let text = format!("Save often: no copy of unsaved work can be kept ({cause}).");
                self.lasting_notice = Some(Err(text));
            }
            _ => {}
        }
        self.report_change();
        if is_key || self.focus() != focus {
            self.scroll_to_focus();
        }
    }

    pub(crate) fn resize(&mut self, size: Size) {
        if std::mem::replace(&mut self.size, size) != size {
            self.scroll = Point::default();
            self.scroll_to_focus();
        }
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// How often [`Event::Tick`] is wanted.
    pub(crate) fn tick_period(&self) -> Option<Duration> {
        match &self.mode {
            Mode::Playing(_) => Some(Trial::TICK),
            Mode::Watching(playback) => playback.period(),
            _ => None,
        }
    }

    pub(crate) fn is_uploading(&self) -> bool {
        self.uploading
    }

    pub(crate) fn unsaved_work(&self) -> Option<Work> {
        self.canvas.document.is_modified().then(|| Work {
            draft: self.canvas.document.draft().clone(),
            file: self.file.clone(),
            details: self.details.clone(),
            wins: self.wins.clone(),
        })
    }

    fn press(&mut self, key: Key) {
        if Command::of(key) == Some(Command::Redraw) {
            return self.run(Command::Redraw);
        }
        self.notice = None;
        match std::mem::take(&mut self.mode) {
            Mode::Drawing => match Command::of(key) {
                Some(command) => self.run(command),
                None => self.show_notice(format!("{key} does nothing here. ? lists every key.")),
            },
            Mode::Help(scroll) => match key.unmodified() {
                Some(KeyCode::Up) => self.scroll_help(scroll, -1),
                Some(KeyCode::Down) => self.scroll_help(scroll, 1),
                Some(KeyCode::PageUp) => self.scroll_help(scroll, -10),
                Some(KeyCode::PageDown) => self.scroll_help(scroll, 10),
                _ => self.run_if_global(key),
            },
            Mode::Asking(question) => self.answer(question, key),
            Mode::Filling(purpose, form) => self.fill_in(purpose, form, key),
            Mode::Playing(trial) => self.play(trial, key),
            Mode::Watching(playback) => self.watch(playback, key),
        }
    }

    fn tick(&mut self) {
        match &mut self.mode {
            Mode::Playing(trial) => {
                if let Some(result) = trial.tick() {
                    self.mode = Mode::Drawing;
                    self.show_notice(result);
                }
            }
            Mode::Watching(playback) => playback.pass_time(playback.period().unwrap_or_default()),
            _ => {}
        }
    }

    /// Runs the key's command if it is save, upload or quit, which work in every mode.
    fn run_if_global(&mut self, key: Key) {
        if let Some(command @ (Command::Save | Command::Upload | Command::Quit)) = Command::of(key)
        {
            self.run(command);
        }
    }

    fn scroll_help(&mut self, scroll: usize, lines: isize) {
        let last = layout::help_overflow(self.size);
        self.mode = Mode::Help(scroll.saturating_add_signed(lines).min(last));
    }

    fn report_change(&mut self) {
        let revision = Some(self.canvas.document.revision());
        if std::mem::replace(&mut self.reported, revision) != revision {
            self.analyse(Feedback::FIRST_TIME_LIMIT);
            self.back_up();
        }
    }

    fn analyse(&mut self, time_limit: Duration) {
        self.effects.push(Effect::Analyse(Job {
            job_id: self.feedback.restart(time_limit),
            draft: self.canvas.document.draft().clone(),
            wins: self.wins.clone(),
            time_limit,
        }));
    }

    fn back_up(&mut self) {
        self.effects.push(Effect::Backup(self.unsaved_work()));
    }

    fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some(Ok(text.into()));
    }

    fn show_error(&mut self, text: impl Into<String>) {
        self.notice = Some(Err(text.into()));
    }
}
