//! The dialogs that lead to the service: taking a seat, and its leaderboard.

use sokoban_duel::Strength;
use sokoban_duel::protocol::Request;

use super::screen::DuelScreen;
use crate::app::{Context, Go, Input, Screen};
use crate::settings::Key;
use crate::summary::count;
use crate::ui::{BACK, Busy, Canvas, Field, Menu};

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
            let screen = DuelScreen::remote(link, computer, cx);
            // The dialog for the code has done its job.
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

pub(super) struct CodeEntry {
    field: Field,
    computer: Option<Strength>,
}

impl CodeEntry {
    pub(super) fn new(computer: Option<Strength>) -> Self {
        let field = Field::new(MAX_CODE);
        Self { field, computer }
    }
}

impl Screen for CodeEntry {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if self.field.update(&input) {
            self.field.text.make_ascii_uppercase();
            return Ok(Go::Stay);
        }
        let code = self.field.text.trim().to_owned();
        if input != Input::Key(Key::ENTER) || code.is_empty() {
            return Ok(Go::Pass);
        }
        enter(Request::Join { code }, self.computer, cx)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        let inside = canvas.dialog("Join a duel", 44, 1);
        self.field.draw(canvas, inside, "The host's code:");
        canvas.buttons(&[(Key::ENTER, "join"), BACK]);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
