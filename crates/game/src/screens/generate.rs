//! Freshly generated maps.

use std::time::Duration;

use anyhow::Context as _;
use ratatui::text::Span;
use sokoban_console::Key;
use sokoban_difficulty::Label;
use sokoban_generator::{Request, generate};
use sokoban_solver::Cancel;

use super::Purpose;
use crate::app::{Context, Go, Input, Screen};
use crate::library::{Choice, Puzzle, Source};
use crate::ui::{BACK, Busy, Canvas, List, Row, centred, cycle, row};

/// The generator rarely reaches an expert map within the time limit.
const LABELS: [Label; 4] = [Label::Trivial, Label::Easy, Label::Medium, Label::Hard];
const SIDES: [usize; 5] = [7, 8, 10, 12, 16];
const TIME_LIMIT: Duration = Duration::from_secs(45);
const ROWS: usize = 3;

/// What kind of map to make.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    label: Label,
    side: usize,
}

impl Recipe {
    /// The recipe of a generated puzzle.
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let Source::Generated { difficulty, side } = &puzzle.source else {
            return None;
        };
        let label = LABELS
            .into_iter()
            .find(|label| label.as_str() == difficulty)?;
        Some(Self { label, side: *side })
    }

    /// Makes a map in the background, and goes on with it.
    pub(super) fn generate(self, then: impl Fn(Choice, &mut Context) -> Go + 'static) -> Go {
        let seed = fastrand::u64(..1_000_000_000);
        let work = move |cancel: &Cancel| self.make(seed, cancel).map(Choice::single);
        Go::push(Busy::new(
            format!("Making a new {} map", self.label),
            work,
            then,
        ))
    }

    fn make(self, seed: u64, cancel: &Cancel) -> anyhow::Result<Puzzle> {
        let Self { label, side } = self;
        let request = Request::new(seed).size(side, side).difficulty(label);
        let map = generate(&request.time_limit(TIME_LIMIT).cancel_on(cancel))
            .context("cannot make that map. Try again, or choose a larger or an easier one")?;
        let difficulty = label.to_string();
        let title = format!("New {label} map {seed}");
        let puzzle = Puzzle::new(&title, map.level, Source::Generated { difficulty, side });
        Ok(puzzle.with_solutions([map.solution]))
    }
}

pub(super) struct Generate {
    purpose: Purpose,
    recipe: Recipe,
    list: List,
}

impl Generate {
    pub(super) fn new(purpose: Purpose, cx: &Context) -> Self {
        let last = cx.progress().last_puzzle(cx.player());
        let (label, side) = (Label::Easy, 8);
        Self {
            purpose,
            recipe: last
                .as_ref()
                .and_then(Recipe::of)
                .unwrap_or(Recipe { label, side }),
            list: List::default(),
        }
    }
}

impl Screen for Generate {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        let by = self.list.turn(&input, ROWS, &cx.keys);
        let Recipe { label, side } = &mut self.recipe;
        match (self.list.focus, input) {
            _ if by == 0 => return Ok(Go::Pass),
            (1, _) => *label = LABELS[cycle(*label as usize, by, LABELS.len())],
            (2, _) => {
                *side = SIDES[cycle(SIDES.partition_point(|other| other < side), by, SIDES.len())]
            }
            (_, Input::Click(_) | Input::Key(Key::ENTER)) => {
                let purpose = self.purpose;
                return Ok(self
                    .recipe
                    .generate(move |choice, cx| purpose.open(choice, cx)));
            }
            _ => {}
        }
        Ok(Go::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let body = canvas.page("A new map", cx.player(), &[(Key::ENTER, "choose"), BACK]);
        let (area, Recipe { label, side }) = (centred(body, 44, ROWS as u16 + 2), self.recipe);
        self.list.draw(canvas, area, ROWS, |index| match index {
            0 => Row::new("Make a map", ""),
            1 => Row::new("Difficulty", format!("‹ {label} ›")),
            _ => Row::new("Size", format!("‹ {side}x{side} ›")),
        });
        let promise = Span::styled("Each is new, and proved solvable.", canvas.theme.faint);
        canvas.line(row(area, ROWS as u16 + 1), promise.into_centered_line());
    }
}
