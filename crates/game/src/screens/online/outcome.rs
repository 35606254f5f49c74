//! For a map of the service: saving a copy, submitting a win and giving stars.

use anyhow::Context as _;
use sokoban_client::{Client, Submitted};
use sokoban_engine::Lurd;

use crate::app::{Context, Go};
use crate::background::Task;
use crate::library::{Puzzle, Source};
use crate::ui::{Busy, Menu, stars};
use crate::unsent::Outbox;

/// The service and the id, if the puzzle is from the service now in use.
pub(crate) fn service_of(puzzle: &Puzzle, cx: &Context) -> Option<(Client, u64)> {
    let Source::Online { server, id } = &puzzle.source else {
        return None;
    };
    let client = cx
        .client()
        .ok()
        .filter(|client| client.server() == server)?;
    Some((client, *id))
}

/// A win on its way to the service's leaderboard.
pub(crate) struct Submission {
    client: Client,
    id: u64,
    task: Task<Submitted>,
    status: String,
}

impl Submission {
    /// `None` for a puzzle that is not the service's.
    pub(crate) fn send(
        puzzle: &Puzzle,
        solution: Lurd,
        assisted: bool,
        cx: &Context,
    ) -> Option<Self> {
        let (client, id) = service_of(puzzle, cx)?;
        let (task, status) = if client.is_logged_in() {
            let (outbox, guard) = (Outbox::of(&client), cx.exit_guard());
            let task = Task::spawn(move |_| {
                let _guard = guard;
                outbox.send(id, &solution, assisted)
            });
            (task, "Sending your solution ...")
        } else {
            (Task::idle(), "Run `sokoban login` to be ranked online.")
        };
        let status = status.to_owned();
        Some(Self {
            client,
            id,
            task,
            status,
        })
    }

    pub(crate) fn receive(&mut self) {
        self.status = match self.task.take() {
            Some(Ok(Submitted {
                rank,
                players,
                assisted,
                improved,
                ..
            })) => {
                let mark = match (assisted, improved) {
                    (false, _) => "",
                    (true, true) => "\nThe service marks it as assisted.",
                    (true, false) => "\nThat is your earlier record.",
                };
                format!(
                    "Online rank {} of {players} ({} by moves).{mark}\nHow many stars? Press 1 to 5.",
                    rank.pushes, rank.moves
                )
            }
            Some(Err(error)) => format!("{error:#}"),
            None => return,
        };
    }

    pub(crate) fn status(&self) -> &str {
        &self.status
    }

    /// `None` unless the player is logged in, which giving stars needs.
    pub(crate) fn rater(&self) -> Option<Rater> {
        let (client, id) = (self.client.clone(), self.id);
        client.is_logged_in().then_some(Rater { client, id })
    }
}

#[derive(Clone)]
pub(crate) struct Rater {
    client: Client,
    id: u64,
}

impl Rater {
    pub(crate) fn rate(&self, given: u8) -> Go {
        let Self { client, id } = self.clone();
        let send = move |_: &_| client.rate(id, given, None).context("cannot rate the map");
        Go::push(Busy::new("Sending your stars", send, move |rating, cx| {
            let (given, average) = (stars(given.into()), rating.average.unwrap_or(given.into()));
            cx.notify(format!(
                " You gave {given}. The average is now {average:.1}. "
            ));
            Go::Stay
        }))
    }

    pub(crate) fn prompt(&self) -> Menu {
        let words = [
            (5, "excellent"),
            (4, "good"),
            (3, "fair"),
            (2, "weak"),
            (1, "poor"),
        ];
        words
            .into_iter()
            .fold(Menu::new("How many stars?"), |menu, (given, word)| {
                let rater = self.clone();
                let rate = move |_: &mut Context| Ok(Go::back_then(rater.rate(given)));
                menu.item(stars(given.into()), rate).detail(word)
            })
    }
}
