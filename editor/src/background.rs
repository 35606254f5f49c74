//! The threads that analyse, review, back up and upload the levels.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use sokoban_client::Client;
use sokoban_console::{Event, Messenger};
use sokoban_files::Folder;

use crate::advice::ReviewJob;
use crate::analysis::Job;
use crate::editor::{Editor, Effect, Message};
use crate::recovery::{Slot, Work};
use crate::survey::Survey;
use crate::upload;
use crate::worker::{Cancellable, Worker};

/// Limits how often the backup is written while a key is held.
const BACKUP_PAUSE: Duration = Duration::from_millis(50);

/// It ends with a receipt, or with the reason for a failure.
type Upload = JoinHandle<Result<String, String>>;

pub(crate) struct Background {
    messenger: Messenger<Message>,
    client: Client,
    /// Validates on a thread of its own, so that errors show even while a search is slow to stop.
    inspector: Worker<Job>,
    solver: Cancellable<Job>,
    reviewer: Cancellable<ReviewJob>,
    surveyor: Cancellable<Survey>,
    backups: Worker<(Arc<Slot>, Option<Work>)>,
    slot: Option<Arc<Slot>>,
    /// The slot of the abandoned work that the author is asked about.
    offered: Option<Slot>,
    uploads: Vec<Upload>,
}

impl Background {
    pub(crate) fn start(messenger: Messenger<Message>, client: Client) -> io::Result<Self> {
        let [
            to_inspector,
            to_solver,
            to_reviewer,
            to_surveyor,
            to_backups,
        ] = [(); 5].map(|()| messenger.clone());
        let mut has_warned = false;
        Ok(Self {
            inspector: Worker::start(move |job: Job| {
                to_inspector.send(Message::Analysis(job.job_id, job.inspect()));
            })?,
            solver: Cancellable::start(move |job: Job, cancel| {
                job.search(cancel, |analysis| {
                    to_solver.send(Message::Analysis(job.job_id, analysis));
                });
            })?,
            reviewer: Cancellable::start(move |job: ReviewJob, cancel| {
                job.run(cancel, |advice| {
                    to_reviewer.send(Message::Advice(job.job_id, advice));
                });
            })?,
            surveyor: Cancellable::start(move |survey: Survey, cancel| {
                survey.run(cancel, |found| {
                    to_surveyor.send(Message::Verdicts(survey.opening, found));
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
            slot: None,
            offered: None,
            uploads: Vec::new(),
        })
    }

    pub(crate) fn find_slots(&mut self, editor: &mut Editor, may_ask: bool) {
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

    pub(crate) fn perform(&mut self, effect: Effect) -> io::Result<()> {
        match effect {
            Effect::Analyse(job) => {
                self.reviewer.cancel();
                self.inspector.submit(job.clone());
                self.solver.submit(job);
            }
            Effect::Review(job) => self.reviewer.submit(job),
            Effect::Survey(Some(survey)) => self.surveyor.submit(survey),
            Effect::Survey(None) => self.surveyor.cancel(),
            Effect::Backup(work) => {
                if let Some(slot) = &self.slot {
                    self.backups.submit((slot.clone(), work));
                }
            }
            Effect::TakeOffer => self.slot = self.offered.take().map(Arc::new),
            Effect::DiscardOffer => drop(self.offered.take().map(|slot| slot.keep(None))),
            Effect::Upload(map, revises) => {
                self.upload(move |client, _| upload::send(client, &map, revises))?
            }
            Effect::Publish(set) => self.upload(move |client, messenger| {
                let (id, receipt) = set.send(client)?;
                messenger.send(Message::Published(set.opening, id));
                Ok(receipt)
            })?,
            Effect::Copy(_) | Effect::Quit | Effect::Redraw => {}
        }
        Ok(())
    }

    fn upload(
        &mut self,
        send: impl FnOnce(&Client, &Messenger<Message>) -> Result<String, String> + Send + 'static,
    ) -> io::Result<()> {
        // The author may have logged in since the editor started.
        let (client, messenger) = (self.client.with_latest_login(), self.messenger.clone());
        self.uploads.push(thread::Builder::new().spawn(move || {
            let result = send(&client, &messenger);
            messenger.send(Message::Uploaded(result.clone()));
            result
        })?);
        Ok(())
    }

    /// Stops the work and leaves `abandoned`, or nothing, for the next start. Gives whether that
    /// succeeded, and the uploads, which may still be under way.
    pub(crate) fn finish(self, abandoned: Option<&Work>) -> (bool, Vec<Upload>) {
        self.solver.cancel();
        self.reviewer.cancel();
        self.surveyor.cancel();
        self.backups.finish();
        let is_kept = self.slot.is_some_and(|slot| slot.keep(abandoned).is_ok());
        (is_kept, self.uploads)
    }
}
