//! What every list of maps shows of one, and offers for it.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use sokoban_console::{Key, clock, wrap};
use sokoban_engine::{Game, count};
use sokoban_solver::Measure;

use super::{Purpose, actions};
use crate::app::{Context, Go, Input};
use crate::library::{Choice, Puzzle, Source};
use crate::progress::Effort;
use crate::ui::{Canvas, Menu, row};
use crate::wording::{effort, mark as mark_of};

/// By the local player, or on the service by the account.
pub(super) fn is_solved(puzzle: &Puzzle, cx: &Context) -> bool {
    let is_on_record = match &puzzle.source {
        Source::Online { server, id } => cx.solved_online.has(server, *id),
        _ => false,
    };
    is_on_record || cx.progress().is_solved(cx.player(), puzzle.key())
}

/// Solved, begun, or neither, in two columns.
pub(super) fn mark(puzzle: &Puzzle, cx: &Context) -> Span<'static> {
    match cx.progress().unfinished(cx.player(), puzzle.key()) {
        _ if is_solved(puzzle, cx) => Span::styled("✓ ", cx.theme().good),
        Some(_) => Span::styled("… ", cx.theme().accent),
        None => Span::raw("  "),
    }
}

/// Parts a page into a list of at most `width` columns and, if there is room, a preview.
pub(super) fn split(body: Rect, width: u16) -> (Rect, Rect) {
    let body = body.inner(Margin::new(0, u16::from(body.height > 12)));
    let width = if body.width < 60 {
        body.width
    } else {
        width.min(body.width * 3 / 5)
    };
    let side = Rect::new(body.x + width, body.y, body.width - width, body.height);
    (Rect { width, ..body }, side.inner(Margin::new(1, 0)))
}

/// A picture of the puzzle above what is known about it. A click on it opens [`more`].
pub(super) fn draw_details(
    canvas: &mut Canvas,
    area: Rect,
    puzzle: &Puzzle,
    cx: &Context,
    key: Key,
) {
    if area.is_empty() {
        return;
    }
    let (level, faint) = (&puzzle.level, canvas.theme.faint);
    let boxes = count(level.boxes().len(), "box", "boxes");
    let credit = wrap(&puzzle.credit.text().unwrap_or_default(), area.width);
    let mut lines: Vec<_> = credit.into_iter().take(2).map(Line::from).collect();
    let size = format!("{}x{}, {boxes}", level.width(), level.height());
    lines.push(Line::styled(size, faint));
    let about = wrap(&puzzle.about, area.width).into_iter().take(3);
    lines.extend(about.map(Line::from));
    let records = local_records(puzzle, cx).into_iter();
    lines.extend(records.map(|record| Line::styled(record, faint)));
    draw_captioned(canvas, area, Some(&Game::new(level)), lines);
    canvas.control(area, Input::Key(key));
}

/// A picture, if there is one, above as many lines as fit in a third of `area`.
pub(super) fn draw_captioned(
    canvas: &mut Canvas,
    area: Rect,
    picture: Option<&Game>,
    mut lines: Vec<Line>,
) {
    lines.truncate((area.height / 3).into());
    let height = area.height - lines.len() as u16;
    if let Some(game) = picture {
        canvas.preview(Rect { height, ..area }, game);
    }
    for (index, line) in (height..).zip(lines) {
        canvas.line(row(area, index), line.centered());
    }
}

/// The three local players with the fewest pushes, and the fewest moves if the first lacks them.
fn local_records(puzzle: &Puzzle, cx: &Context) -> Vec<String> {
    let line = |place: &str, (name, best): &(&str, &Effort)| {
        let time = best.time().map(|time| format!(", {}", clock(time)));
        let length = effort(best.moves, best.pushes);
        format!(
            "{place} {name}{}: {length}{}",
            mark_of(best),
            time.unwrap_or_default()
        )
    };
    let ranking = |measure| cx.progress().ranking(puzzle.key(), measure);
    let (by_pushes, by_moves) = (ranking(Measure::Pushes), ranking(Measure::Moves));
    let places = ["1.", "2.", "3."].into_iter().zip(&by_pushes);
    let mut lines: Vec<_> = places.map(|(place, best)| line(place, best)).collect();
    let other = by_moves
        .first()
        .filter(|&best| Some(best) != by_pushes.first());
    lines.extend(other.map(|best| line("By moves,", best)));
    lines
}

/// Everything that can be done with a level.
pub(super) fn more(choice: Choice) -> anyhow::Result<Go> {
    let puzzle = choice.puzzle()?.clone();
    let play = move |cx: &mut Context| Ok(Go::back_then(Purpose::Play.open(choice.clone(), cx)));
    let menu = Menu::new(&puzzle.title).item("Play", play);
    Ok(Go::push(actions::with_replays_and_editor(menu, &puzzle)))
}
