//! The menu's page for choosing a duel.

use ratatui::layout::Rect;
use sokoban_console::Key;
use sokoban_duel::protocol::Request;
use sokoban_duel::{DuelMap, Mode, Strength, TURN_TIME, WALLS};
use sokoban_engine::Game;

use super::lobby;
use super::screen::DuelScreen;
use super::series::{Hand, Series};
use super::wording::mode_name;
use crate::app::{Context, Go, Input, Screen};
use crate::ui::{BACK, Canvas, List, Menu, Row, centred, cycle};

const SECOND_PLAYER: &str = "Player 2";
const MODES: [Mode; 2] = [Mode::Walls, Mode::Race];
const ROWS_HEIGHT: u16 = 8;
const PREVIEW_HEIGHT: u16 = 10;

#[derive(Clone, Copy, PartialEq)]
enum Opponent {
    Computer,
    Keyboard,
    Host,
    Join,
}

const OPPONENTS: [(Opponent, &str); 4] = [
    (Opponent::Computer, "the computer"),
    (Opponent::Keyboard, "at this keyboard"),
    (Opponent::Host, "online: host"),
    (Opponent::Join, "online: join"),
];

#[derive(Clone, Copy)]
enum Line {
    Start,
    Opponent,
    Strength,
    Rival,
    OwnSeat,
    Mode,
    Map,
    Rules,
    Leaderboard,
}

/// Each choice is an index into its list.
pub(crate) struct Setup {
    list: List,
    maps: Vec<DuelMap>,
    rivals: Vec<String>,
    opponent: usize,
    strength: usize,
    rival: usize,
    /// The player, and then each strength.
    own_seat: usize,
    mode: usize,
    map: usize,
}

impl Setup {
    pub(crate) fn new(cx: &Context) -> Self {
        let known = cx.progress().standings().into_iter().map(|line| line.name);
        let mut rivals = vec![default_rival(cx)];
        rivals.extend(
            known
                .filter(|&name| name != cx.player() && name != default_rival(cx))
                .map(str::to_owned),
        );
        Self {
            list: List::default(),
            maps: DuelMap::built_in(),
            rivals,
            opponent: 0,
            strength: Strength::Medium as usize,
            rival: 0,
            own_seat: 0,
            mode: 0,
            map: 0,
        }
    }

    fn opponent(&self) -> Opponent {
        OPPONENTS[self.opponent].0
    }

    fn computer_in_own_seat(&self) -> Option<Strength> {
        self.own_seat
            .checked_sub(1)
            .map(|index| Strength::ALL[index])
    }

    fn lines(&self) -> Vec<Line> {
        let particular: &[Line] = match self.opponent() {
            Opponent::Computer => &[Line::Strength, Line::Mode, Line::Map],
            Opponent::Keyboard => &[Line::Rival, Line::Mode, Line::Map],
            Opponent::Host => &[Line::OwnSeat, Line::Mode, Line::Map],
            Opponent::Join => &[Line::OwnSeat],
        };
        [
            &[Line::Start, Line::Opponent],
            particular,
            &[Line::Rules, Line::Leaderboard],
        ]
        .concat()
    }

    fn row(&self, line: Line) -> Row {
        let choice = |label, value: &str| Row::new(label, format!("‹ {value} ›"));
        match line {
            Line::Start => Row::new("Start", ""),
            Line::Opponent => choice("Opponent", OPPONENTS[self.opponent].1),
            Line::Strength => choice("Strength", &Strength::ALL[self.strength].to_string()),
            Line::Rival => choice("Second player", &self.rivals[self.rival]),
            Line::OwnSeat => match self.computer_in_own_seat() {
                Some(strength) => choice("Your seat", &format!("the computer, {strength}")),
                None => choice("Your seat", "you"),
            },
            Line::Mode => choice("Game", mode_name(MODES[self.mode])),
            Line::Map => choice("Map", self.maps[self.map].title()),
            Line::Rules => Row::new("Rules", ""),
            Line::Leaderboard => Row::new("Online leaderboard", ""),
        }
    }

    fn start(&self, cx: &Context) -> anyhow::Result<Go> {
        let (map, mode) = (&self.maps[self.map], MODES[self.mode]);
        let rival = match self.opponent() {
            Opponent::Computer => Hand::computer(map, Strength::ALL[self.strength]),
            Opponent::Keyboard => Hand::Person(self.rivals[self.rival].clone()),
            Opponent::Host => {
                let map = Some(map.into());
                return lobby::enter(Request::Host { mode, map }, self.computer_in_own_seat(), cx);
            }
            Opponent::Join => return Ok(lobby::ask_for_code(self.computer_in_own_seat())),
        };
        Ok(Go::push(DuelScreen::new(Series::local(
            map, mode, None, rival, cx,
        ))))
    }
}

pub(super) fn default_rival(cx: &Context) -> String {
    let is_taken = cx.player() == SECOND_PLAYER;
    if is_taken { "Player 1" } else { SECOND_PLAYER }.to_owned()
}

fn rules() -> Menu {
    let text = format!(
        "Race: both play at once, and the first to store every box wins.\n\n\
         Walls: take turns. Walking is free. Then push a box, take back your last push, or put one \
         of your {WALLS} walls on the other board: Tab aims it, and Enter places it. A wall must \
         leave that board winnable. A turn lasts {} seconds. The first to store every box wins; \
         if both do in as many turns, it is a draw.",
        TURN_TIME.as_secs()
    );
    Menu::new("Rules").text(text).item("OK", |_| Ok(Go::Back))
}

impl Screen for Setup {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        let lines = self.lines();
        let by = self.list.turn(&input, lines.len(), &cx.keys);
        let is_chosen = by != 0 && matches!(input, Input::Click(_) | Input::Key(Key::ENTER));
        let (index, count) = match lines[self.list.focus] {
            Line::Start if is_chosen => return self.start(cx),
            Line::Rules if is_chosen => return Ok(Go::push(rules())),
            Line::Leaderboard if is_chosen => return lobby::leaderboard(cx),
            Line::Opponent if by != 0 => (&mut self.opponent, OPPONENTS.len()),
            Line::Strength if by != 0 => (&mut self.strength, Strength::ALL.len()),
            Line::Rival if by != 0 => (&mut self.rival, self.rivals.len()),
            Line::OwnSeat if by != 0 => (&mut self.own_seat, 1 + Strength::ALL.len()),
            Line::Mode if by != 0 => (&mut self.mode, MODES.len()),
            Line::Map if by != 0 => (&mut self.map, self.maps.len()),
            _ => return Ok(Go::Pass),
        };
        *index = cycle(*index, by, count);
        Ok(Go::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let body = canvas.page("Duel", cx.player(), &[(Key::ENTER, "choose"), BACK]);
        let has_room = body.height >= ROWS_HEIGHT + PREVIEW_HEIGHT;
        let area = centred(
            body,
            48,
            ROWS_HEIGHT + if has_room { PREVIEW_HEIGHT } else { 0 },
        );
        let (lines, height) = (self.lines(), ROWS_HEIGHT.min(area.height));
        self.list
            .draw(canvas, Rect { height, ..area }, lines.len(), |index| {
                self.row(lines[index])
            });
        if has_room && self.opponent() != Opponent::Join {
            let below = Rect::new(area.x, area.y + ROWS_HEIGHT, area.width, PREVIEW_HEIGHT);
            canvas.preview(below, &Game::new(self.maps[self.map].level()));
        }
    }
}
