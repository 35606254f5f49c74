//! The service's maps.

mod filters;
mod hardness;
mod outcome;

use std::collections::HashSet;
use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use sokoban_client::{Client, Map, Page};
use sokoban_console::{Key, KeyCode};
use sokoban_engine::count;

use super::{Purpose, details};
use crate::app::{Context, Go, Input, Screen};
use crate::background::Task;
use crate::library::{Choice, Playlist, Puzzle};
use crate::ui::{BACK, Canvas, Field, List, Row, row};
use crate::unsent::Outbox;
use filters::Filters;
pub(super) use outcome::{Submission, keep_a_copy, service_of};

/// Typing must pause this long before a search is sent.
const TYPING_PAUSE: Duration = Duration::from_millis(250);
/// The next page is fetched when the focus comes this near the end.
const LOOK_AHEAD: usize = 10;
const MORE: Key = Key::control('o');
const RELOAD: Key = Key::control('r');

pub(super) struct Online {
    purpose: Purpose,
    client: Client,
    field: Field,
    filters: Filters,
    /// Each with its difficulty and stars in a few columns, and its difficulty in words.
    maps: Vec<(Puzzle, String, String)>,
    list: List,
    /// Set while there is another page.
    cursor: Option<String>,
    /// The cursors that this search has followed. A repeated one ends it, which prevents a loop.
    cursors: HashSet<String>,
    /// Whether the page is the first, and the page.
    fetch: Task<(bool, Page<Map>)>,
    /// Sends the wins that were waiting for the service, and counts them.
    resend: Task<usize>,
    search_in: Option<Duration>,
    /// Whether the list on the screen is not yet the one that was asked for.
    is_stale: bool,
    /// Set while the list holds saved maps because the service cannot be reached.
    offline_notice: Option<&'static str>,
}

impl Online {
    pub(super) fn open(purpose: Purpose, cx: &Context) -> anyhow::Result<Go> {
        let mut screen = Self {
            purpose,
            client: cx.client()?,
            field: Field::new(100),
            filters: Filters::default(),
            maps: Vec::new(),
            list: List::default(),
            cursor: None,
            cursors: HashSet::new(),
            fetch: Task::idle(),
            resend: Task::idle(),
            search_in: None,
            is_stale: true,
            offline_notice: None,
        };
        screen.fetch(None);
        Ok(Go::push(screen))
    }

    fn fetch(&mut self, cursor: Option<String>) {
        let (client, is_first) = (self.client.clone(), cursor.is_none());
        let search = self.filters.search(self.field.text().trim(), cursor);
        (self.cursor, self.search_in) = (None, None);
        self.fetch = Task::spawn(move |_| Ok((is_first, client.search(&search)?)));
    }

    fn show(&mut self, maps: &[Map], is_first: bool) {
        if is_first {
            (self.maps, self.list, self.is_stale) = (Vec::new(), List::default(), false);
            self.cursors.clear();
        }
        let server = self.client.server();
        self.maps.extend(maps.iter().filter_map(|map| {
            Some((
                Puzzle::online(map, server)?,
                summary(map),
                hardness::describe(map),
            ))
        }));
    }

    fn tick(&mut self, time: Duration) {
        self.search_in = self.search_in.map(|left| left.saturating_sub(time));
        if self.search_in == Some(Duration::ZERO) {
            self.fetch(None);
        } else if self.cursor.is_some() && self.list.focus + LOOK_AHEAD >= self.maps.len() {
            self.fetch(self.cursor.clone());
        }
    }

    fn take_page(&mut self) -> anyhow::Result<Go> {
        match self.fetch.take() {
            Some(Ok((is_first, page))) => {
                self.show(&page.items, is_first);
                self.cursor = page
                    .next_cursor
                    .filter(|next| self.cursors.insert(next.clone()));
                self.offline_notice = None;
                if is_first && !self.resend.is_running() {
                    let outbox = Outbox::of(&self.client);
                    self.resend = Task::spawn(move |_| Ok(outbox.resend()));
                }
            }
            Some(Err(error)) => {
                let (mut saved, words) =
                    (self.client.saved_maps(), self.field.text().to_lowercase());
                let matches = |text: &String| text.to_lowercase().contains(words.trim());
                saved.retain(|map| matches(&map.title) || map.designer.iter().any(matches));
                self.show(&saved, true);
                if self
                    .offline_notice
                    .replace("Offline: only maps you have played.")
                    .is_none()
                {
                    return Err(error.context("cannot list the service's maps"));
                }
            }
            None => {}
        }
        Ok(Go::Stay)
    }

