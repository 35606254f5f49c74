//! A duel in play: its players' input and its clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use sokoban_client::DuelLink;
use sokoban_console::Key;
use sokoban_duel::{
    Duel, DuelMap, Ending, Mode, Move, Phase, Referee, Refusal, Seat, Square, Strength,
};

use super::bot::Bot;
use super::table::{News, Table};
use super::{view, wording};
use crate::app::{Context, Go, Input, Screen};
use crate::settings::Command;
use crate::ui::{Canvas, Menu};

/// Keys still held from the last move must not dismiss the result.
const RESULT_PAUSE: Duration = Duration::from_millis(700);

/// Who makes a seat's moves.
pub(super) enum Hand {
    /// A local player, by name.
    Person(String),
    Computer(Box<Bot>),
    Elsewhere,
}

/// A wall that is not yet confirmed, with the pushes that it would leave.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) at: Square,
    pub(super) ruling: Result<u16, Refusal>,
}

/// How the last duel ended and that in words, for whoever opened the screen.
pub(super) type Report = Rc<RefCell<Option<anyhow::Result<(Ending, String)>>>>;

pub(super) struct DuelScreen {
    pub(super) table: Table,
    pub(super) hands: [Hand; 2],
    pub(super) aim: Option<Aim>,
    /// Why the last move was refused.
    pub(super) refusal: Option<String>,
    /// Duels won since the screen opened.
    pub(super) score: [u32; 2],
    pub(super) report: Report,
    /// For previews only: the table has the last word.
    pub(super) referee: Referee,
    /// Whether the last frame had no room for the boards.
    is_hidden: bool,
    opener: Seat,
    phase: Option<Phase>,
    time_in_phase: Duration,
    polled_at: Instant,
    failure: Option<anyhow::Error>,
}

impl Hand {
    pub(super) fn computer(map: &DuelMap, strength: Strength) -> Self {
        Self::Computer(Box::new(Bot::new(map, strength)))
    }
}

impl DuelScreen {
    /// The local player, on the left, against `rival`. The opener is drawn by lot unless given.
    pub(super) fn local(
        map: &DuelMap,
        mode: Mode,
        opener: Option<Seat>,
        rival: Hand,
        cx: &Context,
    ) -> Self {
        let opener = opener.unwrap_or(Seat::BOTH[fastrand::usize(..2)]);
        let hands = [Hand::Person(cx.player().to_owned()), rival];
        Self::new(Table::Local(Duel::new(map, mode, opener)), hands, opener)
    }

    /// The seat is played by the local player, or by the computer at this strength.
    pub(super) fn remote(link: DuelLink, computer: Option<Strength>, cx: &Context) -> Self {
        let mut hands = [Hand::Elsewhere, Hand::Elsewhere];
        hands[link.seat().seat] = match computer {
            Some(strength) => Hand::computer(&link.seat().map, strength),
            None => Hand::Person(cx.player().to_owned()),
        };
        Self::new(Table::remote(link), hands, Seat::Left)
    }

    fn new(table: Table, hands: [Hand; 2], opener: Seat) -> Self {
        Self {
            referee: Referee::new(table.map()),
            phase: table.state().map(|state| state.phase),
            table,
            hands,
            aim: None,
            refusal: None,
            score: [0; 2],
            report: Report::default(),
            is_hidden: false,
            opener,
            time_in_phase: Duration::ZERO,
            polled_at: Instant::now(),
            failure: None,
        }
    }

    /// The seat that this program plays, unless two people share it.
    pub(super) fn own_seat(&self) -> Option<Seat> {
        match &self.hands {
            [Hand::Person(_), Hand::Person(_)] => None,
            [Hand::Elsewhere, _] => Some(Seat::Right),
            _ => Some(Seat::Left),
        }
    }

