//! A level in play.

mod motion;
mod pause;
mod view;

use std::time::Duration;

use sokoban_console::{Key, KeyCode};
use sokoban_engine::{BoxRoutes, Game, Point};
use sokoban_play::{Action, Play};

use super::generate::Recipe;
use super::online::{Revision, withheld};
use super::victory::Victory;
use super::{Purpose, settings};
use crate::app::{Context, Go, Input, Screen};
use crate::assist::{Advice, Coach};
use crate::library::{Choice, Puzzle};
use crate::look::Camera;
use crate::progress::{Change, Effort};
use crate::settings::Command;
use crate::ui::Canvas;
use motion::Motion;
pub(super) use pause::{close_and_run, leave_level};

/// A move is saved within this time, which bounds what a crash can lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);
/// In squares.
const PAN: isize = 5;

pub(crate) struct Playing {
    choice: Choice,
    puzzle: Puzzle,
    play: Play,
    hints: u32,
    /// Whether the solution is hidden, in which case the solver gives no warnings.
    is_hidden: bool,
    coach: Coach,
    motion: Motion,
    camera: Camera,
    /// The box that was clicked, and where it can be pushed.
    held_box: Option<(Point, BoxRoutes)>,
    /// Shown below the board until the next move.
    remark: Option<String>,
    /// The game's [age](Context::age) at the first move that is not saved.
    unsaved_since: Option<Duration>,
    has_moved: bool,
    /// Whether the player has yet to win a level.
    is_beginner: bool,
    /// The dialog that opens once the winning move has been shown.
    victory: Option<Victory>,
    revision: Revision,
}

impl Playing {
    /// Starts the level, or goes on from where the player left it.
    pub(crate) fn open(choice: Choice, cx: &mut Context) -> anyhow::Result<Self> {
        let puzzle = choice.puzzle()?.clone();
        cx.catch_up_on_progress();
        cx.record(Change::Open(puzzle.clone()));
        (cx.chosen, cx.chosen_won) = (Some(choice.clone()), false);
        let unfinished = cx.progress().unfinished(cx.player(), puzzle.key());
        let resumed = unfinished.and_then(|effort| {
            let game = effort.played_on(&puzzle.level)?;
            (!game.is_won()).then(|| (game, effort.time().unwrap_or_default(), effort.hints))
        });
        let remark = match resumed {
            Some(_) => "Resumed where you left off.",
            None => &puzzle.about,
        };
        let (game, time, hints) =
            resumed.unwrap_or_else(|| (Game::new(&puzzle.level), Duration::ZERO, 0));
        let play = Play::lenient(&game, time);
        let mut playing = Self {
            choice,
            coach: Coach::new(&puzzle),
            motion: Motion::new(play.game()),
            camera: Camera::default(),
            held_box: None,
            remark: Some(remark.to_owned()).filter(|remark| !remark.is_empty()),
            unsaved_since: None,
            has_moved: false,
            is_beginner: !cx.progress().has_won(cx.player()),
            victory: None,
            revision: Revision::look_for(&puzzle, cx),
            play,
            hints,
            is_hidden: withheld(&puzzle, cx).is_some(),
            puzzle,
        };
        playing.check_position(cx);
        Ok(playing)
    }

    fn run(&mut self, command: Command, cx: &mut Context) -> anyhow::Result<Go> {
        match command {
            Command::Left | Command::Up | Command::Right | Command::Down => {
                self.change(|play| play.perform(command.direction().as_slice()), cx);
            }
            Command::Undo => self.change(|play| play.apply(Action::Undo), cx),
            Command::Redo => self.change(|play| play.apply(Action::Redo), cx),
            Command::Restart if self.play.game().is_won() => {
                return Ok(Go::replace(Self::open(self.choice.clone(), cx)?));
            }
            Command::Restart => self.change(|play| play.apply(Action::Reset), cx),
            Command::Hint => self.hint(cx),
            Command::Pause => {
                self.save(cx);
                return Ok(Go::push(pause::menu(&self.puzzle, &self.revision, cx)));
            }
            Command::Next => return self.next(cx),
            Command::Previous => return self.switch_to(self.choice.previous(), "first", cx),
            Command::Quit => return Ok(Go::Quit),
        }
        Ok(Go::Stay)
    }

