//! The side of the list while a collection has the focus.

use std::collections::HashMap;

use ratatui::layout::Rect;
use ratatui::text::Line;
use sokoban_client::{Client, Collection, credit};
use sokoban_console::wrap;
use sokoban_engine::{Game, Level};

use super::catalogue::size;
use crate::app::Context;
use crate::background::Task;
use crate::screens::details::draw_captioned;
use crate::ui::Canvas;

/// What a list of collections does not say about one.
struct Preview {
    map_ids: Vec<u64>,
    first_level: Option<Level>,
}

/// Fetches one preview at a time, so that scrolling sends few requests.
pub(super) struct Previews {
    client: Client,
    /// `None` while a preview is on its way, and if it could not be had.
    known: HashMap<u64, Option<Preview>>,
    fetch: Task<(u64, Preview)>,
}

impl Previews {
    pub(super) fn new(client: &Client) -> Self {
        Self {
            client: client.clone(),
            known: HashMap::new(),
            fetch: Task::idle(),
        }
    }

    pub(super) fn ask(&mut self, id: u64) {
        if self.fetch.is_running() || self.known.contains_key(&id) {
            return;
        }
        self.known.insert(id, None);
        let client = self.client.clone();
        self.fetch = Task::spawn(move |_| {
            let map_ids = client.collection(id)?.map_ids;
            let first = map_ids.first().map(|&first| client.playable_map(first));
            let first_level = first.transpose()?.map(|(_, level)| level);
            let preview = Preview {
                map_ids,
                first_level,
            };
            Ok((id, preview))
        });
    }

    pub(super) fn receive(&mut self) {
        if let Some(Ok((id, preview))) = self.fetch.take() {
            self.known.insert(id, Some(preview));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, set: &Collection, cx: &Context) {
        if area.is_empty() {
            return;
        }
        let preview = self.known.get(&set.id).and_then(Option::as_ref);
        let mut facts = format!("Collection {}, {}", set.id, size(set));
        let ids = preview.iter().flat_map(|preview| &preview.map_ids);
        if let solved @ 1.. = ids
            .filter(|&&id| cx.solved_online.has(self.client.server(), id))
            .count()
        {
            facts += &format!(", {solved} solved");
        }
        let wrapped = |text: &str, most| wrap(text, area.width).into_iter().take(most);
        let credit = credit(set.designer.as_deref(), set.author.as_deref()).unwrap_or_default();
        let mut lines: Vec<_> = wrapped(&credit, 2).map(Line::from).collect();
        lines.extend(wrapped(&facts, 2).map(|line| Line::styled(line, canvas.theme.faint)));
        lines.extend(wrapped(&set.description, 4).map(Line::from));
        let level = preview.and_then(|preview| preview.first_level.as_ref());
        draw_captioned(canvas, area, level.map(Game::new).as_ref(), lines);
    }
}