    /// The person whom the whole keyboard serves now.
    pub(super) fn person(&self) -> Option<Seat> {
        let seat = match (self.own_seat(), self.phase) {
            (Some(seat), _) | (None, Some(Phase::Turn { seat, .. })) => seat,
            _ => return None,
        };
        matches!(self.hands[seat], Hand::Person(_)).then_some(seat)
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, Some(Phase::Over(_)))
    }

    /// Why the duel cannot go on, once.
    pub(super) fn take_failure(&mut self) -> Option<anyhow::Error> {
        self.failure.take()
    }

    pub(super) fn play(&mut self, seat: Seat, action: Move) {
        if let Err(reason) = self.table.play(seat, action) {
            self.hear(News::Refused(reason));
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Refused(reason) => self.refusal = Some(reason),
            News::Rejoined => {}
            News::Failed(error) => self.failure = Some(error),
        }
        // Locally, a refusal is nearly always the person's, and must not make the computer pause.
        if let (Table::Remote(_), [Hand::Computer(bot), _] | [_, Hand::Computer(bot)]) =
            (&self.table, &mut self.hands)
        {
            bot.reconsider();
        }
    }

    fn run_computers(&mut self, time: Duration) {
        for seat in Seat::BOTH {
            if let (Hand::Computer(bot), Some(state)) = (&mut self.hands[seat], self.table.state())
            {
                match bot.moves(state, seat, time) {
                    Ok(moves) => moves.into_iter().for_each(|action| self.play(seat, action)),
                    Err(error) => self.failure = Some(error),
                }
            }
        }
    }

    fn notice_new_phase(&mut self, cx: &mut Context) {
        let phase = self.table.state().map(|state| state.phase);
        if std::mem::replace(&mut self.phase, phase) == phase {
            return;
        }
        (self.aim, self.refusal, self.time_in_phase) = (None, None, Duration::ZERO);
        if !matches!(phase, Some(Phase::Turn { number: 2.., .. })) {
            cx.ring();
        }
        if let Some(Phase::Over(ending)) = phase {
            for seat in Seat::BOTH {
                let won = ending.winner == Some(seat);
                self.score[seat] += u32::from(won);
                if let Hand::Person(name) = &self.hands[seat] {
                    cx.record_duel(name, won);
                }
            }
            self.report
                .replace(Some(Ok((ending, wording::result(self, ending)))));
        }
    }

    /// The other player opens.
    fn rematch(&mut self) {
        if let Table::Local(duel) = &mut self.table {
            self.opener = self.opener.other();
            *duel = Duel::new(duel.map(), duel.state().mode, self.opener);
            for hand in &mut self.hands {
                if let Hand::Computer(bot) = hand {
                    bot.reconsider();
                }
            }
        }
    }

    fn give_up(&mut self) -> Go {
        match (&self.table, self.own_seat()) {
            (Table::Local(_), None) => Go::Back,
            (_, seat) => {
                self.play(seat.unwrap_or(Seat::Left), Move::Resign);
                if self.phase.is_none() {
                    Go::Back
                } else {
                    Go::Stay
                }
            }
        }
    }

    fn confirm_leaving(&self) -> Menu {
        let (title, verb) = match self.own_seat() {
            Some(_) => ("Resign?", "Resign"),
            None => ("Leave the duel?", "Leave"),
        };
        let clock = match self.table {
            Table::Local(_) => "The clock is stopped.",
            Table::Remote(_) => "The clock is running.",
        };
        Menu::new(title)
            .text(clock)
            .item("Play on", |_| Ok(Go::Back))
            .item(verb, |_| {
                Ok(Go::back_then(Go::Send(Input::Command(Command::Quit))))
            })
    }

    fn respond(&mut self, input: Input, cx: &mut Context) -> Go {
        if !matches!(input, Input::Tick(_) | Input::Hover(_)) {
            self.refusal = None;
        }
        match input {
            Input::Tick(time) => {
                self.time_in_phase += time;
                if let Table::Local(duel) = &mut self.table
                    && !self.is_hidden
                {
                    duel.pass_time(time);
                    self.run_computers(time);
                }
            }
            Input::Key(Key::ENTER) if self.is_over() && self.time_in_phase >= RESULT_PAUSE => {
                self.rematch()
            }
            _ if self.is_over() => return Go::Pass,
            Input::Command(Command::Quit) => return self.give_up(),
            _ if self.phase.is_some() && !self.is_hidden && self.steer(&input, cx) => {}
            Input::Key(key) if key == Key::ESC || cx.keys.command(key) == Some(Command::Quit) => {
                return match self.phase {
                    Some(_) => Go::push(self.confirm_leaving()),
                    None => self.give_up(),
                };
            }
            _ => {}
        }
        Go::Stay
    }
}

impl Screen for DuelScreen {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if let Input::Drawn(geometry) = input {
            self.is_hidden = geometry.board.is_none();
            return Ok(Go::Stay);
        }
        if let Some(error) = self.take_failure() {
            let dialog = Go::error(&error);
            self.report.replace(Some(Err(error)));
            return Ok(Go::back_then(dialog));
        }
        let go = self.respond(input, cx);
        self.notice_new_phase(cx);
        Ok(go)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        view::draw(self, canvas, cx);
    }

    fn is_animating(&self) -> bool {
        !self.is_over()
    }

    /// A duel through the service goes on under any dialog.
    fn poll(&mut self, cx: &mut Context) {
        let time = std::mem::replace(&mut self.polled_at, Instant::now()).elapsed();
        while let Table::Remote(remote) = &mut self.table
            && let Some(news) = remote.next_news()
        {
            self.notice_new_phase(cx);
            self.hear(news);
        }
        if self
            .table
            .as_remote()
            .is_some_and(|remote| !remote.is_dropped)
        {
            self.run_computers(time);
        }
        self.notice_new_phase(cx);
    }
}
