//! One thread's work on a solution. Three tasks take turns, counted in work: proving, improving the
//! best solution, and improving a rival that was found afresh.

use super::Aim;
use super::best::Best;
use super::descent::{Descent, FIRST_WIDTH};
use super::path::Path;
use super::provers::Prover;
use crate::board::{Board, Layout, Obstacles, SizedJob, Way, scramble};
use crate::budget::{Budget, TICKS_PER_UNIT};
use crate::measure::{Measure, measured};
use crate::portfolio::{Portfolio, Verdict};
use crate::problem::Problem;
use crate::spell::spell_out;
use crate::{Limit, Strategy};

/// Once the measured count is proved fewest, the other gets this much work after its last gain.
const TIE_BREAK_TICKS: u64 = 500_000 * TICKS_PER_UNIT;

/// Proving gets half of the work until it has had this much, which settles most small levels.
const EARLY_PROOF_TICKS: u64 = 300_000 * TICKS_PER_UNIT;

/// The least work that a search for a rival gets.
const RIVAL_TICKS: u64 = 20_000 * TICKS_PER_UNIT;

#[derive(Clone, Copy)]
pub(super) struct Worker<'a> {
    pub(super) layout: &'a Layout,
    pub(super) walls: &'a Obstacles,
    pub(super) best: &'a Best<'a>,
    pub(super) measure: Measure,
    pub(super) aim: Aim,
    /// The directions in which this thread proves.
    pub(super) ways: &'a [Way],
    pub(super) seed: u64,
    pub(super) budget: &'a Budget,
}

/// The ticks that each task has had.
#[derive(Default)]
struct Spent {
    proving: u64,
    leader: u64,
    rivals: u64,
}

impl SizedJob for Worker<'_> {
    /// What ended the work.
    type Output = Limit;

    fn run<const N: usize>(self) -> Limit {
        self.work::<N>().err().unwrap_or(Limit::Work)
    }
}

impl Worker<'_> {
    fn work<const N: usize>(self) -> Result<(), Limit> {
        let (best, budget) = (self.best, self.budget);
        let board = Board::<N>::new(self.layout);
        let problem = |&way| Problem::new(&board, self.walls, way, budget);
        let problems = self
            .ways
            .iter()
            .map(problem)
            .collect::<Result<Vec<_>, _>>()?;
        let prover = |problem| Prover::new(problem, self.measure);
        let mut provers: Vec<_> = problems.iter().map(prover).collect();
        let (mut leader, mut rival) = (Some(Descent::new(best.path(), self.seed)), None);
        let mut spent = Spent::default();
        // When the best cost, or what is proved of it, last changed.
        let (mut standing, mut changed_at) = ((best.cost(), best.is_optimal()), 0);
        while !standing.1 || budget.spent() - changed_at < TIE_BREAK_TICKS {
            let start = budget.spent();
            budget.spend(1);
            budget.check().and(budget.check_clock())?;
            if provers.is_empty() && (leader.is_none() || self.aim == Aim::Proof && !standing.1) {
                return Err(Limit::Memory);
            }
            let rest = budget.leaving_bytes(provers.iter().map(Prover::bytes).sum());
            let is_proofs_turn = !provers.is_empty() && spent.proving <= self.proving_share(start);
            let task = match &mut leader {
                Some(leading) if !is_proofs_turn => {
                    let has_stalled = leading.width > FIRST_WIDTH;
                    let (task, outcome) = if has_stalled && 2 * spent.rivals < spent.leader {
                        (
                            &mut spent.rivals,
                            self.challenge::<N>(&mut rival, leading, &rest),
                        )
                    } else {
                        (&mut spent.leader, self.lead::<N>(leading, &rest))
                    };
                    budget.spend(rest.spent() as usize);
                    // No wider sweep would fit either. Other limits show in the next check.
                    leader.take_if(|_| outcome == Err(Limit::Memory));
                    task
                }
                _ => {
                    self.prove(&mut provers)?;
                    &mut spent.proving
                }
            };
            *task += budget.spent() - start;
            if standing != (best.cost(), best.is_optimal()) {
                (standing, changed_at) = ((best.cost(), best.is_optimal()), budget.spent());
            }
        }
        Ok(())
    }

    /// How much of all the work so far may have gone into proving.
    fn proving_share(&self, ticks: u64) -> u64 {
        let early = (ticks / 2).min(EARLY_PROOF_TICKS);
        match self.aim {
            Aim::Proof => ticks - early / 2 - ticks / 16,
            Aim::Length if self.best.is_optimal() => ticks / 2,
            Aim::Length => early + ticks / 16,
        }
    }

    /// Gives each direction a turn, and drops the largest while they hold too much memory.
    fn prove<const N: usize>(&self, provers: &mut Vec<Prover<N>>) -> Result<(), Limit> {
        for index in (0..provers.len()).rev() {
            if !provers[index].advance(self.best)? {
                provers.remove(index);
            }
        }
        let memory = match self.aim {
            Aim::Proof => self.budget.memory(),
            Aim::Length => self.budget.memory() / 2,
        };
        while provers.iter().map(Prover::bytes).sum::<usize>() > memory {
            provers.sort_by_key(Prover::bytes);
            provers.pop();
        }
        Ok(())
    }

    fn lead<const N: usize>(&self, leader: &mut Descent, budget: &Budget) -> Result<(), Limit> {
        if self.best.cost() < leader.path.cost {
            *leader = Descent::new(self.best.path(), scramble(self.seed ^ self.budget.spent()));
        }
        let swept = leader.advance::<N>(self.layout, self.measure, budget);
        self.best.offer(&leader.path);
        swept
    }

    /// Sweeps cannot change a solution's whole plan, such as the door that it packs through. So
    /// another solution is improved for as long as it might overtake the leader.
    fn challenge<const N: usize>(
        &self,
        rival: &mut Option<Descent>,
        leader: &mut Descent,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let Some(descent) = rival else {
            *rival = self.solve_afresh::<N>(budget);
            return Ok(());
        };
        let swept = descent.advance::<N>(self.layout, self.measure, budget);
        self.best.offer(&descent.path);
        let (own, leading) = (measured(descent.path.cost), measured(leader.path.cost));
        // A wider sweep gains less, so the gap that it may still close shrinks with the width.
        let is_hopeless =
            descent.width > FIRST_WIDTH && (own - leading) * i64::from(descent.width) > leading / 6;
        if descent.path.cost < leader.path.cost {
            std::mem::swap(descent, leader);
            *rival = None;
        } else if is_hopeless || descent.width >= leader.width {
            *rival = None;
        }
        swept
    }

    fn solve_afresh<const N: usize>(&self, budget: &Budget) -> Option<Descent> {
        let Self { layout, walls, .. } = *self;
        let seed = scramble(self.seed ^ self.budget.spent());
        let part = budget.part(RIVAL_TICKS + self.budget.spent() / 4);
        let portfolio = Portfolio {
            layout,
            walls,
            strategy: Strategy::Auto,
            seed: seed as u32,
            budget: &part,
        };
        let verdict = portfolio.run::<N>();
        budget.spend(part.spent() as usize);
        let Verdict::Solved { moves, .. } = verdict else {
            return None;
        };
        let lurd = spell_out(layout, walls, &moves, budget).ok()?;
        let path = Path::of_lurd(layout, &lurd, self.measure, budget).ok()?;
        Some(Descent::new(path, seed))
    }
}