    /// Opens the next level. After a generated map, it generates another.
    fn next(&mut self, cx: &mut Context) -> anyhow::Result<Go> {
        match (self.choice.next(), Recipe::of(&self.puzzle)) {
            (None, Some(recipe)) => {
                Ok(recipe.generate(|choice, cx| Go::back_then(Purpose::Play.open(choice, cx))))
            }
            (next, _) => self.switch_to(next, "last", cx),
        }
    }

    fn switch_to(
        &mut self,
        other: Option<Choice>,
        end: &str,
        cx: &mut Context,
    ) -> anyhow::Result<Go> {
        let Some(other) = other else {
            self.remark = Some(format!("This is the {end} level."));
            return Ok(Go::Stay);
        };
        self.save(cx);
        Ok(Go::replace(Self::open(other, cx)?))
    }

    fn effort(&self) -> Effort {
        Effort::new(self.play.game(), self.play.elapsed(), self.hints)
    }

    /// Runs `edit`, which makes or takes back moves, and follows up on the new position.
    fn change(&mut self, edit: impl FnOnce(&mut Play), cx: &mut Context) {
        let before = self.play.game().clone();
        edit(&mut self.play);
        if self.play.game().moves() == before.moves() {
            return;
        }
        (self.held_box, self.remark) = (None, None);
        self.has_moved = true;
        self.unsaved_since.get_or_insert(cx.age());
        self.motion
            .follow(before, self.play.game(), cx.settings.animations);
        self.check_position(cx);
    }

    /// Starts the check for a lost position, or records the win.
    fn check_position(&mut self, cx: &mut Context) {
        let (game, was_lost) = (self.play.game(), self.coach.is_lost());
        self.coach
            .follow(game, cx.settings.warnings && !self.is_hidden);
        if game.is_won() {
            self.unsaved_since = None;
            self.victory = Some(Victory::record(
                &self.choice,
                &self.puzzle,
                self.effort(),
                game.lurd(),
                cx,
            ));
        } else if !was_lost && self.coach.is_lost() {
            cx.ring();
        }
    }

    /// Asks for a hint, or follows the one on the screen.
    fn hint(&mut self, cx: &mut Context) {
        let game = self.play.game();
        match self.coach.advice() {
            _ if self.coach.is_thinking() || game.is_won() => {}
            Some(Advice::Push(at, way)) => {
                let moves = game.moves_for(&[(at, way)]).unwrap_or_default();
                self.change(|play| play.perform(&moves), cx);
            }
            Some(Advice::BackTo(pushes) | Advice::AtLeastBackTo(pushes)) => {
                self.change(|play| play.undo(play.undos_to(pushes)), cx);
            }
            Some(Advice::Hopeless | Advice::Unknown) | None => {
                (self.held_box, self.remark) = (None, withheld(&self.puzzle, cx));
                if self.remark.is_some() {
                    return;
                }
                self.coach.ask(game);
                self.hints = self.hints.saturating_add(1);
                if !cx.progress().was_helped(cx.player(), self.puzzle.key()) {
                    cx.record(Change::Help(self.puzzle.clone()));
                }
            }
        }
    }

    fn click(&mut self, at: Point, cx: &mut Context) {
        let (game, held) = (self.play.game(), self.held_box.take());
        self.remark = None;
        let (moves, refusal) = match held {
            Some((from, _)) if from == at => return,
            _ if game.has_box(at) => {
                let routes = game.box_routes(at);
                if routes.destinations().next().is_some() {
                    self.held_box = Some((at, routes));
                    return;
                }
                (None, "That box cannot be pushed from here.")
            }
            Some((_, routes)) => (
                routes
                    .pushes_to(at)
                    .and_then(|pushes| game.moves_for(&pushes)),
                "The box cannot be pushed there.",
            ),
            None => (game.path_to(at), "You cannot walk there."),
        };
        match moves {
            Some(moves) => self.change(|play| play.perform(&moves), cx),
            None => self.remark = Some(refusal.to_owned()),
        }
    }