    fn choice(&self) -> Choice {
        let puzzles = self.maps.iter().map(|(puzzle, ..)| puzzle.clone());
        Choice::new(&Playlist::of("Online", puzzles.collect()), self.list.focus)
    }
}

fn summary(map: &Map) -> String {
    let label = map
        .difficulty
        .as_ref()
        .map(|hardness| hardness.label.clone());
    let label = label.unwrap_or_else(|| map.verification.status.to_string());
    let stars = map.rating.average.map(|average| format!("★{average:.1}"));
    format!("{label} {:>4}", stars.unwrap_or_default())
}

impl Screen for Online {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if self.field.update(&input) || self.filters.update(&input) {
            (self.search_in, self.fetch) = (Some(TYPING_PAUSE), Task::idle());
            (self.cursor, self.is_stale) = (None, true);
            return Ok(Go::Stay);
        }
        match input {
            Input::Tick(time) => self.tick(time),
            Input::Ready | Input::Resumed => return self.take_page(),
            Input::Key(key) if matches!(key.code, KeyCode::Tab | KeyCode::BackTab) => {}
            Input::Key(RELOAD) => {
                self.offline_notice = None;
                self.fetch(None);
            }
            Input::Key(Key::ENTER) if self.is_stale => {}
            Input::Key(MORE) if !self.maps.is_empty() => return details::more(self.choice()),
            _ if self.list.update(&input, self.maps.len(), &cx.keys) => {
                return Ok(self.purpose.open(self.choice(), cx));
            }
            _ => return Ok(Go::Pass),
        }
        Ok(Go::Stay)
    }

    fn receive(&mut self, cx: &mut Context) {
        if let Some(Ok(taken @ 1..)) = self.resend.take() {
            let wins = count(taken, "earlier win", "earlier wins");
            cx.notify(format!(" Sent {wins} to the service. "));
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let mut corner = self.client.server().to_owned();
        if let Some(user) = self.client.user() {
            corner = format!("{user} at {corner}");
        }
        let buttons = [
            (Key::ENTER, self.purpose.verb()),
            (KeyCode::Tab.into(), "filter"),
            (KeyCode::Right.into(), "change it"),
            (MORE, "more"),
            (RELOAD, "reload"),
            BACK,
        ];
        let body = canvas.page("Online", &corner, &buttons);
        let head = body.inner(Margin::new(2, u16::from(body.height > 12)));
        let label = match self.fetch.is_running() {
            true => format!("Search{}", cx.spinner()),
            false => "Search:".to_owned(),
        };
        self.field.draw(canvas, head, &label);
        match self.offline_notice {
            Some(offline_notice) => {
                canvas.line(row(head, 1), Span::styled(offline_notice, canvas.theme.bad))
            }
            None => self.filters.draw(canvas, row(head, 1)),
        }

        let below = Rect::new(body.x, head.y + 2, body.width, body.bottom() - head.y - 2);
        let (rows, side) = details::split(below, (body.width / 2).clamp(44, 60));
        self.list.draw(canvas, rows, self.maps.len(), |index| {
            let (puzzle, summary, _) = &self.maps[index];
            Row::new(
                vec![details::mark(puzzle, cx), puzzle.title.clone().into()],
                summary,
            )
        });
        match self.maps.get(self.list.focus) {
            Some((puzzle, _, words)) => {
                let side = hardness::draw(canvas, side, words);
                details::draw_details(canvas, side, puzzle, cx, MORE);
            }
            None if self.is_stale || self.cursor.is_some() || self.fetch.is_running() => {}
            None => canvas.line(rows, "  No map matches."),
        }
    }
}
