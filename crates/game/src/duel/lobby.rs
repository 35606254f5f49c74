//! The dialogs that lead to the service: taking a seat, and its leaderboard.

use sokoban_duel::Strength;
use sokoban_duel::protocol::Request;
use sokoban_engine::count;

use super::screen::DuelScreen;
use super::series::Series;
use crate::app::{Context, Go};
use crate::ui::{Busy, Menu, Prompt};

const MAX_CODE: usize = 16;

/// Hosts or joins, and then shows the duel.
pub(super) fn enter(
    request: Request,
    computer: Option<Strength>,
    cx: &Context,
) -> anyhow::Result<Go> {
    let (client, name) = (cx.client()?, cx.player().to_owned());
    let is_joining = matches!(request, Request::Join { .. });
    Ok(Go::push(Busy::new(
        "Calling the service",
        move |_| Ok(client.duel(request, &name, computer.is_some())?),
        move |link, cx| {
            let screen = DuelScreen::new(Series::remote(link, computer, cx));
            // When joining, the duel replaces the dialog that asked for the code.
            if is_joining {
                Go::replace(screen)
            } else {
                Go::push(screen)
            }
        },
    )))
}

pub(super) fn leaderboard(cx: &Context) -> anyhow::Result<Go> {
    let client = cx.client()?;
    Ok(Go::push(Busy::new(
        "Fetching the leaderboard",
        move |_| Ok(client.duel_leaderboard()?),
        |standings, _| {
            let mut menu = Menu::new("Duels won on the service");
            if standings.is_empty() {
                menu = menu
                    .text("No logged-in player has won a duel yet.")
                    .item("OK", |_| Ok(Go::Back));
            }
            for line in standings {
                let label = format!("{:<4}{}", line.rank, line.user);
                menu = menu.item(label, |_| Ok(Go::Back)).detail(count(
                    line.wins as usize,
                    "win",
                    "wins",
                ));
            }
            Go::push(menu)
        },
    )))
}

pub(super) fn ask_for_code(computer: Option<Strength>) -> Go {
    let join = move |code: &str, cx: &mut Context| {
        let code = code.to_ascii_uppercase();
        enter(Request::Join { code }, computer, cx)
    };
    Go::push(Prompt::new(
        "Join a duel",
        "The host's code:",
        MAX_CODE,
        join,
    ))
}