    fn tick(&mut self, time: Duration) -> Go {
        self.motion.pass_time(time, self.play.game());
        self.play.pass_time(time);
        match self.motion.is_moving() {
            true => Go::Stay,
            false => self.show_victory(),
        }
    }

    fn show_victory(&mut self) -> Go {
        self.victory.take().map_or(Go::Stay, |victory| {
            self.motion = Motion::new(self.play.game());
            Go::push(victory)
        })
    }

    fn save(&mut self, cx: &mut Context) {
        if self.unsaved_since.take().is_some() {
            let effort = (self.play.game().moves() > 0).then(|| self.effort());
            cx.record(Change::Leave(self.puzzle.clone(), effort));
        }
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> anyhow::Result<Go> {
        if let Some(command) = cx.keys.command(key) {
            return self.run(command, cx);
        }
        let (right, down) = match key.code {
            KeyCode::Esc if self.held_box.take().is_some() => return Ok(Go::Stay),
            KeyCode::F(1) => return Ok(Go::push(settings::keys(cx))),
            KeyCode::Home => (-PAN, 0),
            KeyCode::End => (PAN, 0),
            KeyCode::PageUp => (0, -PAN),
            KeyCode::PageDown => (0, PAN),
            _ => return Ok(Go::Pass),
        };
        self.camera.pan(self.play.game(), right, down);
        Ok(Go::Stay)
    }
}

impl Screen for Playing {
    fn update(&mut self, input: Input, cx: &mut Context) -> anyhow::Result<Go> {
        match input {
            Input::Tick(time) => return Ok(self.tick(time)),
            // A key ends the winning animation. The dialog gets it too, unless it is a move.
            Input::Key(key) if self.victory.is_some() => {
                let is_move = cx.keys.command(key).and_then(Command::direction).is_some();
                return Ok(self.show_victory().and(if is_move {
                    Go::Stay
                } else {
                    Go::Send(input)
                }));
            }
            Input::Square(_) if self.play.game().is_won() => return Ok(self.show_victory()),
            Input::Key(key) => return self.press(key, cx),
            Input::Command(command) => return self.run(command, cx),
            Input::Square(at) => self.click(at, cx),
            Input::Drawn(geometry) => self.camera.remember(&geometry, self.motion.shown()),
            Input::Scroll(down) => self.camera.pan(self.play.game(), 0, 2 * down),
            _ => {}
        }
        Ok(Go::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        view::draw(self, canvas, cx);
    }

    fn is_animating(&self) -> bool {
        self.motion.is_moving() || self.victory.is_some()
    }

    fn keep_time(&mut self, cx: &mut Context) {
        if (self.unsaved_since).is_some_and(|since| cx.age() >= since + SAVE_INTERVAL) {
            self.save(cx);
        }
    }

    fn receive(&mut self, cx: &mut Context) {
        if let Some(map) = self.revision.receive() {
            self.puzzle.solution_hidden_until = Some(map.solution_hidden_until);
            self.is_hidden = withheld(&self.puzzle, cx).is_some();
            self.remark = self.revision.notice(cx).or(self.remark.take());
        }
        let was_lost = self.coach.is_lost();
        let found = [
            self.coach.receive(&self.puzzle.level),
            self.puzzle.par.take(),
        ];
        let known = cx.progress().fewest_pushes(self.puzzle.key());
        if let Some(pushes) = found.into_iter().flatten().min()
            && known.is_none_or(|known| pushes < known)
        {
            cx.record(Change::Learn(self.puzzle.clone(), pushes));
        }
        if !was_lost && self.coach.is_lost() && cx.settings.warnings {
            cx.ring();
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        let game = self.play.game();
        // Save the clock too, but only after a move: another running game may have saved a later
        // position of this level.
        if game.moves() > 0 && !game.is_won() && self.has_moved {
            self.unsaved_since = Some(cx.age());
        }
        self.save(cx);
    }
}
