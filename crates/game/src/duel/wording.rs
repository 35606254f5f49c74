//! A duel in words.

use std::time::Duration;

use sokoban_console::clock;
use sokoban_duel::{Cause, Ending, Mode, Outlook, Phase, Played, Seat, State, TURN_LIMIT};
use sokoban_engine::count;

use super::series::{Aim, Hand, Series};

/// The turn limit is shown once it is this near.
const LAST_TURNS: u16 = 20;

pub(super) fn mode_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Race => "Race",
        Mode::Walls => "Walls",
    }
}

pub(super) fn name(series: &Series, seat: Seat) -> String {
    let remote = series
        .table
        .as_remote()
        .and_then(|remote| remote.latest.as_ref());
    match (
        remote.map(|(players, _)| &players[seat]),
        &series.hands[seat],
    ) {
        (Some(player), _) if player.computer => format!("{}'s computer", player.name),
        (Some(player), _) if player.logged_in => player.name.clone(),
        (Some(player), _) => format!("{} (guest)", player.name),
        (None, Hand::Person(name)) => name.clone(),
        (None, Hand::Computer(bot)) => format!("Computer ({})", bot.strength),
        (None, Hand::Elsewhere) => String::new(),
    }
}

fn is_you(series: &Series, seat: Seat) -> bool {
    series.own_seat() == Some(seat) && series.person().is_some()
}

fn subject(series: &Series, seat: Seat) -> String {
    match is_you(series, seat) {
        true => "You".to_owned(),
        false => name(series, seat),
    }
}

pub(super) fn result(series: &Series, ending: Ending) -> String {
    let Some(winner) = ending.winner else {
        return match ending.cause {
            Cause::Stored => "A draw: both stored every box in as many turns.".to_owned(),
            _ => "A draw: the duel ran out with as many pushes left on each board.".to_owned(),
        };
    };
    let loser = subject(series, winner.other());
    let why = match ending.cause {
        Cause::Stored => "Every box is stored.".to_owned(),
        Cause::Resigned => format!("{loser} resigned."),
        Cause::Forfeit => format!("{loser} left and did not rejoin."),
        Cause::Limit => "The duel ran out, and the pushes left decided.".to_owned(),
    };
    match is_you(series, winner) {
        true => format!("You win! {why}"),
        false => format!("{} wins. {why}", name(series, winner)),
    }
}

/// Rounded up, so that a clock shows 0 only when it has run out.
fn seconds(time: Duration) -> u64 {
    time.as_millis().div_ceil(1000) as u64
}

/// Who is to move, and the clock.
pub(super) fn status(series: &Series, state: &State) -> String {
    let left = seconds(series.table.clock());
    match state.phase {
        Phase::Countdown => format!("Get ready: {left}"),
        Phase::Racing => format!("Go!  {} left", clock(Duration::from_secs(left))),
        Phase::Turn { seat, number } => {
            let whose = match is_you(series, seat) {
                true => "Your turn".to_owned(),
                false => format!("{} to move", name(series, seat)),
            };
            match TURN_LIMIT.saturating_sub(number) {
                turns @ ..LAST_TURNS => {
                    let turns = count(usize::from(turns) + 1, "turn", "turns");
                    format!("{whose} ({turns} left in all)  {left:2} s")
                }
                _ => format!("{whose}  {left:2} s"),
            }
        }
        Phase::Over(ending) => result(series, ending),
    }
}

/// The line under a board.
pub(super) fn standing(state: &State, seat: Seat, stored: usize) -> String {
    let side = &state.sides[seat];
    if state.mode == Mode::Race {
        let pushes = count(side.pushes as usize, "push", "pushes");
        return format!("stored {stored}/{} · {pushes}", side.position.boxes.len());
    }
    let walls = match side.walls_left {
        0 => "no walls left".to_owned(),
        left => count(left.into(), "wall", "walls"),
    };
    match side.outlook {
        Outlook::Winnable { pushes } => {
            format!("{} to go · {walls}", count(pushes.into(), "push", "pushes"))
        }
        Outlook::Dead => format!("dead position · {walls}"),
        Outlook::Unknown => walls,
    }
}

/// The line under both boards, and whether it is a warning.
pub(super) fn message(series: &Series, state: &State) -> Option<(String, bool)> {
    if state.ending().is_some() {
        return None;
    }
    let warning =
        connection(series).or_else(|| Some(format!("Refused: {}.", series.refusal.as_ref()?)));
    let Phase::Turn { seat, .. } = state.phase else {
        return warning.map(|text| (text, true));
    };
    let [mine, theirs] = [seat, seat.other()].map(|seat| &state.sides[seat]);
    let other = subject(series, seat.other());
    Some(match (warning, series.aim, theirs.outlook.pushes()) {
        (Some(warning), _, _) => (warning, true),
        (
            _,
            Some(Aim {
                ruling: Err(no), ..
            }),
            _,
        ) => (format!("Not here: {no}."), true),
        (
            _,
            Some(Aim {
                ruling: Ok(after), ..
            }),
            before,
        ) => {
            let effect = match after.saturating_sub(before.unwrap_or(after)) {
                0 => "no push".to_owned(),
                more => count(more.into(), "push", "pushes"),
            };
            (
                format!("A wall here adds {effect}. Enter places it."),
                false,
            )
        }
        (_, _, Some(0)) => (
            format!("{other} finished first. One last push draws."),
            true,
        ),
        _ if mine.outlook == Outlook::Dead && series.person() == Some(seat) => (
            "This position cannot be won: take a push back.".to_owned(),
            true,
        ),
        _ => {
            let action = match theirs.last? {
                Played::Push => "pushed a box",
                Played::Undo => "took a push back",
                Played::Wall(_) => "placed a wall",
                Played::Pass => "ran out of time",
            };
            (format!("{other} {action}."), false)
        }
    })
}

pub(super) fn connection(series: &Series) -> Option<String> {
    let remote = series.table.as_remote()?;
    if remote.is_dropped {
        return Some("The connection is lost. Trying to rejoin ...".to_owned());
    }
    let seat = remote.link.seat().seat.other();
    let left = seconds(remote.rejoin_time(seat)?);
    Some(format!(
        "{} has dropped, and has {left} s to rejoin.",
        name(series, seat)
    ))
}
