//! The verdict, the counts, and the errors and warnings.

mod review;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use sokoban_console::wrap;
use sokoban_difficulty::Difficulty;
use sokoban_engine::{Code, Lurd, Tile, count};
use sokoban_solver::{Measure, Outcome};

use super::board::{ERROR, WARNING, is_xop, symbols};
use crate::drawing::{Edit, Tool};
use crate::editor::{Editor, Feedback, Mode};
use crate::keymap::Command;
use crate::words::{counted, length, sentence};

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
        panel.welcome(editor);
    } else if let Mode::Suggesting(chosen) = editor.mode {
        panel.suggestions(&editor.feedback, chosen);
    } else {
        panel.verdict(&editor.feedback, !matches!(editor.mode, Mode::Watching(_)));
        panel.gap();
        if let Mode::Watching(playback) = &editor.mode {
            let (made, all) = (playback.place(), playback.end().moves());
            panel.text(&format!("move {made} of {all}"));
            if let Some(other) = editor.feedback.alternative_to(&playback.end().lurd()) {
                let effect = format!("watch the fewest {}", counted(other));
                panel.hint(Command::WatchSolution, &effect);
            }
        } else {
            panel.findings(&editor.feedback);
            panel.review(editor);
        }
    }
    let height = usize::from(area.height);
    let findings = &editor.feedback.findings;
    let has_faults = findings.errors.len() + findings.warnings.len() > 0;
    if panel.lines.len() > height && height > 4 && has_faults {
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

    fn welcome(&mut self, editor: &Editor) {
        self.styled("Type your map to begin", Style::new().bold());
        let [a_box, player, storage] =
            [Tile::Box, Tile::Player, Tile::Storage].map(symbols(editor));
        self.text(&format!(
            "#  wall     {a_box}  box\n{player}  player   {storage}  storage"
        ));
        if !is_xop(editor) {
            self.text("*  box on storage\n+  player on storage");
        }
        self.text("Space is floor, and Enter starts the next row.");
        self.gap();
        self.text("Or draw with the mouse, or paste a map.");
        self.gap();
        self.hint(Command::Edit(Edit::Begin(Tool::Rectangle)), "draw a room");
        self.hint(Command::Help, "list every key");
    }

    fn difficulty(&mut self, rated: Option<Difficulty>) {
        let Some(rated) = rated else {
            return self.text("difficulty …");
        };
        let estimate = if rated.is_estimate {
            ", an estimate"
        } else {
            ""
        };
        self.text(&format!(
            "difficulty {:.1} ({}){estimate}",
            rated.score, rated.label
        ));
        for reason in rated.reasons() {
            self.styled(&sentence(reason), Style::new().dim());
        }
    }

    fn verdict(&mut self, feedback: &Feedback, may_start_replay: bool) {
        let headline = Style::new().bold();
        if let Some(solution) = feedback.solution(Measure::Pushes) {
            self.styled("solvable", headline.green());
            self.lengths(feedback, solution);
            self.difficulty(feedback.difficulty);
            if let Some(win) = &feedback.own_win {
                self.text(&format!("yours: {}", length(win)));
            }
            if may_start_replay {
                self.hint(Command::WatchSolution, "watch the solution");
            }
            return;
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

    /// The fewest pushes and the fewest moves, as one solution if it has both.
    fn lengths(&mut self, feedback: &Feedback, by_pushes: &Lurd) {
        let measures = [Measure::Pushes, Measure::Moves];
        if feedback.alternative_to(by_pushes).is_none() {
            self.text(&length(by_pushes));
            let proved = measures.into_iter().filter(|&by| feedback.is_fewest(by));
            let proved: Vec<_> = proved.map(counted).collect();
            if !proved.is_empty() {
                self.text(&format!("no solution has fewer {}", proved.join(" or ")));
            }
            return;
        }
        for measure in measures {
            self.text(&length(feedback.solution(measure).unwrap_or(by_pushes)));
            self.text(&match feedback.is_fewest(measure) {
                true => format!("no solution has fewer {}", counted(measure)),
                false => format!("the fewest {} found", counted(measure)),
            });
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
