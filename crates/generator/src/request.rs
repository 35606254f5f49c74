//! What a caller asks for.

use std::ops::RangeInclusive;
use std::time::Duration;

use sokoban_difficulty::Label;
use sokoban_solver::Cancel;

use crate::Error;

/// The widths and heights that can be asked for, outer wall included.
pub(crate) const SIDES: RangeInclusive<usize> = 5..=40;

/// The room that a box needs inside the outer wall: for itself, its storage location, and turning.
const CELLS_PER_BOX: usize = 4;

/// The map to make. The default is 10 by 10, of medium difficulty if that comes easily, with a
/// number of boxes to suit, within 60 seconds.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    pub(crate) seed: u64,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) boxes: Option<usize>,
    pub(crate) scores: Option<RangeInclusive<f64>>,
    pub(crate) may_cover: bool,
    pub(crate) time_limit: Duration,
    pub(crate) cancel: Cancel,
}

impl Request {
    /// The same seed and settings give the same map on any machine, within one release.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            width: 10,
            height: 10,
            boxes: None,
            scores: None,
            may_cover: false,
            time_limit: Duration::from_secs(60),
            cancel: Cancel::default(),
        }
    }

    /// Sets the exact size, outer wall included. Each side can be from 5 to 40.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            ..self
        }
    }

    /// Sets the exact number of boxes.
    pub fn boxes(self, boxes: usize) -> Self {
        let boxes = Some(boxes);
        Self { boxes, ..self }
    }

    /// Accepts only a map with this label.
    pub fn difficulty(self, label: Label) -> Self {
        self.scores(label.scores())
    }

    /// Accepts only a map whose difficulty score lies in this range.
    pub fn scores(self, scores: RangeInclusive<f64>) -> Self {
        let scores = Some(scores);
        Self { scores, ..self }
    }

    /// Lets boxes and the player start on storage locations, which XOP cannot write.
    pub fn allow_covered_storages(self) -> Self {
        let may_cover = true;
        Self { may_cover, ..self }
    }

    /// Gives up after this long. The limit never changes which map is made.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Gives up when `signal` is cancelled.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        let cancel = signal.clone();
        Self { cancel, ..self }
    }

    pub(crate) fn most_boxes(&self) -> usize {
        (self.width - 2) * (self.height - 2) / CELLS_PER_BOX
    }

    /// Refuses what is plainly impossible.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { width, height, .. } = *self;
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return Err(Error::Size { width, height });
        }
        let most = self.most_boxes();
        if let Some(boxes) = self.boxes.filter(|boxes| !(1..=most).contains(boxes)) {
            return Err(Error::Boxes { boxes, most });
        }
        let is_sound = |scores: &RangeInclusive<f64>| {
            0.0 <= *scores.start() && !scores.is_empty() && *scores.end() <= 100.0
        };
        if !self.scores.as_ref().is_none_or(is_sound) {
            return Err(Error::Scores);
        }
        Ok(())
    }
}
