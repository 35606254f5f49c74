//! Drawing a level in play.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sokoban_console::KeyCode;
use sokoban_engine::{Status, count};

use super::Playing;
use crate::app::Context;
use crate::assist::Advice;
use crate::look::{BoardView, Mark};
use crate::progress::score;
use crate::settings::Command;
use crate::ui::{BACK, Canvas, row};

const BUTTONS: [(Command, &str); 6] = [
    (Command::Undo, "undo"),
    (Command::Hint, "hint"),
    (Command::Pause, "pause"),
    (Command::Redo, "redo"),
    (Command::Restart, "restart"),
    (Command::Next, "next"),
];

pub(super) fn draw(screen: &Playing, canvas: &mut Canvas, cx: &Context) {
    let button = |&(command, label)| Some((cx.keys.keys(command).next()?, label));
    let buttons: Vec<_> = BUTTONS.iter().filter_map(button).chain([BACK]).collect();
    let corner = match screen.choice.list.len() {
        1 => cx.player().to_owned(),
        levels => format!("level {} of {levels}", screen.choice.index + 1),
    };
    let body = canvas.credited_page(
        &screen.puzzle.title,
        &screen.puzzle.credit,
        &corner,
        &buttons,
    );
    let (message, counters) = (message(screen, cx), counters(screen, cx, body.width));
    // In a low terminal the message takes the place of the counters.
    let lines = match message {
        _ if body.height >= 12 => vec![message.unwrap_or_default(), counters],
        Some(message) if screen.play.game().moves() > 0 || screen.remark.is_none() => vec![message],
        _ => vec![counters],
    };
    let height = body.height - lines.len() as u16;
    let spare = usize::from(height).saturating_sub(screen.puzzle.level.height());
    canvas.board(Rect { height, ..body }, &board(screen, cx), &screen.camera);
    if screen.is_beginner && !screen.has_moved && spare >= 2 {
        canvas.line(
            body,
            Line::styled(how_to_play(cx), canvas.theme.faint).centered(),
        );
    }
    for (index, line) in (height..).zip(lines) {
        canvas.line(row(body, index), line.centered());
    }
}

fn how_to_play(cx: &Context) -> &'static str {
    match cx.keys.command(KeyCode::Up.into()) {
        Some(Command::Up) => "Push every box onto a mark. Move with the arrows, or click.",
        _ => "Push every box onto a mark. Move with your keys, or click.",
    }
}

fn is_warned(screen: &Playing, cx: &Context) -> bool {
    screen.coach.is_lost() && (cx.settings.warnings || screen.play.game().status() == Status::Lost)
}

fn board<'a>(screen: &'a Playing, cx: &Context) -> BoardView<'a> {
    let game = screen.motion.shown();
    let mut view = BoardView::new(game);
    if is_warned(screen, cx) {
        let dead = game.level().dead_squares().into_iter();
        dead.filter(|&at| game.has_box(at))
            .for_each(|at| view.mark(at, Mark::Alarm));
    }
    for &at in screen.motion.lit() {
        view.mark(at, Mark::Lit);
    }
    if let Some((from, routes)) = &screen.held_box {
        routes
            .destinations()
            .for_each(|at| view.mark(at, Mark::Reachable));
        view.mark(*from, Mark::Lit);
    } else if let Some(Advice::Push(at, way)) = screen.coach.advice()
        && game.has_box(at)
    {
        view.mark(at, Mark::Push(way));
    }
    view
}

fn message(screen: &Playing, cx: &Context) -> Option<Line<'static>> {
    let theme = cx.theme();
    let name = |command| cx.keys.keys(command).next().map(|key| key.to_string());
    let again = name(Command::Hint).map_or(String::new(), |key| format!(" Press {key} to do it."));
    let undos = |pushes| count(screen.play.undos_to(pushes), "undo", "undos");
    let hopeless = || "This level cannot be won.".to_owned();
    let (text, style) = if screen.held_box.is_some() {
        (
            "Click a lit square to push the box there.".to_owned(),
            theme.accent,
        )
    } else if let Some(remark) = screen.remark.clone().filter(|_| !is_warned(screen, cx)) {
        (remark, theme.faint)
    } else if screen.play.game().is_won() {
        ("Solved!".to_owned(), theme.good)
    } else if screen.coach.is_thinking() {
        (format!("{} Looking for a hint", cx.spinner()), theme.faint)
    } else if let Some(advice) = screen.coach.advice() {
        let text = match advice {
            Advice::Push(_, way) => format!("Hint: push the marked box {way}.{again}"),
            Advice::BackTo(pushes) => {
                format!("Hint: {} back, the level can be won.{again}", undos(pushes))
            }
            Advice::AtLeastBackTo(pushes) => {
                format!(
                    "Hint: this is lost. Go at least {} back.{again}",
                    undos(pushes)
                )
            }
            Advice::Hopeless => hopeless(),
            Advice::Unknown => "No hint: the solver found no way on in its time.".to_owned(),
        };
        (text, theme.accent)
    } else if !is_warned(screen, cx) {
        return None;
    } else if screen.coach.is_hopeless() {
        (hopeless(), theme.bad)
    } else {
        (
            "This position can no longer be won. Undo, or ask for a hint.".to_owned(),
            theme.bad,
        )
    };
    Some(Line::styled(text, style))
}

/// The longest wording that fits.
fn counters(screen: &Playing, cx: &Context, width: u16) -> Line<'static> {
    let (game, theme) = (screen.play.game(), cx.theme());
    let [moves, pushes, stored, time] = screen.play.counters();
    let (best, percent) = match cx.progress().fewest_pushes(screen.puzzle.key()) {
        Some(best) => (best.to_string(), format!("{}%", score(game.pushes(), best))),
        None => ("-".to_owned(), "-".to_owned()),
    };
    let all = [
        moves,
        pushes,
        time,
        ("best", best),
        ("score", percent),
        stored,
    ];
    let line = |shown: usize| -> Line {
        let spans = all[..shown]
            .iter()
            .enumerate()
            .flat_map(|(index, (name, value))| {
                let gap = if index == 0 { "" } else { "   " };
                let name = Span::styled(format!("{gap}{name} "), theme.faint);
                [name, Span::styled(value.clone(), theme.strong)]
            });
        spans.collect()
    };
    let fitting = (3..=all.len())
        .rev()
        .map(line)
        .find(|line| line.width() <= width.into());
    fitting.unwrap_or_else(|| screen.play.short_counters().into())
}
