//! Ranks, correlations and least squares.

/// The value below which this share of `values` lies.
pub(crate) fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let place = (sorted.len().saturating_sub(1) as f64 * share).round();
    sorted.get(place as usize).copied().unwrap_or(f64::NAN)
}

pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

/// The share of `others` below `value`, with ties counting half.
fn share_below(value: f64, others: &[f64]) -> f64 {
    let points = |other| f64::from(value.total_cmp(other) as i8 + 1) / 2.0;
    mean(others.iter().map(points))
}

/// The chance that a random one of `high` is above a random one of `low`.
pub(crate) fn chance_above(high: &[f64], low: &[f64]) -> f64 {
    mean(high.iter().map(|&value| share_below(value, low)))
}

pub(crate) fn spearman(a: &[f64], b: &[f64]) -> f64 {
    // These are ranks, scaled and centred on zero.
    let ranks = |all: &[f64]| -> Vec<f64> {
        let rank = |&value| share_below(value, all) - 0.5;
        all.iter().map(rank).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (ranks(a), ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// The weights with which the terms of each row best add up to its target. A `ridge` above 0
/// shares the weight among terms that tell much the same.
pub(crate) fn least_squares<const N: usize>(rows: &[([f64; N], f64)], ridge: f64) -> [f64; N] {
    let mut weights = [0.0; N];
    // Each step gives one weight its best value, which converges since the error is convex.
    for term in (0..N).cycle().take(1000 * N) {
        weights[term] = 0.0;
        let (mut along, mut size) = (0.0, 0.0);
        for (terms, target) in rows {
            along += terms[term] * (target - sokoban_difficulty::model::weighed(terms, &weights));
            size += terms[term] * terms[term];
        }
        weights[term] = along / (size * (1.0 + ridge));
    }
    weights
}
