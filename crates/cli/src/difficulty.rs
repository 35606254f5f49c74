//! A difficulty score, as the commands print it.

use serde::Serialize;

/// Its JSON is the service's.
#[derive(Serialize)]
pub(crate) struct Difficulty {
    score: f64,
    label: String,
    estimate: bool,
    reasons: Vec<String>,
}

impl Difficulty {
    /// `difficulty 43.9 (medium)`, or `estimated difficulty 43.9 (medium)`.
    pub(crate) fn summary(&self) -> String {
        let estimated = if self.estimate { "estimated " } else { "" };
        format!("{estimated}difficulty {:.1} ({})", self.score, self.label)
    }

    /// What ends the line that has the summary: `; why: most first pushes are fatal`.
    pub(crate) fn why(&self) -> String {
        match self.reasons.is_empty() {
            true => String::new(),
            false => format!("; why: {}", self.reasons.join(", and ")),
        }
    }
}

impl From<&sokoban_difficulty::Difficulty> for Difficulty {
    fn from(rated: &sokoban_difficulty::Difficulty) -> Self {
        Self {
            score: rated.score,
            label: rated.label.to_string(),
            estimate: rated.is_estimate,
            reasons: rated.reasons().map(|reason| reason.to_string()).collect(),
        }
    }
}

impl From<&sokoban_client::Difficulty> for Difficulty {
    fn from(stored: &sokoban_client::Difficulty) -> Self {
        Self {
            score: stored.score,
            label: stored.label.clone(),
            estimate: stored.estimate,
            reasons: stored.reasons.clone(),
        }
    }
}
