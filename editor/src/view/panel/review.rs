//! The review's part of the panel.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use sokoban_engine::count;
use sokoban_solver::Measure;

use super::{Panel, time};
use crate::editor::{Editor, Feedback};
use crate::keymap::Command;
use crate::view::board::SPARE;
use crate::words::sentence;

impl Panel {
    pub(super) fn review(&mut self, editor: &Editor) {
        let feedback = &editor.feedback;
        if !feedback.is_under_review {
            return;
        }
        self.gap();
        if let Some((own, best)) = feedback
            .own_win
            .as_ref()
            .zip(feedback.solution(Measure::Pushes))
            && best.pushes() < own.pushes()
        {
            let saved = count(own.pushes() - best.pushes(), "push", "pushes");
            self.styled(&format!("a short cut saves {saved}"), Style::new().yellow());
            self.hint(Command::ShortCut, "compare it with yours");
        }
        let Some(review) = &feedback.review else {
            return self.text("reviewing…");
        };
        let (floor, boxes) = (review.spare_floor.len(), review.idle_boxes.len());
        if floor > 0 {
            self.legend(
                SPARE,
                &count(floor, "spare floor cell", "spare floor cells"),
            );
        }
        if boxes > 0 {
            self.legend(SPARE, &count(boxes, "idle box", "idle boxes"));
        }
        if floor + boxes > 0 {
            self.hint(Command::WallIn, "wall in");
        } else if review.is_complete && review.pushes().is_some() {
            self.text("every cell is needed");
        }
        if !review.is_complete {
            let longer = format!("review longer ({})", time(feedback.longer_time_limit()));
            self.text("some cells are undecided");
            self.hint(Command::SearchLonger, &longer);
        }
        match feedback.suggestions.as_deref() {
            None => self.hint(Command::Suggest, "suggestions…"),
            Some([]) => {}
            Some([hardest, ..]) => {
                let score = hardest.difficulty.score;
                self.hint(Command::Suggest, &format!("suggestions, up to {score:.1}"));
            }
        }
    }

    /// A line that starts with a sample of a mark.
    fn legend(&mut self, mark: Style, text: &str) {
        let spans = vec![
            " ".into(),
            Span::styled(" ", mark),
            format!("  {text}").into(),
        ];
        self.lines.push(Line::from(spans));
    }

    pub(super) fn suggestions(&mut self, feedback: &Feedback, chosen: usize) {
        self.styled("One-step changes", Style::new().bold());
        if let Some(now) = feedback.difficulty {
            self.text(&format!("difficulty now {:.1}", now.score));
        }
        self.gap();
        let suggestions = match feedback.suggestions.as_deref() {
            None => return self.text("searching…"),
            Some([]) => return self.text("None was proved solvable."),
            Some(suggestions) => suggestions,
        };
        for (index, suggestion) in suggestions.iter().enumerate() {
            let rated = suggestion.difficulty;
            let (pointer, style) = match index == chosen {
                true => ('>', Style::new().reversed()),
                false => (' ', Style::new()),
            };
            let row = format!(
                "{pointer}{}  {:.1} ({})",
                index + 1,
                rated.score,
                rated.label
            );
            self.styled(&row, style);
        }
        self.gap();
        if let Some(suggestion) = suggestions.get(chosen) {
            self.text(&sentence(suggestion.change));
        }
    }
}
