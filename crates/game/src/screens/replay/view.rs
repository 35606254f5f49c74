//! Drawing a replay.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use sokoban_console::KeyCode;
use sokoban_engine::count;

use super::Replay;
use crate::app::Input;
use crate::assist::Waste;
use crate::look::{BoardView, Mark};
use crate::ui::{BACK, Canvas, row};

/// A column of the timeline looks at no more of its moves than this.
const SAMPLE: usize = 2000;

pub(super) fn draw(replay: &Replay, canvas: &mut Canvas) {
    let playback = &replay.playback;
    let is_playing = playback.period().is_some();
    let reversed = match playback.is_backwards() {
        true => "as pushes",
        false => "as pulls",
    };
    let buttons = [
        (' '.into(), if is_playing { "pause" } else { "play" }),
        (KeyCode::Left.into(), ""),
        (KeyCode::Right.into(), "step"),
        ('['.into(), ""),
        (']'.into(), "by push"),
        ('-'.into(), ""),
        ('+'.into(), "speed"),
        ('b'.into(), reversed),
        BACK,
    ];
    let corner = match replay.wasted {
        0 => "no wasted move".to_owned(),
        wasted => count(wasted, "wasted move", "wasted moves"),
    };
    let body = canvas.credited_page(&replay.title, &replay.credit, &corner, &buttons);
    let last = playback
        .place()
        .checked_sub(1)
        .and_then(|place| replay.move_at(place));
    let waste = last.and_then(|(_, waste)| waste);
    let mut view = BoardView::new(playback.game());
    if waste.is_some() {
        view.mark(playback.game().player(), Mark::Alarm);
    }
    let height = body.height - if body.height >= 12 { 3 } else { 1 };
    canvas.board(Rect { height, ..body }, &view, &replay.camera);
    draw_status(replay, canvas, row(body, height), waste);
    let strip = body.inner(Margin::new(1, 0));
    draw_letters(replay, canvas, row(strip, height + 1));
    draw_timeline(replay, canvas, row(strip, height + 2));
}

fn draw_status(replay: &Replay, canvas: &mut Canvas, area: Rect, waste: Option<Waste>) {
    let playback = &replay.playback;
    let (shown, moves, theme) = (playback.place(), playback.end().moves(), canvas.theme);
    let (kind, pushes) = match playback.is_backwards() {
        true => ("pull", playback.end().pushes() - playback.game().pushes()),
        false => ("push", playback.game().pushes()),
    };
    let remark = match waste {
        Some(Waste::Loop) => Span::styled("   wasted: a loop", theme.bad),
        Some(Waste::Detour(by)) => {
            Span::styled(format!("   wasted: {by} more than needed"), theme.bad)
        }
        None if playback.game().is_won() => Span::styled("   solved", theme.good),
        None => Span::raw(""),
    };
    let is_failure = !playback.end().is_won() && playback.game().moves() == moves;
    let end = Span::styled(if is_failure { "   not a win" } else { "" }, theme.bad);
    let speed = playback.speed();
    let counters = format!(
        "move {shown}/{moves}   {kind} {pushes}/{}   {speed}/s",
        playback.end().pushes()
    );
    canvas.line(
        area,
        Line::from(vec![counters.into(), remark, end]).centered(),
    );
}

/// The moves around the last one shown, as LURD.
fn draw_letters(replay: &Replay, canvas: &mut Canvas, area: Rect) {
    let playback = &replay.playback;
    let (width, theme) = (usize::from(area.width), canvas.theme);
    let first = playback.place().saturating_sub(width / 2);
    let first = first.min(playback.end().moves().saturating_sub(width));
    let margin = width.saturating_sub(playback.end().moves()) / 2;
    for (spot, place) in area.columns().skip(margin).zip(first..) {
        let Some((step, waste)) = replay.move_at(place) else {
            break;
        };
        let style = match waste {
            _ if place + 1 == playback.place() => theme.focus,
            Some(_) => theme.bad.add_modifier(Modifier::UNDERLINED),
            None if step.push => theme.strong,
            None => theme.faint,
        };
        canvas.line(spot, Span::styled(step.to_string(), style));
        canvas.control(spot, Input::Click(place + 1));
    }
}

fn draw_timeline(replay: &Replay, canvas: &mut Canvas, area: Rect) {
    let playback = &replay.playback;
    let (moves, theme) = (playback.end().moves(), canvas.theme);
    let last_column = usize::from(area.width).saturating_sub(1).max(1);
    let now = playback.place() * last_column / moves.max(1);
    for (column, spot) in area.columns().enumerate() {
        let [first, next] = [column, column + 1].map(|column| column * moves / last_column);
        let mut places = (first..next.max(first + 1)).take(SAMPLE);
        let is_wasted = places.any(|place| replay.move_at(place).is_some_and(|(_, w)| w.is_some()));
        let (symbol, style) = match column {
            _ if column == now => ("●", theme.strong),
            _ if is_wasted => ("x", theme.bad),
            _ if column < now => ("━", theme.accent),
            _ => ("─", theme.faint),
        };
        canvas.line(spot, Span::styled(symbol, style));
        canvas.control(spot, Input::Click(first));
    }
}
