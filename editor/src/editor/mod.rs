//! The editor's state, and how each event changes it. It draws nothing and starts no thread: what
//! it needs from outside, it asks for with an [`Effect`].

mod commands;
mod dialog;
mod feedback;
mod files;
mod history;
mod layout;
mod list;
mod mouse;
mod pages;
mod paste;
mod proofs;
mod publish;
mod replay;
mod review;
mod saving;
mod trial;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;
use sokoban_client::NewMap;
use sokoban_console::{Event, Key, KeyCode};
use sokoban_engine::{Draft, Point};
use sokoban_play::Playback;

use crate::advice::{Advice, ReviewJob};
use crate::analysis::{Analysis, Job};
use crate::drawing::Canvas;
use crate::file::{MapFile, Opened};
use crate::form::Form;
use crate::keymap::Command;
use crate::published::{Publication, Published};
use crate::recovery::Work;
use crate::set::{Contents, PageId, Set};
use crate::survey::{Survey, Verdicts};
use history::History;
use proofs::Proof;

pub(crate) use dialog::{Purpose, Question};
pub(crate) use feedback::Feedback;
pub(crate) use layout::{Layout, PaletteItem, palette};
pub(crate) use list::LIST_KEYS;
pub(crate) use review::Comparison;
pub(crate) use trial::Trial;

/// What a background thread reports.
#[derive(Debug)]
pub(crate) enum Message {
    Analysis(u64, Analysis),
    Advice(u64, Advice),
    Verdicts(u64, Verdicts),
    Uploaded(Notice),
    /// The set of this opening is now the collection with this id.
    Published(u64, u64),
    BackupFailed(String),
}

#[derive(Debug)]
pub(crate) enum Effect {
    /// Cancel the last analysis and review, and start this analysis.
    Analyse(Job),
    /// Cancel the last review, and start this one.
    Review(ReviewJob),
    /// Cancel the last survey, and start this one, if any.
    Survey(Option<Survey>),
    /// Keep this for the next start, or with `None` nothing.
    Backup(Option<Work>),
    TakeOffer,
    DiscardOffer,
    /// With the id of the map that it revises, if any.
    Upload(NewMap, Option<u64>),
    Publish(Publication),
    /// Put this text on the system's clipboard.
    Copy(String),
    Redraw,
    Quit,
}

/// Which part of the editor gets the keys.
#[derive(Debug, Default)]
pub(crate) enum Mode {
    /// The drawing, or the list of levels while that is shown.
    #[default]
    Drawing,
    /// The list of keys, scrolled down by so many lines.
    Help(usize),
    Asking(Question),
    Filling(Purpose, Form),
    Playing(Trial),
    Watching(Playback),
    Comparing(Box<Comparison>),
    /// The preview of the suggestion with this index.
    Suggesting(usize),
}

/// A few lines above the key bar. `Err` is shown as an error.
type Notice = Result<String, String>;

#[derive(Debug)]
pub(crate) struct Editor {
    pub(crate) set: Set,
    /// The current page of the set.
    pub(crate) canvas: Canvas,
    /// That page's board in the source, if it has one.
    original: Option<Arc<Draft>>,
    /// The canvases of the other pages that were visited, with their undo steps.
    parked: HashMap<PageId, Canvas>,
    history: History,
    /// The set and its number of wins as they were last read or written. `None` after a restore.
    saved: Option<(Contents, usize)>,
    /// What the author has agreed to lose in a save to this path.
    accepted_losses: (PathBuf, Vec<String>),
    /// Counts the files that were opened.
    opening: u64,
    pub(crate) verdicts: Verdicts,
    pub(crate) mode: Mode,
    pub(crate) is_listing: bool,
    pub(crate) file: Arc<MapFile>,
    pub(crate) feedback: Feedback,
    pub(crate) shades_dead_squares: bool,
    pub(crate) marks_spare_cells: bool,
    /// The cell at the top left of the screen.
    scroll: Point,
    /// The columns that a cell takes.
    cell_width: u16,
    size: Size,
    /// Of the maps that were open before this one.
    earlier_proofs: Vec<Proof>,
    /// Lasts until the next key.
    notice: Option<Notice>,
    /// A message from a background thread. It lasts until Esc, so that typing cannot wipe it.
    lasting_notice: Option<Notice>,
    uploading: bool,
    pub(crate) published: Published,
    /// Whether a button that went down on the canvas is still held.
    dragging: bool,
    /// The revision that was last analysed and backed up.
    reported: Option<u64>,
    effects: Vec<Effect>,
}

impl Editor {
    pub(crate) fn new(opened: Opened) -> Self {
        let mut editor = Self {
            set: Set::default(),
            canvas: Canvas::new(Default::default()),
            original: None,
            parked: HashMap::new(),
            history: History::default(),
            saved: None,
            accepted_losses: Default::default(),
            opening: 0,
            verdicts: Verdicts::default(),
            mode: Mode::Drawing,
            is_listing: false,
            file: Arc::default(),
            marks_spare_cells: true,
            feedback: Feedback::default(),
            shades_dead_squares: false,
            scroll: Point::default(),
            cell_width: 1,
            size: Size::new(80, 24),
            earlier_proofs: Vec::new(),
            notice: None,
            lasting_notice: None,
            uploading: false,
            published: Published::default(),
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
                Mode::Drawing if self.is_listing => self.paste_levels(&text),
                Mode::Drawing => self.paste(&text),
                Mode::Filling(_, form) => form.insert(text.trim_end_matches(['\r', '\n'])),
                _ => {}
            },
            Event::Tick if self.is_shown() => self.tick(),
            Event::Message(Message::Analysis(job_id, analysis)) => {
                self.feedback.take(job_id, analysis);
                self.review_after_verdict();
                self.list_the_verdict();
            }
            Event::Message(Message::Advice(job_id, advice)) => self.feedback.advise(job_id, advice),
            Event::Message(Message::Verdicts(opening, found)) if opening == self.opening => {
                self.verdicts.merge(&found, &self.set);
            }
            Event::Message(Message::Uploaded(notice)) => {
                (self.lasting_notice, self.uploading) = (Some(notice), false);
            }
            Event::Message(Message::Published(opening, id)) if opening == self.opening => {
                self.published.id = Some(id);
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
            Mode::Comparing(comparison) => comparison.period(),
            _ => None,
        }
    }

    pub(crate) fn is_uploading(&self) -> bool {
        self.uploading
    }

    pub(crate) fn unsaved_work(&self) -> Option<Work> {
        self.is_modified().then(|| Work {
            set: self.set.clone(),
            file: self.file.clone(),
        })
    }

    fn press(&mut self, key: Key) {
        if Command::of(key) == Some(Command::Redraw) {
            return self.run(Command::Redraw);
        }
        self.notice = None;
        match std::mem::take(&mut self.mode) {
            Mode::Drawing if self.is_listing => self.press_in_list(key),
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
            Mode::Comparing(comparison) => self.compare(comparison, key),
            Mode::Suggesting(index) => self.browse_suggestions(index, key),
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
            Mode::Comparing(comparison) => comparison.tick(),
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
        self.record_strokes();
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
            wins: self.set.own_wins(self.set.page().id),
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
