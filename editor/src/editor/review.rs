//! Acting on the review: walling in, short cuts, suggestions and locked cells.

use std::time::Duration;

use sokoban_console::{Key, KeyCode};
use sokoban_engine::{Draft, count};
use sokoban_formats::Format;
use sokoban_play::Playback;
use sokoban_review::{ShortCut, Suggestion};
use sokoban_solver::{Measure, Outcome};

use super::{Editor, Effect, Mode};
use crate::advice::ReviewJob;
use crate::drawing::Area;

/// In moves a second. Two boards are harder to follow than one.
const COMPARING_SPEED: u32 = 4;

/// The author's solution and the shorter one, played side by side from where they part.
#[derive(Debug)]
pub(crate) struct Comparison {
    pub(crate) cut: ShortCut,
    /// The long way, then the short one.
    pub(crate) ways: [Playback; 2],
}

impl Comparison {
    pub(super) fn period(&self) -> Option<Duration> {
        self.ways.iter().find_map(Playback::period)
    }

    pub(super) fn tick(&mut self) {
        let time = self.period().unwrap_or_default();
        self.ways.iter_mut().for_each(|way| way.pass_time(time));
    }

    /// The way with more moves takes the key, and the other one follows it.
    fn press(&mut self, key: Key) -> bool {
        let [mut leader, mut follower] = self.ways.each_mut();
        if leader.end().moves() < follower.end().moves() {
            std::mem::swap(&mut leader, &mut follower);
        }
        let is_used = leader.press(key);
        follower.press(key);
        if key.code == KeyCode::Home {
            leader.play_from(0);
        }
        match leader.period() {
            Some(_) => follower.play_from(leader.place()),
            None => follower.stop_at(leader.place()),
        }
        is_used
    }
}

impl Editor {
    pub(super) fn review_after_verdict(&mut self) {
        let is_decided = matches!(
            self.feedback.verdict,
            Some(Outcome::Solvable(_) | Outcome::Unsolvable(_))
        );
        if is_decided && !self.feedback.is_under_review {
            self.start_review();
        }
    }

    fn start_review(&mut self) {
        if let Ok(level) = self.canvas.draft().to_level() {
            self.effects.push(Effect::Review(ReviewJob {
                job_id: self.feedback.restart_review(),
                may_cover: self.file.format() != Format::Xop || level.draft().to_xop().is_none(),
                level,
                locked: self.canvas.locked.clone(),
                time_limit: self.feedback.time_limit,
            }));
        }
    }

    /// Locks the selection or the cursor's cell, or unlocks it if all of it is locked.
    pub(super) fn toggle_lock(&mut self) {
        let cursor = self.canvas.cursor();
        let area = self.canvas.selection();
        let cells = area.unwrap_or(Area::between(cursor, cursor)).cells();
        let cells: Vec<_> = cells
            .filter(|&at| self.canvas.draft().tile(at).is_some())
            .collect();
        let number = count(cells.len(), "cell", "cells");
        let locked = &mut self.canvas.locked;
        if cells.is_empty() {
            return self.show_error("There is no cell here to lock.");
        } else if cells.iter().all(|at| locked.contains(at)) {
            locked.retain(|at| cells.binary_search(at).is_err());
            self.show_notice(format!("Unlocked {number}."));
        } else {
            locked.extend(cells);
            self.show_notice(format!(
                "Locked {number} against suggestions and walling in."
            ));
        }
        self.canvas.deselect();
        if self.feedback.is_under_review {
            self.start_review();
        }
    }

    /// Says why there is no result of the review yet.
    fn show_waiting(&mut self) {
        self.show_notice(match self.feedback.is_under_review {
            true => "The review is still at work.",
            false => "The review begins once the solver has a verdict.",
        });
    }

    /// Takes a drawing of the same size as one undo step.
    fn redraw_as(&mut self, draft: &Draft) {
        let cursor = self.canvas.cursor();
        self.canvas.replace(draft);
        self.canvas.jump(cursor);
    }

    pub(super) fn wall_in(&mut self) {
        let Some(walled) = self.feedback.walled_in.clone() else {
            return self.show_waiting();
        };
        let cells = self.canvas.draft().cells();
        let walls = cells
            .filter(|&(at, tile)| walled.tile(at) != Some(tile))
            .count();
        if walls == 0 {
            return self.show_notice("No unlocked cell is proved spare.");
        }
        // Floor that no solution needs may still be what makes the level hard.
        let score = self.feedback.difficulty.map(|rated| rated.score);
        let before = score.map(|score| format!(" The difficulty was {score:.1}."));
        self.redraw_as(walled.draft());
        self.show_notice(format!(
            "Walled in {}. The fewest pushes are as they were.{} J thins the outer wall.",
            count(walls, "cell", "cells"),
            before.unwrap_or_default()
        ));
    }

    pub(super) fn start_comparing(&mut self) {
        let Some(level) = self.level_for("compare solutions") else {
            return;
        };
        let solutions = self
            .feedback
            .own_win
            .as_ref()
            .zip(self.feedback.solution(Measure::Pushes));
        let cut = solutions.and_then(|(own, best)| ShortCut::between(&level, own, best));
        let comparison = cut.and_then(|cut| {
            let play = |way| Playback::new(&cut.position, way, COMPARING_SPEED).ok();
            let ways = [play(&cut.long_way)?, play(&cut.short_way)?];
            Some(Comparison { cut, ways })
        });
        match (comparison, &self.feedback.own_win) {
            (Some(comparison), _) => self.mode = Mode::Comparing(Box::new(comparison)),
            (None, Some(_)) => self.show_notice("The solver knows no way with fewer pushes."),
            (None, None) => self.show_notice("Win the map first, with Ctrl-T."),
        }
    }

    pub(super) fn compare(&mut self, mut comparison: Box<Comparison>, key: Key) {
        if key.unmodified().is_some() && comparison.press(key) {
            self.mode = Mode::Comparing(comparison);
        } else {
            self.run_if_global(key);
        }
    }

    pub(super) fn start_suggesting(&mut self) {
        match self.feedback.suggestions.as_deref() {
            None if !self.feedback.is_under_review => self.show_waiting(),
            Some([]) => self.show_notice("No one-step change was proved solvable."),
            // The screen waits for suggestions that are still being sought.
            _ => self.mode = Mode::Suggesting(0),
        }
    }

    /// The suggestion whose preview is on the screen.
    pub(crate) fn previewed(&self) -> Option<&Suggestion> {
        let Mode::Suggesting(index) = self.mode else {
            return None;
        };
        self.feedback.suggestions.as_ref()?.get(index)
    }

    pub(super) fn browse_suggestions(&mut self, index: usize, key: Key) {
        let suggestions = self.feedback.suggestions.as_deref().unwrap_or_default();
        let number = suggestions.len().max(1);
        let next = match key.unmodified() {
            Some(KeyCode::Up | KeyCode::Left) => index + number - 1,
            Some(KeyCode::Down | KeyCode::Right | KeyCode::Char('h' | 'H')) => index + 1,
            Some(KeyCode::Char(digit @ '1'..='9')) => {
                (digit as usize - '1' as usize).min(number - 1)
            }
            Some(KeyCode::Enter) => match suggestions.get(index).cloned() {
                Some(taken) => {
                    self.redraw_as(taken.level.draft());
                    return self.show_notice(format!("Taken: {}.", taken.change));
                }
                None => index,
            },
            _ => return self.run_if_global(key),
        };
        self.mode = Mode::Suggesting(next % number);
    }
}
