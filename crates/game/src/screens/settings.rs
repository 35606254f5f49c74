//! The settings, which are saved as they change.

use ratatui::layout::Rect;
use sokoban_console::Key;
use sokoban_engine::Game;

use super::players;
use crate::app::{Context, Go, Input, Screen};
use crate::library::level_from_text;
use crate::look::ThemeName;
use crate::ui::{BACK, Canvas, List, Menu, Row, centred, cycle};

const SAMPLE: &str = "#########\n# PX  O #\n#    *  #\n#########";
const SAMPLE_HEIGHT: u16 = 9;

#[derive(Clone, Copy)]
enum Setting {
    Player,
    Theme,
    LargeTiles,
    Animations,
    Sound,
    Warnings,
    Keys,
}

const ROWS: [(Setting, &str); 7] = [
    (Setting::Player, "Player"),
    (Setting::Theme, "Theme"),
    (Setting::LargeTiles, "Large tiles where they fit"),
    (Setting::Animations, "Animations"),
    (Setting::Sound, "Sound"),
    (Setting::Warnings, "Warn when a position is lost"),
    (Setting::Keys, "Keys"),
];

pub(super) struct SettingsPage {
    rows: &'static [(Setting, &'static str)],
    list: List,
    sample: Option<Game>,
}

impl SettingsPage {
    pub(super) fn new() -> Self {
        Self {
            rows: &ROWS,
            list: List::default(),
            sample: level_from_text(SAMPLE).map(|level| Game::new(&level)),
        }
    }

    /// For the pause menu, where a change of player would give the level to someone else.
    pub(super) fn without_players() -> Self {
        let rows = &ROWS[1..];
        Self {
            rows,
            ..Self::new()
        }
    }
}

fn value(setting: Setting, cx: &Context) -> String {
    let switch = |is_on| if is_on { "‹ on ›" } else { "‹ off ›" }.to_owned();
    let settings = &cx.settings;
    match setting {
        Setting::Player => cx.player().to_owned(),
        Setting::Theme if cx.theme().label != settings.theme.theme().label => {
            format!("‹ {} › but NO_COLOR is set", settings.theme.theme().label)
        }
        Setting::Theme => format!("‹ {} ›", cx.theme().label),
        Setting::LargeTiles => switch(settings.large_tiles),
        Setting::Animations => switch(settings.animations),
        Setting::Sound => switch(settings.sound),
        Setting::Warnings => switch(settings.warnings),
        Setting::Keys => String::new(),
    }
}

/// Every key of the play screen.
pub(super) fn keys(cx: &Context) -> Menu {
    let mut text = String::new();
    for (what, keys) in cx.keys.descriptions() {
        text += &format!("{what:<26}{keys}\n");
    }
    text += "scroll a large map        PgUp  PgDn  Home  End\n\n";
    text += "Click a square to walk there, or a box and then a square.\n";
    text += "Change keys in the table [keys] of my_sokoban/config.toml.";
    Menu::new("Keys").text(text).item("OK", |_| Ok(Go::Back))
}

impl Screen for SettingsPage {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        let by = self.list.turn(&input, self.rows.len(), &cx.keys);
        let settings = &mut cx.settings;
        match self.rows[self.list.focus].0 {
            _ if by == 0 => return Ok(Go::Pass),
            Setting::Player => return Ok(Go::push(players::menu(cx))),
            Setting::Keys => return Ok(Go::push(keys(cx))),
            Setting::Theme => {
                settings.theme =
                    ThemeName::ALL[cycle(settings.theme as usize, by, ThemeName::ALL.len())];
            }
            Setting::LargeTiles => settings.large_tiles ^= true,
            Setting::Animations => settings.animations ^= true,
            Setting::Warnings => settings.warnings ^= true,
            Setting::Sound => {
                settings.sound ^= true;
                cx.ring();
            }
        }
        cx.save_settings()?;
        Ok(Go::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let body = canvas.page("Settings", "", &[(Key::ENTER, "change"), BACK]);
        let rows = self.rows.len() as u16;
        let sample = self
            .sample
            .as_ref()
            .filter(|_| body.height >= rows + SAMPLE_HEIGHT);
        let area = centred(body, 52, rows + sample.map_or(0, |_| SAMPLE_HEIGHT));
        let height = rows.min(area.height);
        self.list
            .draw(canvas, Rect { height, ..area }, self.rows.len(), |index| {
                Row::new(self.rows[index].1, value(self.rows[index].0, cx))
            });
        if let Some(game) = sample {
            canvas.preview(
                Rect::new(area.x, area.y + rows + 1, area.width, SAMPLE_HEIGHT - 1),
                game,
            );
        }
    }
}
