//! The order and the filters of a search.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sokoban_client::{Search, Sort};
use sokoban_console::KeyCode;
use sokoban_difficulty::Label;

use super::catalogue::Scope;
use crate::app::Input;
use crate::ui::{Canvas, cycle};

const SORTS: [(Sort, &str); 5] = [
    (Sort::Newest, "newest"),
    (Sort::Top, "top"),
    (Sort::Popular, "popular"),
    (Sort::Easiest, "easiest"),
    (Sort::Hardest, "hardest"),
];
const LEAST_STARS: [f64; 3] = [3.0, 4.0, 4.5];
const SHOWN: [&str; 2] = ["all", "collections"];
const NAMES: [&str; 4] = ["Sort", "Difficulty", "Stars", "Show"];
/// The index of the filter that chooses among [`SHOWN`]. The ones before it are for maps.
const SHOW: usize = 3;
/// The columns between two filters.
const GAP: u16 = 2;
/// How many values each filter has. A first one that means `any` is counted.
const CHOICES: [usize; 4] = [
    SORTS.len(),
    Label::ALL.len() + 1,
    LEAST_STARS.len() + 1,
    SHOWN.len(),
];
/// The number by which a click names the first filter: beyond any row of the list.
const FIRST_ITEM: usize = usize::MAX - NAMES.len();

#[derive(Debug, Default)]
pub(super) struct Filters {
    focus: usize,
    values: [usize; 4],
}

impl Filters {
    fn label(&self) -> Option<Label> {
        Some(Label::ALL[self.values[1].checked_sub(1)?])
    }

    fn least_stars(&self) -> Option<f64> {
        Some(LEAST_STARS[self.values[2].checked_sub(1)?])
    }

    /// A collection has no difficulty or stars, so a choice of those, or of an order, lists maps.
    pub(super) fn scope(&self) -> Scope {
        match self.values {
            [0, 0, 0, 0] => Scope::Both,
            [.., 0] => Scope::Maps,
            _ => Scope::Collections,
        }
    }

    pub(super) fn show_collections(&mut self) {
        (self.focus, self.values[SHOW]) = (SHOW, 1);
    }

    fn applies(&self, filter: usize) -> bool {
        filter == SHOW || self.scope() != Scope::Collections
    }

    pub(super) fn search(&self, words: &str, cursor: Option<String>) -> Search {
        let scores = self.label().map(Label::scores);
        let mut search = Search::default();
        search.q = Some(words.to_owned());
        search.sort = SORTS[self.values[0]].0;
        search.min_difficulty = scores.as_ref().map(|scores| *scores.start());
        search.max_difficulty = scores.as_ref().map(|scores| *scores.end());
        search.min_rating = self.least_stars();
        search.cursor = cursor;
        search.covered = true;
        search
    }

    /// True if a value changed.
    pub(super) fn update(&mut self, input: &Input) -> bool {
        let (focus, by) = match *input {
            Input::Hover(item @ FIRST_ITEM..) => (item - FIRST_ITEM, 0),
            Input::Click(item @ FIRST_ITEM..) => (item - FIRST_ITEM, 1),
            Input::Key(key) => match key.code {
                KeyCode::Tab => (cycle(self.focus, 1, NAMES.len()), 0),
                KeyCode::BackTab => (cycle(self.focus, -1, NAMES.len()), 0),
                KeyCode::Left => (self.focus, -1),
                KeyCode::Right => (self.focus, 1),
                _ => return false,
            },
            _ => return false,
        };
        if !self.applies(focus) {
            return false;
        }
        self.focus = focus;
        self.values[focus] = cycle(self.values[focus], by, CHOICES[focus]);
        by != 0
    }

    /// In a narrow terminal, only the filter in focus.
    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let values = [
            SORTS[self.values[0]].1.to_owned(),
            self.label().map_or("any", Label::as_str).to_owned(),
            self.least_stars()
                .map_or("any".to_owned(), |stars| format!("{stars}+")),
            SHOWN[self.values[SHOW]].to_owned(),
        ];
        let theme = canvas.theme;
        let face = |index: usize| {
            let style = match index == self.focus {
                true => theme.focus,
                false => theme.strong,
            };
            let name = Span::styled(format!("{}: ", NAMES[index]), theme.faint);
            let value = Span::styled(format!("‹ {} ›", values[index]), style);
            (index, Line::from(vec![name, value]))
        };
        let shown = (0..NAMES.len()).filter(|&index| self.applies(index));
        let mut faces: Vec<_> = shown.map(face).collect();
        let room = |line: &Line| line.width() as u16 + GAP;
        if faces.iter().map(|(_, line)| room(line)).sum::<u16>() > area.width + GAP {
            faces.retain(|&(index, _)| index == self.focus);
        }
        for (index, line) in faces {
            let width = area.width.min(room(&line));
            canvas.line(area, line);
            canvas.control(Rect { width, ..area }, Input::Click(FIRST_ITEM + index));
            (area.x, area.width) = (area.x + width, area.width - width);
        }
    }
}
