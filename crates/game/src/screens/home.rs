//! The main menu.

use ratatui::layout::Rect;
use ratatui::text::Line;
use sokoban_console::Key;
use sokoban_engine::Game;

use super::leaderboard::Leaderboard;
use super::online::Online;
use super::settings::SettingsPage;
use super::sources::{self, Purpose};
use crate::app::{Context, Go, Input, Screen};
use crate::library::level_from_text;
use crate::settings::Command;
use crate::ui::{Canvas, Menu, centred, row};

const LOGO: [&str; 3] = [
    "▄▀▀▀ ▄▀▀▄ █ ▄▀ ▄▀▀▄ █▀▀▄ ▄▀▀▄ █▄ █",
    " ▀▀▄ █  █ █▀▄  █  █ █▀▀▄ █▀▀█ █ ▀█",
    "▀▀▀   ▀▀  ▀  ▀  ▀▀  ▀▀▀  ▀  ▀ ▀  ▀",
];
const PLAIN_LOGO: [&str; 3] = ["", "S O K O B A N", ""];
const SCENE: &str = "###########\n# PX   O *#\n###########";
const SCENE_HEIGHT: u16 = 8;

pub(crate) struct Home {
    menu: Menu,
    scene: Option<Game>,
}

impl Home {
    pub(crate) fn new() -> Self {
        let menu = Menu::new("")
            .item("Play", |cx| Ok(Go::push(sources::page(cx, Purpose::Play))))
            .detail("choose a map")
            .item("Online", |cx| Online::open(Purpose::Play, cx))
            .detail("maps from the service")
            .item("Editor", |cx| {
                Ok(Go::push(sources::page(cx, Purpose::Edit)))
            })
            .detail("make or change a map")
            .item("Duel", |cx| Ok(Go::push(crate::duel::Setup::new(cx))))
            .detail("two players, or the computer")
            .item("Leaderboard", |cx| Ok(Go::push(Leaderboard::new(cx))))
            .detail("players on this machine")
            .item("Settings", |_| Ok(Go::push(SettingsPage::new())))
            .detail("player, looks, keys")
            .item("Quit", |_| Ok(Go::Quit));
        let scene = level_from_text(SCENE).map(|level| Game::new(&level));
        Self { menu, scene }
    }
}

impl Screen for Home {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        // Esc goes back on every other screen, so an extra press must not quit the game.
        if input == Input::Key(Key::ESC) {
            self.menu.focus_last();
            return Ok(Go::Stay);
        }
        self.menu.update(input, cx)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let quit = cx.keys.keys(Command::Quit).next().map(|key| (key, "quit"));
        let buttons: Vec<_> = [(Key::ENTER, "choose")].into_iter().chain(quit).collect();
        let body = canvas.page("Main menu", cx.player(), &buttons);
        let items = self.menu.len();
        let room = if body.width < 44 {
            0
        } else {
            body.height.saturating_sub(items)
        };
        let logo = if room >= 4 { 4 } else { 0 };
        let scene = if room >= logo + SCENE_HEIGHT {
            SCENE_HEIGHT
        } else {
            0
        };
        let area = centred(body, 44, logo + scene + items);

        let lines = if canvas.theme.is_plain {
            PLAIN_LOGO
        } else {
            LOGO
        };
        for (index, line) in (0..logo).zip(lines) {
            canvas.line(
                row(area, index),
                Line::styled(line, canvas.theme.accent).centered(),
            );
        }
        if let Some(game) = self.scene.as_ref().filter(|_| scene > 0) {
            canvas.preview(
                Rect::new(area.x, area.y + logo, area.width, scene - 1),
                game,
            );
        }
        let top = area.y + logo + scene;
        let below = Rect::new(area.x, top, area.width, area.bottom() - top);
        self.menu.draw_items(canvas, below);
    }
}
