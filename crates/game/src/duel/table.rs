//! Where a duel is kept: in this process, or by the service.

use std::time::{Duration, Instant};

use sokoban_client::{DuelEvent, DuelLink};
use sokoban_duel::protocol::Player;
use sokoban_duel::{Duel, DuelMap, Mode, Move, Seat, State};

use crate::background;

pub(super) enum Table {
    Local(Duel),
    Remote(Remote),
}

pub(super) struct Remote {
    pub(super) link: DuelLink,
    /// `None` until the duel starts.
    pub(super) latest: Option<([Player; 2], Box<State>)>,
    pub(super) is_dropped: bool,
    received_at: Instant,
}

/// What the link reports besides the duel's state.
pub(super) enum Notice {
    Refused(String),
    Rejoined,
    Failed(anyhow::Error),
}

impl Table {
    pub(super) fn remote(link: DuelLink) -> Self {
        link.on_event(background::announce);
        Self::Remote(Remote {
            link,
            latest: None,
            is_dropped: false,
            received_at: Instant::now(),
        })
    }

    pub(super) fn map(&self) -> &DuelMap {
        match self {
            Self::Local(duel) => duel.map(),
            Self::Remote(remote) => &remote.link.seat().map,
        }
    }

    pub(super) fn mode(&self) -> Mode {
        match self {
            Self::Local(duel) => duel.state().mode,
            Self::Remote(remote) => remote.link.seat().mode,
        }
    }

    /// `None` while an opponent is awaited.
    pub(super) fn state(&self) -> Option<&State> {
        match self {
            Self::Local(duel) => Some(duel.state()),
            Self::Remote(remote) => remote.latest.as_ref().map(|(_, state)| &**state),
        }
    }

    pub(super) fn as_remote(&self) -> Option<&Remote> {
        match self {
            Self::Local(_) => None,
            Self::Remote(remote) => Some(remote),
        }
    }

    /// What is left of the countdown, the race or the turn.
    pub(super) fn clock(&self) -> Duration {
        let since = self.as_remote().map(|remote| remote.received_at.elapsed());
        let clock = self.state().map_or(Duration::ZERO, |state| state.clock);
        clock.saturating_sub(since.unwrap_or_default())
    }

    /// The service's refusals come later, as [`Notice`].
    pub(super) fn play(&mut self, seat: Seat, action: Move) -> Result<(), String> {
        match self {
            Self::Local(duel) => duel.play(seat, action).map_err(|no| no.to_string()),
            Self::Remote(remote) => {
                remote.link.play(action);
                Ok(())
            }
        }
    }
}

impl Remote {
    /// Applies the link's events up to the first that the caller must act on.
    pub(super) fn next_notice(&mut self) -> Option<Notice> {
        loop {
            match self.link.poll()? {
                DuelEvent::State(players, state) => {
                    self.latest = Some((players, state));
                    self.received_at = Instant::now();
                    if std::mem::take(&mut self.is_dropped) {
                        return Some(Notice::Rejoined);
                    }
                }
                DuelEvent::Refused(reason) => return Some(Notice::Refused(reason)),
                DuelEvent::Dropped => self.is_dropped = true,
                // A duel in play counts as dropped until its state has been sent again.
                DuelEvent::Rejoined => self.is_dropped = self.latest.is_some(),
                DuelEvent::Failed(error) => return Some(Notice::Failed(error.into())),
                _ => {}
            }
        }
    }

    /// How long a player who has dropped has left to return.
    pub(super) fn rejoin_time(&self, seat: Seat) -> Option<Duration> {
        let left = self.latest.as_ref()?.0[seat].rejoin_ms?;
        Some(Duration::from_millis(left.into()).saturating_sub(self.received_at.elapsed()))
    }
}
