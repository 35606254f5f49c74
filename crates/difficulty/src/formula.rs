//! From measures to a score.

use crate::measures::Measures;

/// The effort that scores 50.
const MIDDLING_EFFORT: f64 = 80.0;

/// From 0 to 100, to one decimal place.
pub(crate) fn score(measures: &Measures, boxes: usize) -> f64 {
    let effort = effort(measures, boxes);
    (1000.0 * effort / (effort + MIDDLING_EFFORT)).round() / 10.0
}

fn effort(measures: &Measures, boxes: usize) -> f64 {
    let Measures {
        returns,
        tangle,
        knots,
        detours,
        turns,
        pushes,
        deadly,
    } = *measures;
    let conflicts = returns + knots;
    let planning = returns + 0.5 * tangle + 2.0 * knots;
    // Steering a box is routine unless others are in the way, so it levels off without them.
    let allowance = 2.0 + 8.0 * conflicts;
    let steering = allowance * ((detours + 0.5 * turns) / allowance).ln_1p();
    // Each decision is harder with more boxes to keep in mind, but bystanders do not count.
    let in_mind = (1.0 + 2.0 * conflicts).min(boxes as f64);
    (planning + steering) * in_mind.sqrt() * (1.0 + 0.25 * deadly) + 0.75 * pushes.ln_1p()
}
