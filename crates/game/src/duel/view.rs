//! Drawing a duel: two boards side by side.

use std::collections::HashMap;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use sokoban_console::{Key, wrap};
use sokoban_duel::{Mode, Phase, Played, Seat, State, TURN_TIME};
use sokoban_engine::Game;

use super::series::Series;
use super::{keys, wording};
use crate::app::{Context, Input};
use crate::look::{BoardView, Camera, LARGEST_SCALE, Mark, Theme};
use crate::settings::Command;
use crate::ui::{BACK, Canvas, centred, row};

/// The status and the names above the boards; the standings and a message below.
const ROWS_ABOVE: u16 = 2;
const ROWS_BELOW: u16 = 3;
/// Room for the lines above and below a narrow board.
const SIDE_WIDTH: u16 = 38;
const CLOCK_CELLS: u128 = 20;
const HURRY_SECONDS: u64 = 5;

pub(super) fn draw(series: &Series, canvas: &mut Canvas, cx: &Context) {
    let map = series.table.map();
    let title = format!(
        "{} · {}",
        wording::mode_name(series.table.mode()),
        map.title()
    );
    let corner = match (series.table.as_remote(), series.score) {
        (Some(remote), _) => format!("code {}", remote.link.seat().code),
        (None, [0, 0]) => String::new(),
        (None, [left, right]) => format!("score {left}:{right}"),
    };
    let body = canvas.page(&title, &corner, &buttons(series, cx));
    let Some(state) = series.table.state() else {
        return draw_waiting(series, canvas, body, cx);
    };

    let (width, height) = (map.level().width() as u16, map.level().height() as u16);
    let text_rows = ROWS_ABOVE + ROWS_BELOW;
    let scale = (body.width / (4 * width + 1)).min(body.height.saturating_sub(text_rows) / height);
    if scale == 0 {
        let size = format!("enlarge to {}x{}", 4 * width + 1, height + text_rows + 2);
        return canvas.line(centred(body, body.width, 1), Line::from(size).centered());
    }
    let is_large = cx.settings.large_tiles && !canvas.theme.is_plain;
    let scale = scale.min(if is_large { LARGEST_SCALE } else { 1 });
    let area = centred(body, body.width, height * scale + text_rows);
    canvas.line(area, status(series, state, canvas.theme).centered());

    let side_width = (2 * width * scale + 4).max(SIDE_WIDTH).min(body.width / 2);
    let sides = centred(area, 2 * side_width, area.height);
    let mut order = Seat::BOTH;
    // Only the squares of the board drawn last can be clicked.
    if series.person().map(|seat| {
        if series.aim.is_some() {
            seat.other()
        } else {
            seat
        }
    }) == Some(Seat::Left)
    {
        order.reverse();
    }
    for seat in order {
        let x = sides.x + side_width * seat as u16;
        let side = Rect::new(x, area.y + 1, side_width, area.height - 2);
        draw_side(series, state, seat, canvas, side);
        if seat == order[0] && state.mode == Mode::Walls && series.person().is_some() {
            canvas.control(side, Input::Key(keys::AIM.into()));
        }
    }
    if let Some((text, is_bad)) = wording::message(series, state) {
        let style = if is_bad {
            canvas.theme.bad
        } else {
            canvas.theme.strong
        };
        canvas.line(
            row(area, area.height - 1),
            Span::styled(text, style).into_centered_line(),
        );
    }
}

fn buttons(series: &Series, cx: &Context) -> Vec<(Key, &'static str)> {
    let bound = |command, label| cx.keys.keys(command).next().map(|key| (key, label));
    let is_local = series.table.as_remote().is_none();
    let leave = (
        Key::ESC,
        if series.own_seat().is_some() {
            "resign"
        } else {
            "leave"
        },
    );
    let buttons = match (series.table.state(), series.person()) {
        (None, _) => [None, None, Some((Key::ESC, "cancel"))],
        _ if series.is_over() => [
            None,
            is_local.then_some((Key::ENTER, "rematch")),
            Some(BACK),
        ],
        _ if series.aim.is_some() => [
            None,
            Some((Key::ENTER, "place the wall")),
            Some((Key::ESC, "cancel")),
        ],
        (_, None) => [None, None, Some(leave)],
        (Some(state), _) if state.mode == Mode::Race => [
            bound(Command::Undo, "undo"),
            bound(Command::Restart, "reset"),
            Some(leave),
        ],
        _ => [
            Some((keys::AIM.into(), "wall")),
            bound(Command::Undo, "take back"),
            Some(leave),
        ],
    };
    buttons.into_iter().flatten().collect()
}

