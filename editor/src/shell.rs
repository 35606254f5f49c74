//! The event loop: it owns the terminal and the threads, and carries out the editor's effects.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Context;
use sokoban_client::Client;
use sokoban_engine::printable;
use sokoban_program::{Folder, note, print_line};
use sokoban_solver::Cancel;
use sokoban_terminal::{Capture, Event, Messenger, MouseAction, Session, Signal, colour_allowed};

use crate::analysis::Job;
use crate::editor::{Editor, Effect, Message};
use crate::file::Opened;
use crate::recovery::{Slot, Work};
use crate::worker::Worker;
use crate::{upload, view};

/// Spares the disk while a key is held.
const BACKUP_PAUSE: Duration = Duration::from_millis(50);

enum Ending {
    Quit,
    InputEnded,
    Signal(Signal),
}

pub(crate) fn run(opened: Opened, client: &Client) -> anyhow::Result<()> {
    let mut session = Session::open(Capture::All).context("cannot use the terminal")?;
    let mut editor = Editor::new(opened);
    let mut background = Background::start(session.messenger(), client.clone())?;
    // A script's keys are meant for the drawing, not for a question that it cannot foresee.
    background.find_slots(&mut editor, session.size().is_some());
    let ending = take_events(&mut session, &mut editor, &mut background);
    drop(session);

    background.cancel.cancel();
    background.backups.finish();
    let abandoned = editor
        .unsaved_work()
        .filter(|_| !matches!(ending, Ok(Ending::Quit)));
    match background
        .slot
        .as_ref()
        .map(|slot| slot.keep(abandoned.as_ref()))
    {
        _ if abandoned.is_none() => {}
        Some(Ok(())) => note("The map is not saved. The next start of the editor will offer it."),
        _ => note("The map is not saved, and no copy of it could be kept."),
    }
    drop(background.slot);
    for proof in editor.proofs() {
        let (map, win) = (printable(&proof.map), proof.win);
        note(format!(
            "Your solution of {map}, for `sokoban upload --solution`: {win}"
        ));
    }
    // An edit token is given only once, so receipts stay on the normal screen.
    let is_signalled = matches!(ending, Ok(Ending::Signal(_)));
    for upload in background.uploads {
        let is_awaited = !upload.is_finished() || editor.is_uploading();
        if upload.is_finished() || !is_signalled {
            match upload.join() {
                Ok(Ok(receipt)) => drop(print_line(receipt)),
                Ok(Err(reason)) if is_awaited => note(reason),
                _ => {}
            }
        }
    }
    match ending.context("cannot use the terminal")? {
        Ending::Signal(signal) => signal.exit(),
        Ending::Quit | Ending::InputEnded => Ok(()),
    }
}

fn take_events(
    session: &mut Session<Message>,
    editor: &mut Editor,
    background: &mut Background,
) -> io::Result<Ending> {
    let colour = colour_allowed();
    let mut tick_period = None;
    loop {
        if let Some(size) = session.size() {
            editor.resize(size);
        }
        // Drawing comes before the effects, whose threads could take the processor from it.
        session.draw(|frame| view::draw(editor, frame, colour))?;
        for effect in editor.take_effects() {
            match effect {
                Effect::Quit => return Ok(Ending::Quit),
                Effect::Redraw => {
                    session.repaint();
                    session.draw(|frame| view::draw(editor, frame, colour))?;
                }
                Effect::Copy(text) => session.copy(&text),
                effect => background.perform(effect)?,
            }
        }
        if tick_period != editor.tick_period() {
            tick_period = editor.tick_period();
            session.tick_every(tick_period);
        }
        loop {
            match session.next_event() {
                Event::Signal(signal) => return Ok(Ending::Signal(signal)),
                Event::InputEnded => return Ok(Ending::InputEnded),
                Event::Mouse(mouse) if mouse.action == MouseAction::Moved => {}
                event => break editor.update(event),
            }
        }
    }
}

struct Background {
    messenger: Messenger<Message>,
    client: Client,
    /// Apart from the solver, so that a search that is slow to stop holds no errors back.
    inspector: Worker<Job>,
    solver: Worker<(Job, Cancel)>,
    cancel: Cancel,
    backups: Worker<(Arc<Slot>, Option<Work>)>,
    slot: Option<Arc<Slot>>,
    /// The slot of the abandoned work that the author is asked about.
    offered: Option<Slot>,
    uploads: Vec<JoinHandle<Result<String, String>>>,
}

impl Background {
    fn start(messenger: Messenger<Message>, client: Client) -> io::Result<Self> {
        let [to_inspector, to_solver, to_backups] = [(); 3].map(|()| messenger.clone());
        let mut has_warned = false;
        Ok(Self {
            inspector: Worker::start(move |job: Job| {
                to_inspector.send(Message::Insight(job.ticket, job.inspect()));
            })?,
            solver: Worker::start(move |(job, cancel): (Job, Cancel)| {
                job.search(&cancel, |insight| {
                    to_solver.send(Message::Insight(job.ticket, insight));
                });
            })?,
            backups: Worker::start(move |(slot, work): (Arc<Slot>, Option<Work>)| {
                if let Err(error) = slot.keep(work.as_ref())
                    && !std::mem::replace(&mut has_warned, true)
                {
                    to_backups.send(Message::BackupFailed(format!("{error:#}")));
                }
                thread::sleep(BACKUP_PAUSE);
            })?,
            messenger,
            client,
            cancel: Cancel::default(),
            slot: None,
            offered: None,
            uploads: Vec::new(),
        })
    }

    fn find_slots(&mut self, editor: &mut Editor, may_ask: bool) {
        let folder = Folder::Data.path().map(|data| data.join("unsaved"));
        if let Some(folder) = folder.as_ref().filter(|_| may_ask) {
            let (mut slots, works): (Vec<_>, _) = Slot::abandoned(folder).into_iter().unzip();
            self.offered = editor.offer(works).map(|index| slots.swap_remove(index));
        }
        let folder = folder.ok_or_else(|| io::Error::other("there is no home folder"));
        match folder.and_then(|folder| Slot::create(&folder)) {
            Ok(slot) => self.slot = Some(Arc::new(slot)),
            Err(error) => editor.update(Event::Message(Message::BackupFailed(error.to_string()))),
        }
    }

    fn perform(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::Analyse(job) => {
                std::mem::take(&mut self.cancel).cancel();
                self.inspector.submit(job.clone());
                self.solver.submit((job, self.cancel.clone()));
            }
            Effect::Backup(work) => {
                if let Some(slot) = &self.slot {
                    self.backups.submit((slot.clone(), work));
                }
            }
            Effect::TakeOffer => self.slot = self.offered.take().map(Arc::new),
            Effect::DiscardOffer => drop(self.offered.take().map(|slot| slot.keep(None))),
            Effect::Upload(map) => {
                let (client, messenger) = (self.client.clone(), self.messenger.clone());
                self.uploads.push(thread::Builder::new().spawn(move || {
                    let result = upload::send(&client, &map);
                    messenger.send(Message::Uploaded(result.clone()));
                    result
                })?);
            }
            Effect::Copy(_) | Effect::Quit | Effect::Redraw => {}
        }
        Ok(())
    }
}
