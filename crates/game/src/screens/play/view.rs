//! Drawing a level in play.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sokoban_engine::Status;
use sokoban_program::count;
use sokoban_terminal::{KeyCode, clock};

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

pub(super) fn draw(play: &Playing, canvas: &mut Canvas, cx: &Context) {
    let button = |&(command, label)| Some((cx.keys.keys(command).next()?, label));
    let buttons: Vec<_> = BUTTONS.iter().filter_map(button).chain([BACK]).collect();
    let corner = match play.choice.list.len() {
        1 => cx.player().to_owned(),
        levels => format!("level {} of {levels}", play.choice.index + 1),
    };
    let body = canvas.credited_page(&play.puzzle.title, &play.puzzle.credit, &corner, &buttons);
    let (message, counters) = (message(play, cx), counters(play, cx, body.width));
    // In a low terminal the message takes the place of the counters.
    let lines = match message {
        _ if body.height >= 12 => vec![message.unwrap_or_default(), counters],
        Some(message) if play.attempt.game().moves() > 0 || play.remark.is_none() => vec![message],
        _ => vec![counters],
    };
    let height = body.height - lines.len() as u16;
    let spare = usize::from(height).saturating_sub(play.puzzle.level.height());
    canvas.board(Rect { height, ..body }, &board(play, cx), &play.camera);
    if play.is_beginner && !play.has_moved && spare >= 2 {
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

fn is_warned(play: &Playing, cx: &Context) -> bool {
    play.coach.is_lost() && (cx.settings.warnings || play.attempt.game().status() == Status::Lost)
}

fn board<'a>(play: &'a Playing, cx: &Context) -> BoardView<'a> {
    let game = play.motion.shown();
    let mut view = BoardView::new(game);
    if is_warned(play, cx) {
        let dead = game.level().dead_squares().into_iter();
        dead.filter(|&at| game.has_box(at))
            .for_each(|at| view.mark(at, Mark::Alarm));
    }
    for &at in play.motion.lit() {
        view.mark(at, Mark::Lit);
    }
    if let Some((from, routes)) = &play.held_box {
        routes
            .destinations()
            .for_each(|at| view.mark(at, Mark::Reachable));
        view.mark(*from, Mark::Lit);
    } else if let Some(Advice::Push(at, way)) = play.coach.advice()
        && game.has_box(at)
    {
        view.mark(at, Mark::Push(way));
    }
    view
}

fn message(play: &Playing, cx: &Context) -> Option<Line<'static>> {
    let theme = cx.theme();
    let name = |command| cx.keys.keys(command).next().map(|key| key.to_string());
    let again = name(Command::Hint).map_or(String::new(), |key| format!(" Press {key} to do it."));
    let undos = |pushes| count(play.attempt.undos_to(pushes), "undo", "undos");
    let hopeless = || "This level cannot be won.".to_owned();
    let (text, style) = if play.held_box.is_some() {
        (
            "Click a lit square to push the box there.".to_owned(),
            theme.accent,
        )
    } else if let Some(remark) = play.remark.clone().filter(|_| !is_warned(play, cx)) {
        (remark, theme.faint)
    } else if play.attempt.game().is_won() {
        ("Solved!".to_owned(), theme.good)
    } else if play.coach.is_thinking() {
        (format!("{} Looking for a hint", cx.spinner()), theme.faint)
    } else if let Some(advice) = play.coach.advice() {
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
    } else if !is_warned(play, cx) {
        return None;
    } else if play.coach.is_hopeless() {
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
fn counters(play: &Playing, cx: &Context, width: u16) -> Line<'static> {
    let (game, theme) = (play.attempt.game(), cx.theme());
    let (moves, pushes, time) = (game.moves(), game.pushes(), clock(play.attempt.time));
    let boxes = game.level().boxes().len();
    let fewest = cx.progress().fewest_pushes(play.puzzle.key());
    let known = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let all = [
        ("moves", moves.to_string()),
        ("pushes", pushes.to_string()),
        ("time", time.clone()),
        ("best", known(fewest.map(|fewest| fewest.to_string()))),
        (
            "score",
            known(fewest.map(|fewest| format!("{}%", score(pushes, fewest)))),
        ),
        ("stored", format!("{}/{boxes}", boxes - game.loose_boxes())),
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
    fitting.unwrap_or_else(|| format!("{moves}m {pushes}p {time}").into())
}
