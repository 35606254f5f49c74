//! The palettes. They keep to the 256 colours that nearly every terminal has.

use ratatui::style::{Color, Modifier, Style};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ThemeName {
    Warehouse,
    Daylight,
    #[serde(alias = "color-blind")]
    ColourBlind,
    Ascii,
}

impl ThemeName {
    pub(crate) const ALL: [Self; 4] = [
        Self::Warehouse,
        Self::Daylight,
        Self::ColourBlind,
        Self::Ascii,
    ];

    pub(crate) fn theme(self) -> &'static Theme {
        [&WAREHOUSE, &DAYLIGHT, &COLOUR_BLIND, &ASCII][self as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Theme {
    pub(crate) label: &'static str,
    /// No colour, and no character outside ASCII.
    pub(crate) is_plain: bool,
    pub(crate) page: Style,
    /// Bars and dialogs.
    pub(crate) panel: Style,
    pub(crate) focus: Style,
    pub(crate) strong: Style,
    pub(crate) faint: Style,
    pub(crate) accent: Style,
    pub(crate) good: Style,
    pub(crate) bad: Style,
    pub(crate) wall: Style,
    pub(crate) floor: Style,
    pub(crate) storage: Style,
    pub(crate) loose_box: Style,
    pub(crate) stored_box: Style,
    pub(crate) player: Style,
    pub(crate) player_on_storage: Style,
    /// A selected or hinted box.
    pub(crate) marked: Style,
    /// Floor that the selected box can reach.
    pub(crate) reachable: Style,
    pub(crate) alarm: Style,
}

const BOLD: Style = Style::new().add_modifier(Modifier::BOLD);
const REVERSED: Style = Style::new().add_modifier(Modifier::REVERSED);

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

const fn paper(colour: u8) -> Style {
    Style::new().bg(Color::Indexed(colour))
}

const fn on(colour: u8, ground: u8) -> Style {
    ink(colour).bg(Color::Indexed(ground))
}

const fn bold(style: Style) -> Style {
    style.add_modifier(Modifier::BOLD)
}

const WAREHOUSE: Theme = Theme {
    label: "warehouse",
    is_plain: false,
    page: on(252, 233),
    panel: on(252, 236),
    focus: bold(on(16, 179)),
    strong: bold(ink(231)),
    faint: ink(246),
    accent: bold(ink(179)),
    good: bold(ink(114)),
    bad: bold(ink(210)),
    wall: on(238, 60),
    floor: on(246, 235),
    storage: bold(on(211, 235)),
    loose_box: bold(on(94, 179)),
    stored_box: bold(on(22, 114)),
    player: bold(on(16, 81)),
    player_on_storage: bold(on(16, 218)),
    marked: bold(on(94, 230)),
    reachable: paper(238),
    alarm: bold(on(52, 203)),
};

const DAYLIGHT: Theme = Theme {
    label: "daylight",
    page: on(236, 231),
    panel: on(236, 254),
    focus: bold(on(231, 25)),
    strong: bold(ink(16)),
    faint: ink(241),
    accent: bold(ink(25)),
    good: bold(ink(28)),
    bad: bold(ink(160)),
    wall: on(95, 138),
    floor: on(241, 255),
    storage: bold(on(161, 255)),
    loose_box: bold(on(94, 214)),
    player: bold(on(231, 32)),
    player_on_storage: bold(on(231, 162)),
    marked: bold(on(229, 94)),
    reachable: paper(153),
    ..WAREHOUSE
};

/// Blue against orange, and light against dark, in place of green against red.
const COLOUR_BLIND: Theme = Theme {
    label: "colour-blind",
    focus: bold(on(16, 214)),
    accent: bold(ink(214)),
    good: bold(ink(75)),
    bad: bold(ink(227)),
    wall: on(239, 242),
    storage: bold(on(75, 235)),
    loose_box: bold(on(16, 208)),
    stored_box: bold(on(231, 26)),
    player: bold(on(16, 231)),
    player_on_storage: bold(on(19, 153)),
    marked: bold(on(16, 227)),
    alarm: bold(on(231, 88)),
    ..WAREHOUSE
};

const ASCII: Theme = Theme {
    label: "plain ASCII",
    is_plain: true,
    page: Style::new(),
    panel: Style::new(),
    focus: REVERSED,
    strong: BOLD,
    faint: Style::new(),
    accent: BOLD,
    good: BOLD,
    bad: BOLD,
    wall: Style::new(),
    floor: Style::new(),
    storage: Style::new(),
    loose_box: BOLD,
    stored_box: BOLD,
    player: BOLD,
    player_on_storage: BOLD,
    marked: REVERSED,
    reachable: Style::new().add_modifier(Modifier::UNDERLINED),
    alarm: REVERSED,
};
