//! How hard the service says that a map is, and why.

use ratatui::layout::Rect;
use ratatui::text::Line;
use sokoban_client::Map;
use sokoban_console::wrap;

use crate::ui::{Canvas, row};

/// `Difficulty 44: most first pushes are fatal. Players won 62% of 40 plays.`
pub(super) fn describe(map: &Map) -> String {
    let score = map.difficulty.as_ref().map(|rated| {
        let name = if rated.estimate {
            "Estimated difficulty"
        } else {
            "Difficulty"
        };
        let colon = if rated.reasons.is_empty() { "" } else { ": " };
        format!(
            "{name} {:.0}{colon}{}.",
            rated.score,
            rated.reasons.join("; ")
        )
    });
    let plays = map.plays.as_ref().and_then(|plays| {
        let percent = 100.0 * plays.share_won?;
        Some(format!(
            "Players won {percent:.0}% of {} plays.",
            plays.begun
        ))
    });
    score.into_iter().chain(plays).collect::<Vec<_>>().join(" ")
}

/// Writes `text` at the foot of `area` if it takes no more than a third, and gives what is left.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, text: &str) -> Rect {
    if area.is_empty() || text.is_empty() {
        return area;
    }
    let lines = wrap(text, area.width);
    if lines.len() > usize::from(area.height / 3) {
        return area;
    }
    let height = area.height - lines.len() as u16;
    for (index, line) in (height..).zip(lines) {
        let line = Line::styled(line, canvas.theme.faint);
        canvas.line(row(area, index), line.centered());
    }
    Rect { height, ..area }
}
