//! The commands of the drawing mode.

use sokoban_engine::{Code, Direction, Level, MAX_SIDE, Point};
use sokoban_formats::to_xsb;
use sokoban_solver::{Measure, Outcome};

use super::dialog::Then;
use super::{Editor, Effect, Mode, Purpose};
use crate::drawing::{Edit, Motion, Refusal};
use crate::keymap::Command;
use crate::words::sentence;

impl Editor {
    pub(super) fn run(&mut self, command: Command) {
        if !matches!(command, Command::Edit(_) | Command::Redraw) {
            self.canvas.finish();
            self.report_change();
        }
        match command {
            Command::Edit(Edit::Undo) if !self.canvas.is_busy() => self.undo(),
            Command::Edit(Edit::Redo) => self.redo(),
            Command::Edit(edit) => self.edit(edit),
            Command::NextFault => self.go_to_next_fault(),
            Command::ShadeDeadSquares => self.toggle_shading(),
            Command::WatchSolution => self.start_watching(Measure::Pushes),
            Command::SearchLonger => self.search_longer(),
            Command::TestPlay => self.start_playing(),
            Command::ShowMarks => self.marks_spare_cells ^= true,
            Command::WallIn => self.wall_in(),
            Command::ShortCut => self.start_comparing(),
            Command::Suggest => self.start_suggesting(),
            Command::Lock => self.toggle_lock(),
            Command::ListLevels => self.show_list(),
            Command::NextLevel => self.go_by(1),
            Command::PreviousLevel => self.go_by(-1),
            Command::DescribeLevel => self.ask_for_description(Purpose::DescribeLevel),
            Command::Save => self.save(Then::Stay),
            Command::SaveAs => self.ask_for_name(Then::Stay),
            Command::Open => self.leave_drawing(Then::Open),
            Command::Quit => self.leave_drawing(Then::Quit),
            Command::Upload => self.ask_for_details(),
            Command::Widen => self.cell_width = 3 - self.cell_width,
            Command::Redraw => self.effects.push(Effect::Redraw),
            Command::Help => self.mode = Mode::Help(0),
        }
    }

    fn edit(&mut self, edit: Edit) {
        let is_idle = self.canvas.selection().is_none() && !self.canvas.is_busy();
        let Point { x, y } = self.canvas.cursor();
        let is_drawn_on = self.canvas.draft().tile(Point::new(x, y)).is_some();
        // With nothing to copy, Ctrl-C means what it means everywhere else.
        if edit == Edit::Copy && is_idle {
            return self.run(Command::Quit);
        }
        if let Err(refusal) = self.canvas.apply(edit) {
            return self.show_error(refusal);
        }
        match edit {
            _ if edit.shifts_cells() && !self.canvas.locked.is_empty() => {
                self.canvas.locked.clear();
                self.show_notice("The cells have moved, so none is locked any more.");
            }
            Edit::Cancel if is_idle => self.lasting_notice = None,
            Edit::Move(Motion::Step(Direction::Up)) if y == 0 && is_drawn_on => {
                self.show_notice("This is the top row. Ctrl-N makes room above it.");
            }
            Edit::Move(Motion::Step(Direction::Left)) if x == 0 && is_drawn_on => {
                self.show_notice("This is the first column. > makes room before it.");
            }
            Edit::Type(_) if x + 1 == MAX_SIDE => {
                self.show_notice("This is the last of a map's 255 columns.")
            }
            Edit::Copy | Edit::Cut => {
                let piece = &self.canvas.clipboard;
                let text = piece.to_xop().unwrap_or_else(|| to_xsb(piece));
                self.effects.push(Effect::Copy(text));
                self.show_notice("Copied. Ctrl-V pastes it at the cursor.");
            }
            _ => {}
        }
    }

    pub(super) fn show_refusal(&mut self, result: Result<(), Refusal>) {
        if let Err(refusal) = result {
            self.show_error(refusal);
        }
    }

    /// The level, or else a notice of the first error that stands in the way of `doing`.
    pub(super) fn level_for(&mut self, doing: &str) -> Option<Level> {
        let level = self.canvas.draft().to_level();
        if let Some(error) = level.as_ref().err().and_then(|map| map.errors().first()) {
            self.show_error(format!("Cannot {doing} yet. {}", sentence(&error.message)));
        }
        level.ok()
    }

    fn go_to_next_fault(&mut self) {
        let report = self.canvas.draft().validate();
        let found = report.errors().iter().chain(report.warnings());
        let found = found.filter_map(|fault| Some((fault.at?, sentence(&fault.message))));
        let blamed = self.feedback.blamed().iter();
        let blamed = blamed.map(|&at| (at, "This box is why the map cannot be won.".to_owned()));
        let cursor = self.canvas.cursor();
        match found
            .chain(blamed)
            .min_by_key(|&(at, _)| (at <= cursor, at))
        {
            Some((at, message)) => {
                self.canvas.jump(at);
                self.show_notice(message);
            }
            None => self.show_notice("No cell is at fault."),
        }
    }

    fn toggle_shading(&mut self) {
        self.shades_dead_squares ^= true;
        let findings = &self.feedback.findings;
        let lacks_player = findings.errors.iter().any(|e| e.code == Code::NoPlayer);
        self.show_notice(match self.shades_dead_squares {
            false => "Dead squares are hidden.",
            true if lacks_player || findings.storages == 0 => {
                "Dead squares will be shaded once there is a player and a storage location."
            }
            true => "A box on a shaded square can never be stored.",
        });
    }

    fn search_longer(&mut self) {
        if self.level_for("search").is_some() {
            match self.feedback.verdict {
                None | Some(Outcome::Unknown(_)) => self.analyse(self.feedback.longer_time_limit()),
                Some(_)
                    if self
                        .feedback
                        .review
                        .as_ref()
                        .is_some_and(|review| !review.is_complete) =>
                {
                    self.analyse(self.feedback.longer_time_limit());
                }
                Some(_) => {
                    self.show_notice("The solver has its answer: there is nothing left to find.")
                }
            }
        }
    }
}