fn status(series: &Series, state: &State, theme: &Theme) -> Line<'static> {
    let (text, clock) = (wording::status(series, state), series.table.clock());
    match state.phase {
        Phase::Turn { .. } => {
            let style = if clock.as_secs() < HURRY_SECONDS {
                theme.bad
            } else {
                theme.accent
            };
            let cells =
                (clock.min(TURN_TIME).as_millis() * CLOCK_CELLS).div_ceil(TURN_TIME.as_millis());
            Line::from(vec![
                Span::styled(format!("{text} {}", "━".repeat(cells as usize)), style),
                Span::styled("─".repeat((CLOCK_CELLS - cells) as usize), theme.faint),
            ])
        }
        _ => Span::styled(text, theme.accent).into(),
    }
}

fn draw_side(series: &Series, state: &State, seat: Seat, canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let aim = series.aim.filter(|_| series.person() == Some(seat.other()));
    let mut position = state.sides[seat].position.clone();
    position
        .walls
        .extend(aim.filter(|aim| aim.ruling.is_ok()).map(|aim| aim.at));
    let Some(game) = series.table.map().game(&position) else {
        return;
    };
    let is_to_move = matches!(state.phase, Phase::Turn { seat: mover, .. } if mover == seat);

    let mut view = BoardView::new(&game);
    for &at in &position.walls {
        let is_new = state.sides[seat.other()].last == Some(Played::Wall(at));
        view.mark(
            at.point(),
            Mark::Sign(['%'; 2], if is_new { theme.alarm } else { theme.strong }),
        );
    }
    if is_to_move && series.aim.is_none() && series.person() == Some(seat) {
        mark_pushes(&mut view, &game, theme);
    }
    if let Some(aim) = aim {
        let mark = match aim.ruling {
            Ok(_) => Mark::Sign(['?'; 2], theme.marked),
            Err(_) => Mark::Sign(['!', ' '], theme.alarm),
        };
        view.mark(aim.at.point(), mark);
    }
    let board = Rect::new(area.x, area.y + 1, area.width, area.height - 3);
    canvas.board(board, &view, &Camera::default());

    let is_yours = series.table.as_remote().is_some() && series.person() == Some(seat);
    let name = format!(
        " {}{} ",
        wording::name(series, seat),
        if is_yours { " · you" } else { "" }
    );
    let style = if is_to_move {
        theme.focus
    } else {
        theme.strong
    };
    canvas.line(area, Span::styled(name, style).into_centered_line());
    let stored = position.boxes.len() - game.loose_boxes();
    let standing = Line::from(wording::standing(state, seat, stored));
    canvas.line(row(area, area.height - 2), standing.centered());
    if state.mode == Mode::Race && series.own_seat().is_none() && !series.is_over() {
        let hint = Span::styled(keys::SHARED_HINTS[seat], theme.faint);
        canvas.line(row(area, area.height - 1), hint.into_centered_line());
    }
}

/// An arrow on each square that a box can be pushed to.
fn mark_pushes(view: &mut BoardView, game: &Game, theme: &Theme) {
    let mut signs = HashMap::new();
    for (from, way) in game.legal_pushes() {
        if let Some(to) = from.step(way) {
            let sign = signs.entry(to).or_insert([' '; 2]);
            sign[usize::from(sign[0] != ' ')] = ['←', '↑', '→', '↓'][way as usize];
        }
    }
    for (at, sign) in signs {
        let ink = if game.level().is_storage(at) {
            theme.storage
        } else {
            theme.accent
        };
        let style = match at == game.player() {
            true => Style::new(),
            false => ink.patch(theme.reachable),
        };
        view.mark(at, Mark::Sign(sign, style));
    }
}

fn draw_waiting(series: &Series, canvas: &mut Canvas, body: Rect, cx: &Context) {
    let Some(link) = series.table.as_remote().map(|remote| &remote.link) else {
        return;
    };
    let (seat, code, command) = (link.seat(), &link.seat().code, link.join_command());
    let waiting = wording::connection(series)
        .unwrap_or(format!("{} Waiting for your opponent", cx.spinner()));
    let text = match seat.seat {
        Seat::Left => format!(
            "{waiting}\n\nThe code is {code}\n\nThey choose Duel in the menu, or run\n{command}"
        ),
        Seat::Right => waiting,
    };
    let lines = wrap(&text, body.width);
    let area = centred(body, body.width, lines.len() as u16);
    for (index, line) in (0..).zip(lines) {
        let style = if line.contains("code is") {
            canvas.theme.accent
        } else {
            canvas.theme.page
        };
        canvas.line(
            row(area, index),
            Span::styled(line, style).into_centered_line(),
        );
    }
}
