//! The verdict, the counts, and the errors and warnings.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use sokoban_console::wrap;
use sokoban_engine::Code;
use sokoban_program::count;
use sokoban_solver::Outcome;

use super::board::{ERROR, WARNING};
use crate::drawing::{Edit, Tool};
use crate::editor::{Editor, Feedback, Mode};
use crate::keymap::Command;
use crate::words::{length, sentence};

struct Panel {
    width: u16,
    lines: Vec<Line<'static>>,
}

pub(super) fn draw(editor: &Editor, frame: &mut Frame, area: Rect) {
    let mut panel = Panel {
        width: area.width.saturating_sub(2),
        lines: Vec::new(),
    };
    if editor.canvas.draft().height() == 0 {
        panel.welcome();
    } else {
        panel.verdict(&editor.feedback);
        panel.gap();
        if let Mode::Watching(playback) = &editor.mode {
            let (made, all) = (playback.place(), playback.end().moves());
            panel.text(&format!("move {made} of {all}"));
        } else {
            panel.findings(&editor.feedback);
        }
    }
    let height = usize::from(area.height);
    if panel.lines.len() > height && height > 4 {
        panel.lines.truncate(height - 1);
        panel.hint(Command::NextFault, "more: next fault");
    }
    frame.render_widget(Text::from(panel.lines), area);
}

impl Panel {
    fn styled(&mut self, text: &str, style: Style) {
        let lines = wrap(text, self.width).into_iter();
        self.lines
            .extend(lines.map(|line| Line::styled(format!(" {line}"), style)));
    }

    fn text(&mut self, text: &str) {
        self.styled(text, Style::new());
    }

    fn hint(&mut self, command: Command, effect: &str) {
        self.styled(&format!("{}  {effect}", command.key()), Style::new().cyan());
    }

    fn gap(&mut self) {
        self.lines.push(Line::default());
    }

    fn welcome(&mut self) {
        self.styled("Type your map to begin", Style::new().bold());
        self.text("#  wall     X  box\nP  player   O  storage\nSpace is floor, and Enter starts the next row.");
        self.gap();
        self.text("Or draw with the mouse, or paste a map.");
        self.gap();
        self.hint(Command::Edit(Edit::Begin(Tool::Rectangle)), "draw a room");
        self.hint(Command::Help, "list every key");
    }

    fn verdict(&mut self, feedback: &Feedback) {
        let headline = Style::new().bold();
        if let Some((solution, is_optimal)) = feedback.solution() {
            self.styled("solvable", headline.green());
            self.text(&length(solution));
            if is_optimal {
                self.text("no solution has fewer pushes");
            }
            self.text(&match feedback.difficulty {
                Some(rated) => format!("difficulty {:.1} ({})", rated.score, rated.label),
                None => "difficulty …".to_owned(),
            });
            if let Some(win) = &feedback.own_win {
                self.text(&format!("yours: {}", length(win)));
            }
            return self.hint(Command::WatchSolution, "watch the solution");
        }
        match &feedback.verdict {
            Some(Outcome::Unsolvable(proof)) => {
                self.styled("unsolvable", headline.red());
                self.text(&sentence(proof));
            }
            Some(Outcome::Unknown(limit)) => {
                self.styled("unknown", headline.yellow());
                self.text(&sentence(limit));
                let longer = format!("search longer ({})", time(feedback.longer_time_limit()));
                self.hint(Command::SearchLonger, &longer);
                self.hint(Command::TestPlay, "prove it by winning");
            }
            _ if !feedback.findings.errors.is_empty() => self.styled("not playable yet", headline),
            _ => {
                self.styled("searching…", headline);
                self.text(&format!("for up to {}", time(feedback.time_limit)));
            }
        }
    }

    fn findings(&mut self, feedback: &Feedback) {
        let findings = &feedback.findings;
        let boxes = count(findings.boxes, "box", "boxes");
        let storages = count(findings.storages, "storage location", "storage locations");
        self.text(&format!("{boxes}, {storages}"));
        let errors = findings.errors.iter().map(|fault| (fault, "error", ERROR));
        let warnings = findings.warnings.iter();
        for (fault, kind, style) in errors.chain(warnings.map(|fault| (fault, "warning", WARNING)))
        {
            self.gap();
            let place = fault.at.map_or_else(String::new, |at| format!(": {at}"));
            self.styled(&format!("{kind}{place}"), style);
            self.text(&sentence(&fault.message));
            if fault.code == Code::NotEnclosed {
                self.hint(Command::Edit(Edit::Enclose), "close the wall");
            }
        }
    }
}

fn time(span: Duration) -> String {
    match span.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds => format!("{} min", seconds / 60),
    }
}
