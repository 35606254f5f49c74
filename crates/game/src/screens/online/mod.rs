//! The service's collections and maps.

mod catalogue;
mod filters;
mod hardness;
mod outcome;
mod preview;
mod revision;
mod secrecy;

use std::collections::HashSet;
use std::time::Duration;

use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use sokoban_client::Client;
use sokoban_console::{Key, KeyCode};
use sokoban_engine::count;

use super::{Purpose, details};
use crate::app::{Context, Go, Input, Screen};
use crate::background::Task;
use crate::library::{Choice, Playlist, SolvedOnline};
use crate::ui::{BACK, Busy, Canvas, Field, List, Row, row};
use crate::unsent::Outbox;
use catalogue::{Batch, Item, Scope};
use filters::Filters;
pub(super) use outcome::{Submission, service_of};
use preview::Previews;
pub(super) use revision::Revision;
pub(super) use secrecy::withheld;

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
    items: Vec<Item>,
    previews: Previews,
    list: List,
    /// Set while there is another page.
    cursor: Option<String>,
    /// The cursors that this search has followed. A repeated one ends it, which prevents a loop.
    cursors: HashSet<String>,
    fetch: Task<Batch>,
    solved: Task<SolvedOnline>,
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
        let client = cx.client()?;
        let mut screen = Self {
            purpose,
            field: Field::new(100),
            filters: Filters::default(),
            items: Vec::new(),
            previews: Previews::new(&client),
            list: List::default(),
            cursor: None,
            cursors: HashSet::new(),
            fetch: Task::idle(),
            solved: Task::idle(),
            resend: Task::idle(),
            search_in: None,
            is_stale: true,
            offline_notice: None,
            client,
        };
        screen.reload();
        Ok(Go::push(screen))
    }

    fn reload(&mut self) {
        (self.offline_notice, self.previews) = (None, Previews::new(&self.client));
        let client = self.client.clone();
        self.solved = Task::spawn(move |_| SolvedOnline::fetch(&client));
        self.fetch(None);
    }

    fn fetch(&mut self, cursor: Option<String>) {
        let (client, scope) = (self.client.clone(), self.filters.scope());
        let search = self.filters.search(self.field.text().trim(), cursor);
        (self.cursor, self.search_in) = (None, None);
        self.fetch = Task::spawn(move |_| catalogue::fetch(&client, search, scope));
    }

    fn show(&mut self, batch: Batch) {
        if batch.is_first {
            (self.items, self.list, self.is_stale) = (Vec::new(), List::default(), false);
            self.cursors.clear();
        }
        self.items.extend(batch.items);
        let next = batch.next_cursor;
        self.cursor = next.filter(|next| self.cursors.insert(next.clone()));
    }

    fn tick(&mut self, time: Duration) {
        self.search_in = self.search_in.map(|left| left.saturating_sub(time));
        if self.search_in == Some(Duration::ZERO) {
            self.fetch(None);
        } else if self.cursor.is_some() && self.list.focus + LOOK_AHEAD >= self.items.len() {
            self.fetch(self.cursor.clone());
        } else if let Some(Item::Collection(collection)) = self.items.get(self.list.focus) {
            self.previews.ask(collection.id);
        }
    }

    fn take_page(&mut self) -> anyhow::Result<Go> {
        match self.fetch.take() {
            Some(Ok(batch)) => {
                if batch.is_first && !self.resend.is_running() {
                    let outbox = Outbox::of(&self.client);
                    self.resend = Task::spawn(move |_| Ok(outbox.resend()));
                }
                self.show(batch);
                self.offline_notice = None;
            }
            Some(Err(error)) => {
                self.show(self.saved_maps());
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

    /// The saved copies that match the search.
    fn saved_maps(&self) -> Batch {
        let (mut saved, words) = (self.client.saved_maps(), self.field.text().to_lowercase());
        let matches = |text: &String| text.to_lowercase().contains(words.trim());
        saved.retain(|map| matches(&map.title) || map.designer.iter().any(matches));
        let item = |map| Item::of_map(map, self.client.server());
        Batch {
            is_first: true,
            items: saved.iter().filter_map(item).collect(),
            next_cursor: None,
        }
    }

    /// The map in focus, among the listed maps.
    fn choice(&self) -> Option<Choice> {
        self.items.get(self.list.focus)?.puzzle()?;
        let above = self.items[..self.list.focus].iter();
        let index = above.filter_map(Item::puzzle).count();
        let puzzles = self.items.iter().filter_map(Item::puzzle).cloned();
        Some(Choice::new(
            &Playlist::of("Online", puzzles.collect()),
            index,
        ))
    }

    fn choose(&mut self, cx: &mut Context) -> Go {
        let (client, purpose) = (self.client.clone(), self.purpose);
        match &self.items[self.list.focus] {
            Item::Collection(collection) => {
                let id = collection.id;
                Go::push(Busy::new(
                    "Fetching the collection",
                    move |_| Playlist::fetch(&client, id),
                    move |levels, cx| purpose.browse(&levels, cx),
                ))
            }
            Item::MoreCollections => {
                self.filters.show_collections();
                self.is_stale = true;
                self.fetch(None);
                Go::Stay
            }
            Item::Map { .. } => self.choice().map_or(Go::Stay, |map| purpose.open(map, cx)),
        }
    }

    fn row(&self, index: usize, cx: &Context) -> Row {
        match &self.items[index] {
            Item::Collection(collection) => {
                let title = Span::styled(format!("≡ {}", collection.title), cx.theme().strong);
                Row::new(title, format!("{}     ", catalogue::size(collection)))
            }
            Item::MoreCollections => {
                Row::new(Span::styled("≡ More collections", cx.theme().faint), "")
            }
            Item::Map {
                puzzle, summary, ..
            } => {
                let label = vec![details::mark(puzzle, cx), puzzle.title.clone().into()];
                Row::new(label, summary)
            }
        }
    }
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
            Input::Key(RELOAD) => self.reload(),
            Input::Key(Key::ENTER) if self.is_stale => {}
            Input::Key(MORE) => return self.choice().map_or(Ok(Go::Stay), details::more),
            _ if self.list.update(&input, self.items.len(), &cx.keys) => return Ok(self.choose(cx)),
            _ => return Ok(Go::Pass),
        }
        Ok(Go::Stay)
    }

    fn receive(&mut self, cx: &mut Context) {
        self.previews.receive();
        if let Some(solved) = self.solved.take() {
            cx.take_solved_online(solved);
        }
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
        self.list
            .draw(canvas, rows, self.items.len(), |index| self.row(index, cx));
        match self.items.get(self.list.focus) {
            Some(Item::Map {
                puzzle, hardness, ..
            }) => {
                let side = hardness::draw(canvas, side, hardness);
                details::draw_details(canvas, side, puzzle, cx, MORE);
            }
            Some(Item::Collection(collection)) => self.previews.draw(canvas, side, collection, cx),
            Some(Item::MoreCollections) => {}
            None if self.is_stale || self.cursor.is_some() || self.fetch.is_running() => {}
            None if self.filters.scope() == Scope::Collections => {
                canvas.line(rows, "  No collection matches.")
            }
            None => canvas.line(rows, "  No map matches."),
        }
    }
}
