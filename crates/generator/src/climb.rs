//! Hill climbing: change a map at random, and keep the change unless the map got worse.

use std::time::{Duration, Instant};

use fastrand::Rng;
use sokoban_difficulty::Label;

use crate::candidate::{Aim, Candidate, MISSING_BOX};
use crate::layout::{Layout, below};
use crate::{Error, Generated, Request};

/// A climb is given up after this many tries in a row without a new best.
const MAX_TRIES: usize = 400;

/// The same, once the climb has a map that meets the request.
const MAX_POLISHING_TRIES: usize = 30;

/// A map that is still too easy after this many tries in a row gets another box.
const TRIES_BEFORE_ANOTHER_BOX: usize = 80;

/// A change that raises the cost by less than this is kept, so the climb can leave a local minimum.
const TOLERANCE: f64 = 0.5;

pub(crate) struct Climber<'a> {
    request: &'a Request,
    rng: Rng,
    start: Instant,
    /// The longest that one try has taken.
    longest_try: Duration,
    /// The score nearest to those asked for among the maps without a flaw.
    nearest: Option<f64>,
}

impl<'a> Climber<'a> {
    pub(crate) fn new(request: &'a Request) -> Self {
        Self {
            request,
            rng: Rng::with_seed(request.seed),
            start: Instant::now(),
            longest_try: Duration::ZERO,
            nearest: None,
        }
    }

    /// Climbs from a new room until the aim is reached or progress ends.
    pub(crate) fn climb(&mut self) -> Result<Option<Generated>, Error> {
        let mut aim = self.aim();
        let mut layout = Layout::carved(self.request, &mut self.rng);
        let (mut boxes, mut cost, mut best_cost) = (0, f64::INFINITY, f64::INFINITY);
        // The least cost of a map that was rated. Only a map that promises less is rated too.
        let mut best_rated = f64::INFINITY;
        let mut thoughtless = Vec::new();
        let mut good_enough = None;
        // Without a requested difficulty the first flawless map is accepted, so the climb goes on
        // for longer to bring it near medium.
        let polishing_tries = self
            .request
            .scores
            .as_ref()
            .map_or(MAX_TRIES, |_| MAX_POLISHING_TRIES);
        let (mut tries, mut is_too_easy) = (0, false);
        while cost > 0.0 && tries < good_enough.as_ref().map_or(MAX_TRIES, |_| polishing_tries) {
            tries += 1;
            self.check_limits()?;
            // Adding a box to a map that has stalled raises its score more than starting again.
            if tries >= TRIES_BEFORE_ANOTHER_BOX && is_too_easy && aim.boxes < self.most_boxes() {
                aim.boxes += 1;
                cost += MISSING_BOX;
                (best_cost, tries, is_too_easy) = (cost, 0, false);
            }
            let began = Instant::now();
            let changed = if boxes < aim.boxes {
                layout.with_another_box(&mut self.rng)
            } else if !thoughtless.is_empty() && below(3, &mut self.rng) == 0 {
                let start = thoughtless[below(thoughtless.len(), &mut self.rng)];
                layout.with_box_moved(start, &mut self.rng)
            } else {
                layout.changed(&mut self.rng)
            };
            let mut candidate =
                changed.and_then(|changed| Candidate::judge(changed, &aim, cost + TOLERANCE));
            let promising = candidate
                .as_mut()
                .filter(|it| it.is_flawless && it.cost < best_rated);
            if let Some(promising) = promising {
                let map = promising.rate(&mut aim);
                best_rated = best_rated.min(promising.cost);
                if self.accepts(map.difficulty.score) {
                    good_enough = Some(map);
                }
            }
            self.longest_try = self.longest_try.max(began.elapsed());
            let Some(candidate) = candidate else { continue };
            (layout, cost, thoughtless) = (candidate.layout, candidate.cost, candidate.thoughtless);
            boxes = candidate.level.boxes().len();
            is_too_easy = candidate.is_flawless && candidate.score < aim.lowest;
            if cost < best_cost {
                (best_cost, tries) = (cost, 0);
            }
        }
        Ok(good_enough)
    }

    fn most_boxes(&self) -> usize {
        self.request.boxes.unwrap_or(self.request.most_boxes())
    }

    fn aim(&mut self) -> Aim {
        let open_ended = *Label::Medium.scores().start()..=100.0;
        let (from, highest) = self
            .request
            .scores
            .clone()
            .unwrap_or(open_ended)
            .into_inner();
        // Aiming a little into the range keeps the maps from all lying on its lower edge.
        let margin = ((highest - from) / 2.0)
            .min(10.0)
            .min((80.0 - from).max(0.0));
        let lowest = from + margin * self.rng.f64();
        let usual_boxes = match lowest {
            ..10.0 => 1,
            ..30.0 => 2,
            ..45.0 => 3,
            ..55.0 => 4,
            ..70.0 => 5,
            _ => 7,
        };
        let suited = (usual_boxes + below(2, &mut self.rng)).min(self.request.most_boxes());
        let boxes = self.request.boxes.unwrap_or(suited);
        Aim {
            boxes,
            lowest,
            highest,
            correction: 0.0,
        }
    }

    /// Whether the request allows a score. Remembers the nearest miss.
    fn accepts(&mut self, score: f64) -> bool {
        let Some(scores) = &self.request.scores else {
            return true;
        };
        let miss = |score: f64| (scores.start() - score).max(score - scores.end());
        if self
            .nearest
            .is_none_or(|nearest| miss(score) < miss(nearest))
        {
            self.nearest = Some(score);
        }
        scores.contains(&score)
    }

    /// The clock is read only here, between tries, so it cannot sway which map is made.
    fn check_limits(&self) -> Result<(), Error> {
        if self.request.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if self.start.elapsed() + self.longest_try < self.request.time_limit {
            return Ok(());
        }
        let scores = self.request.scores.as_ref();
        let missed = self
            .nearest
            .zip(scores)
            .filter(|(score, scores)| !scores.contains(score));
        Err(Error::TimeLimit {
            nearest: missed.map(|(score, _)| score),
            too_easy: missed.is_some_and(|(score, scores)| score < *scores.start()),
        })
    }
}
