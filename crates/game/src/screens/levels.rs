//! The levels of a collection, with a preview of the one in focus.

use std::sync::Arc;

use ratatui::text::Span;
use sokoban_console::{Key, wrap};
use sokoban_solver::Measure;

use super::Purpose;
use super::details::{draw_details, is_solved, mark, more, split};
use crate::app::{Context, Go, Input, Screen};
use crate::library::{Choice, Playlist};
use crate::ui::{BACK, Canvas, List, Row};

/// Larger collections are not gone through to count what is solved.
const MAX_COUNTED: usize = 2000;
const MORE: char = 'm';
const EDIT: char = 'e';

pub(crate) struct Levels {
    levels: Arc<Playlist>,
    purpose: Purpose,
    list: List,
    solved: usize,
    /// The level that had been opened last when this screen was last on top.
    last_opened: Option<usize>,
}

impl Levels {
    /// The focus starts on the first level that is not solved.
    pub(crate) fn new(levels: &Arc<Playlist>, purpose: Purpose, cx: &Context) -> Self {
        let mut screen = Self {
            levels: levels.clone(),
            purpose,
            list: List::at(Self::first_unsolved(levels, cx)),
            solved: Self::solved(levels, cx),
            last_opened: None,
        };
        screen.last_opened = screen.opened(cx);
        screen
    }

    pub(crate) fn first_unsolved(levels: &Playlist, cx: &Context) -> usize {
        let unsolved = levels.find(0..levels.len(), |puzzle| !is_solved(puzzle, cx));
        unsolved
            .or_else(|| levels.find(0..levels.len(), |_| true))
            .unwrap_or(0)
    }

    pub(super) fn solved(levels: &Playlist, cx: &Context) -> usize {
        let counted = (0..levels.len()).take_while(|_| levels.len() <= MAX_COUNTED);
        let puzzles = counted.flat_map(|index| levels.get(index));
        puzzles.filter(|puzzle| is_solved(puzzle, cx)).count()
    }

    fn opened(&self, cx: &Context) -> Option<usize> {
        let choice = cx.chosen.as_ref()?;
        Arc::ptr_eq(&choice.list, &self.levels).then_some(choice.index)
    }

    fn row(&self, index: usize, cx: &Context) -> Row {
        let digits = self.levels.len().to_string().len();
        let number = Span::styled(format!("{:>digits$} ", index + 1), cx.theme().faint);
        let Ok(puzzle) = self.levels.get(index) else {
            let label = Span::styled("  cannot be played", cx.theme().bad);
            return Row::new(vec![number, label], "");
        };
        let best = cx
            .progress()
            .best(cx.player(), puzzle.key(), Measure::Pushes);
        let score = best.map(|best| format!("{}%", cx.progress().score(puzzle.key(), best.pushes)));
        // An untitled level is named after its collection, which the top bar shows already.
        let own_part = puzzle.title.strip_prefix(&self.levels.title);
        let title = match own_part.and_then(|part| part.trim().parse::<usize>().ok()) {
            Some(number) => format!("Level {number}"),
            None => puzzle.title.clone(),
        };
        let label = vec![number, mark(puzzle, cx), title.into()];
        Row::new(label, score.unwrap_or_default())
    }
}

impl Screen for Levels {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        let is_chosen = self.list.update(&input, self.levels.len(), &cx.keys);
        let choice = Choice::new(&self.levels, self.list.focus);
        Ok(match input {
            _ if self.levels.len() == 0 => Go::Pass,
            _ if is_chosen => {
                self.last_opened = None;
                self.purpose.open(choice, cx)
            }
            Input::Key(key) if key == MORE.into() => more(choice)?,
            Input::Key(key) if key == EDIT.into() => Purpose::Edit.open(choice, cx),
            Input::Resumed => {
                let opened = self.opened(cx);
                if std::mem::replace(&mut self.last_opened, opened) != opened {
                    self.list.focus = opened.unwrap_or(self.list.focus);
                }
                self.solved = Self::solved(&self.levels, cx);
                Go::Stay
            }
            _ => Go::Pass,
        })
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let total = self.levels.len();
        let corner = match total <= MAX_COUNTED {
            true => format!("{} of {total} solved", self.solved),
            false => format!("{total} levels"),
        };
        let open = (Key::ENTER, self.purpose.verb());
        let buttons = [
            open,
            (MORE.into(), "replays and more"),
            (EDIT.into(), "editor"),
            BACK,
        ];
        let body = canvas.credited_page(&self.levels.title, &self.levels.credit, &corner, &buttons);
        let (rows, side) = split(body, (body.width / 3).clamp(32, 48));
        self.list
            .draw(canvas, rows, total, |index| self.row(index, cx));
        match self.levels.get(self.list.focus) {
            _ if total == 0 => canvas.line(rows, "  No map here yet."),
            Ok(puzzle) => draw_details(canvas, side, puzzle, cx, MORE.into()),
            Err(error) => {
                for (area, line) in side.rows().zip(wrap(&format!("{error:#}"), side.width)) {
                    canvas.line(area, line);
                }
            }
        }
    }
}
