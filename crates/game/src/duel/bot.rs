//! The computer in a seat: it thinks on another thread, and moves at a pace one can follow.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use sokoban_duel::{Computer, DuelMap, Mode, Move, Phase, Seat, State, Strength};

use crate::background::Task;

/// In a turn of Walls the computer searches, then walks: under a second in all.
const THINKING_TIME: Duration = Duration::from_millis(400);
const WALKING_TIME: Duration = Duration::from_millis(400);
const LONGEST_STEP: Duration = Duration::from_millis(70);

type Plan = VecDeque<(Duration, Move)>;

pub(super) struct Bot {
    pub(super) strength: Strength,
    /// `None` while it thinks.
    computer: Option<Computer>,
    search: Task<(Computer, Plan)>,
    plan: Plan,
    planned_for: Option<Phase>,
    /// Since the last move, or the start of the search.
    waited: Duration,
}

impl Bot {
    pub(super) fn new(map: &DuelMap, strength: Strength) -> Self {
        Self {
            strength,
            computer: Some(Computer::new(map, strength, fastrand::u64(..))),
            search: Task::idle(),
            plan: Plan::new(),
            planned_for: None,
            waited: Duration::ZERO,
        }
    }

    /// Drops the plan, because the board is not what it assumed.
    pub(super) fn reconsider(&mut self) {
        self.planned_for = None;
    }

    /// Takes the plan, if it is ready.
    pub(super) fn receive(&mut self) -> anyhow::Result<()> {
        if let Some((computer, plan)) = self.search.take().transpose()? {
            (self.computer, self.plan) = (Some(computer), plan);
        }
        Ok(())
    }

    /// The moves that are due, `time` after the last call.
    pub(super) fn moves(&mut self, state: &State, seat: Seat, time: Duration) -> Vec<Move> {
        self.waited += time;
        if self.planned_for != Some(state.phase) {
            self.plan.clear();
            if let Some(computer) = self.computer.take_if(|_| state.may_move(seat).is_ok()) {
                let state = state.clone();
                (self.planned_for, self.waited) = (Some(state.phase), Duration::ZERO);
                self.search = Task::spawn(move |_| Ok(think(computer, &state, seat)));
            }
        }
        let mut due = Vec::new();
        while let Some((pause, action)) = self.plan.pop_front_if(|(pause, _)| *pause <= self.waited)
        {
            self.waited -= pause;
            due.push(action);
        }
        due
    }
}

fn think(mut computer: Computer, state: &State, seat: Seat) -> (Computer, Plan) {
    let started = Instant::now();
    let mut plan = computer.plan(state, seat, &|| started.elapsed() > THINKING_TIME);
    if state.mode == Mode::Walls {
        let step = LONGEST_STEP.min(WALKING_TIME / plan.len().max(1) as u32);
        for (index, (pause, _)) in plan.iter_mut().enumerate() {
            *pause = if index == 0 { THINKING_TIME } else { step };
        }
    }
    (computer, plan.into())
}
