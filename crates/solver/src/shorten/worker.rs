//! One thread's work on a solution. Its tasks take turns, counted in work.

use super::Aim;
use super::best::Best;
use super::descent::Descent;
use super::provers::Prover;
use super::rival::Rival;
use super::search::Counted;
use crate::Limit;
use crate::board::{Board, Layout, Obstacles, SizedJob, Way, scramble};
use crate::budget::{Budget, TICKS_PER_UNIT};
use crate::measure::{Measure, measured};
use crate::problem::Problem;

/// Once the measured count is proved fewest, the other gets this much work after its last gain.
const TIE_BREAK_TICKS: u64 = 500_000 * TICKS_PER_UNIT;

/// Proving gets half of the work until it has had this much, which settles most small levels.
const EARLY_PROOF_TICKS: u64 = 300_000 * TICKS_PER_UNIT;

/// The least work that a search for a rival gets.
const RIVAL_TICKS: u64 = 20_000 * TICKS_PER_UNIT;

/// Rivals start once this many sweeps in a row have saved nothing.
const SWEEPS_BEFORE_RIVALS: usize = 2;

/// A solution found by counting pushes alone walks about. For this many sweeps, the leader gets twice
/// its share.
const TIDYING_SWEEPS: usize = 2;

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

/// The solutions that a thread is improving, and the ticks that each of their tasks has had.
struct Improving {
    /// The best solution, improved in both counts.
    leader: Descent,
    /// By pushes, one that is as short but may walk any way it likes, which lets it stray further.
    scout: Option<Descent>,
    leading: u64,
    scouting: u64,
    challenging: u64,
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
        let mut improving = Some(Improving {
            leader: self.descent(Counted::Steps),
            scout: (self.measure == Measure::Pushes).then(|| self.descent(Counted::Pushes)),
            leading: 0,
            scouting: 0,
            challenging: 0,
        });
        let mut proving = 0;
        // When the best cost, or what is proved of it, last changed.
        let (mut standing, mut changed_at) = ((best.cost(), best.is_optimal()), 0);
        while !standing.1 || budget.spent() - changed_at < TIE_BREAK_TICKS {
            let start = budget.spent();
            budget.spend(1);
            budget.check().and(budget.check_clock())?;
            let needs_proof = self.aim == Aim::Proof && !standing.1;
            if provers.is_empty() && (improving.is_none() || needs_proof) {
                return Err(Limit::Memory);
            }
            let is_proofs_turn = !provers.is_empty() && proving <= self.proving_share(start);
            if let Some(tasks) = improving.as_mut().filter(|_| !is_proofs_turn) {
                let rest = budget.leaving_bytes(provers.iter().map(Prover::bytes).sum());
                let outcome = self.improve::<N>(tasks, &rest);
                budget.spend(rest.spent() as usize);
                // No wider sweep would fit either. Other limits show in the next check.
                improving.take_if(|_| outcome == Err(Limit::Memory));
            } else {
                self.prove(&mut provers)?;
                proving += budget.spent() - start;
            }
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

    /// Gives one turn to the task that is furthest behind its share.
    fn improve<const N: usize>(&self, tasks: &mut Improving, budget: &Budget) -> Result<(), Limit> {
        let best = self.best.cost();
        if best < tasks.leader.path.cost {
            tasks.leader = self.descent(Counted::Steps);
        }
        tasks.scout.take_if(|_| self.best.is_optimal());
        let is_untidy = tasks.leader.sweeps < TIDYING_SWEEPS;
        let parts = if is_untidy { 4 } else { 8 };
        let is_leaders_turn = parts * tasks.leading <= tasks.scouting + tasks.challenging;
        let (descent, counted, sweeping, rivals_share) = match &mut tasks.scout {
            Some(scout) if !is_leaders_turn => {
                if measured(best) < measured(scout.path.cost) {
                    *scout = self.descent(Counted::Pushes);
                }
                let share = tasks.scouting;
                (scout, Counted::Pushes, &mut tasks.scouting, share)
            }
            Some(_) => (&mut tasks.leader, Counted::Steps, &mut tasks.leading, 0),
            None => {
                let share = tasks.leading / 2;
                (&mut tasks.leader, Counted::Steps, &mut tasks.leading, share)
            }
        };
        let has_stalled = descent.fruitless >= SWEEPS_BEFORE_RIVALS;
        let (outcome, spent) = if has_stalled && tasks.challenging < rivals_share {
            let challenged = self.challenge::<N>(descent, counted, budget);
            (challenged, &mut tasks.challenging)
        } else {
            (descent.advance::<N>(self.layout, budget), sweeping)
        };
        *spent += 1 + budget.spent();
        self.best.offer(&descent.path);
        outcome
    }

    fn challenge<const N: usize>(
        &self,
        descent: &mut Descent,
        counted: Counted,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let rival = Rival {
            layout: self.layout,
            measure: self.measure,
            counted,
            seed: self.fresh_seed(),
            ticks: RIVAL_TICKS + self.budget.spent() / 32,
        };
        let mut path = descent.path.clone();
        let outcome = rival.challenge::<N>(&mut path, budget);
        if measured(path.cost) < measured(descent.path.cost) {
            *descent = Descent::new(path, self.measure, counted, rival.seed);
        } else {
            descent.path = path;
        }
        outcome
    }

    fn descent(&self, counted: Counted) -> Descent {
        Descent::new(self.best.path(), self.measure, counted, self.fresh_seed())
    }

    fn fresh_seed(&self) -> u64 {
        scramble(self.seed ^ scramble(self.budget.spent()))
    }
}
