//! The dialog after a win.

use sokoban_console::{Key, clock};
use sokoban_engine::{Lurd, count};
use sokoban_progress::Bests;
use sokoban_solver::Measure;

use super::generate::Recipe;
use super::leaderboard::Leaderboard;
use super::online::Submission;
use super::play::{close_and_run, leave_level};
use super::replay::choices;
use crate::app::{Context, Go, Input, Screen};
use crate::library::{Choice, Puzzle};
use crate::progress::{Change, Effort};
use crate::settings::Command;
use crate::ui::{Canvas, Menu};
use crate::wording::{by, effort, mark};

pub(super) struct Victory {
    puzzle: Puzzle,
    effort: Effort,
    /// How the win compares with the player's earlier ones.
    comparison: Option<String>,
    submission: Option<Submission>,
    menu: Menu,
}

impl Victory {
    /// Saves the win.
    pub(super) fn record(
        choice: &Choice,
        puzzle: &Puzzle,
        effort: Effort,
        solution: Lurd,
        cx: &mut Context,
    ) -> Self {
        cx.refresh_progress();
        let effort = effort.after_help(cx.progress().was_helped(cx.player(), puzzle.key()));
        let assisted = effort.is_assisted();
        let earlier = |assisted| cx.progress().wins(cx.player(), puzzle, assisted);
        let comparison = match earlier(false) {
            Some(_) if assisted => Some("Your unassisted record stands.".to_owned()),
            Some(earlier) => Some(compare(&solution, &earlier)),
            None if assisted => earlier(true).map(|earlier| compare(&solution, &earlier)),
            None => None,
        };
        cx.record(Change::Win(puzzle.clone(), effort.clone()));
        cx.chosen_won = true;
        cx.ring();

        let mut menu = Menu::new("Solved!");
        menu = match choice.next() {
            Some(next) => {
                let title = next.puzzle().map(|next| next.title.clone());
                menu.item("Next level", |_| Ok(close_and_run(Command::Next)))
                    .detail(title.unwrap_or_default())
            }
            None if Recipe::of(puzzle).is_some() => {
                menu.item("Another new map", |_| Ok(close_and_run(Command::Next)))
            }
            None => menu.item("Leave the level", |_| Ok(leave_level())),
        };
        let submission = Submission::send(puzzle, solution, assisted, cx);
        if let Some(rater) = submission.as_ref().and_then(Submission::rater) {
            menu = menu.item("Give stars", move |_| Ok(Go::push(rater.prompt())));
        }
        let watched = puzzle.clone();
        menu = menu
            .item("Play again", |_| Ok(close_and_run(Command::Restart)))
            .item("Watch a replay", move |cx| {
                Ok(Go::push(choices::menu(&watched, cx)))
            })
            .item("Leaderboard", |cx| Ok(Go::push(Leaderboard::new(cx))));
        Self {
            puzzle: puzzle.clone(),
            effort,
            comparison,
            submission,
            menu,
        }
    }

    fn text(&self, cx: &Context) -> String {
        let Effort {
            moves,
            pushes,
            hints,
            ..
        } = self.effort;
        let time = clock(self.effort.time().unwrap_or_default());
        let mut text = format!("{} in {time}", effort(moves, pushes));
        if hints > 0 {
            text += &format!(", {}", count(hints as usize, "hint", "hints"));
        }
        text += mark(&self.effort);
        let key = self.puzzle.key();
        text += &format!("\nScore {}%: ", cx.progress().score(key, pushes));
        text += &match cx
            .progress()
            .fewest_pushes(key)
            .filter(|&fewest| fewest < pushes)
        {
            Some(fewest) => format!("it can be done in {}.", count(fewest, "push", "pushes")),
            None => "the fewest pushes known.".to_owned(),
        };
        if let Some(comparison) = &self.comparison {
            text += &format!("\n{comparison}");
        }
        if let Some(submission) = &self.submission {
            text += &format!("\n\n{}", submission.status());
        }
        text
    }
}

/// Says which of the two records `solution` beats, and gives those that it does not.
fn compare(solution: &Lurd, earlier: &Bests) -> String {
    let measures = [Measure::Pushes, Measure::Moves];
    let is_beaten = |measure| earlier.is_beaten(measure, solution);
    let line = |measure, which: &str| {
        let old = earlier.by(measure);
        let old = effort(old.moves(), old.pushes());
        match is_beaten(measure) {
            true => format!("A new personal best{which}! It was {old}."),
            false => format!("Your best{which}: {old}."),
        }
    };
    if earlier.single().is_some() && is_beaten(Measure::Pushes) == is_beaten(Measure::Moves) {
        return line(Measure::Pushes, "");
    }
    let lines = measures.map(|measure| line(measure, &format!(" {}", by(measure))));
    lines.join("\n")
}

impl Screen for Victory {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        if let Input::Key(key) = input {
            let rater = self.submission.as_ref().and_then(Submission::rater);
            if let (Some(rater), Some(digit @ '1'..='5')) = (rater, key.character()) {
                return Ok(rater.rate(digit as u8 - b'0'));
            }
            match cx.keys.command(key) {
                _ if key == Key::ESC => return Ok(leave_level()),
                Some(
                    command
                    @ (Command::Next | Command::Previous | Command::Undo | Command::Restart),
                ) => {
                    return Ok(close_and_run(command));
                }
                _ => {}
            }
        }
        self.menu.update(input, cx)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.draw_with(canvas, &self.text(cx));
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn receive(&mut self, _: &mut Context) {
        self.submission.iter_mut().for_each(Submission::receive);
    }
}
