//! The state of a duel and its rematches, as this game sees it. It draws nothing.

use std::time::{Duration, Instant};

use sokoban_client::DuelLink;
use sokoban_duel::{
    Duel, DuelMap, Ending, Mode, Move, Phase, Referee, Refusal, Seat, Square, Strength,
};

use super::bot::Bot;
use super::table::{Notice, Table};
use crate::app::Context;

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

pub(super) struct Series {
    pub(super) table: Table,
    pub(super) hands: [Hand; 2],
    pub(super) aim: Option<Aim>,
    /// Why the last move was refused.
    pub(super) refusal: Option<String>,
    /// Duels won since the screen opened.
    pub(super) score: [u32; 2],
    /// How the last duel ended, until the screen takes it.
    pub(super) ending: Option<Ending>,
    /// Judges a wall while it is aimed. The table judges it again when it is placed.
    pub(super) referee: Referee,
    opener: Seat,
    pub(super) phase: Option<Phase>,
    pub(super) time_in_phase: Duration,
    ticked_at: Instant,
    /// Why the duel cannot go on.
    pub(super) failure: Option<anyhow::Error>,
}

impl Hand {
    pub(super) fn computer(map: &DuelMap, strength: Strength) -> Self {
        Self::Computer(Box::new(Bot::new(map, strength)))
    }
}

impl Series {
    /// The local player, on the left, against `rival`. The opener is random unless given.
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
            ending: None,
            opener,
            time_in_phase: Duration::ZERO,
            ticked_at: Instant::now(),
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

    /// The seat of the one person who may use the keyboard now.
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

    pub(super) fn play(&mut self, seat: Seat, action: Move) {
        if let Err(reason) = self.table.play(seat, action) {
            self.apply(Notice::Refused(reason));
        }
    }

    fn apply(&mut self, notice: Notice) {
        match notice {
            Notice::Refused(reason) => self.refusal = Some(reason),
            Notice::Rejoined => {}
            Notice::Failed(error) => self.failure = Some(error),
        }
        // A local refusal is nearly always of the person's move, so the computer keeps its plan.
        if let (Table::Remote(_), [Hand::Computer(bot), _] | [_, Hand::Computer(bot)]) =
            (&self.table, &mut self.hands)
        {
            bot.reconsider();
        }
    }

    pub(super) fn run_computers(&mut self, time: Duration) {
        for seat in Seat::BOTH {
            if let (Hand::Computer(bot), Some(state)) = (&mut self.hands[seat], self.table.state())
            {
                for action in bot.moves(state, seat, time) {
                    self.play(seat, action);
                }
            }
        }
    }

    /// Rings and keeps the score, if the phase has changed since the last call.
    pub(super) fn follow_phase(&mut self, cx: &mut Context) {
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
            self.ending = Some(ending);
        }
    }

    /// The other player opens.
    pub(super) fn rematch(&mut self) {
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

    /// Moves the computer of a duel through the service, whose clock never stops.
    pub(super) fn run_remote_computer(&mut self) {
        let time = std::mem::replace(&mut self.ticked_at, Instant::now()).elapsed();
        if self.table.as_remote().is_some_and(|link| !link.is_dropped) {
            self.run_computers(time);
        }
    }

    /// Takes in what the service has sent and what the computer has planned.
    pub(super) fn receive(&mut self, cx: &mut Context) {
        while let Table::Remote(remote) = &mut self.table
            && let Some(notice) = remote.next_notice()
        {
            self.follow_phase(cx);
            self.apply(notice);
        }
        self.follow_phase(cx);
        for hand in &mut self.hands {
            if let Hand::Computer(bot) = hand
                && let Err(error) = bot.receive()
            {
                self.failure = Some(error);
            }
        }
    }
}
