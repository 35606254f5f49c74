//! Turning keys and clicks into moves, and aiming walls.

use sokoban_console::Key;
use sokoban_duel::{Move, Seat, Square};
use sokoban_engine::Point;

use super::keys;
use super::series::{Aim, Series};
use crate::app::{Context, Input};

impl Series {
    /// Starts aiming at a square of the opponent's board, or says why no wall can be placed.
    fn aim_at(&mut self, seat: Seat, at: Option<Point>) {
        let Some(state) = self.table.state() else {
            return;
        };
        if let Err(refusal) = state.may_place_wall(seat) {
            self.refusal = Some(refusal.to_string());
            return;
        }
        let level = self.table.map().level();
        let at = at.unwrap_or(Point::new(level.width() / 2, level.height() / 2));
        if at.x < level.width() && at.y < level.height() {
            let at = Square::at(at);
            let ruling = self
                .referee
                .judge_wall(&state.sides[seat.other()].position, at);
            self.aim = Some(Aim { at, ruling });
        }
    }

    fn walk_to(&mut self, seat: Seat, target: Point) {
        let position = self.table.state().map(|state| &state.sides[seat].position);
        let Some(game) = position.and_then(|position| self.table.map().game(position)) else {
            return;
        };
        let mut pushes = game.legal_pushes().into_iter();
        let push = pushes.find(|&(at, way)| at == target && game.player().step(way) == Some(at));
        let steps = push
            .map(|(_, way)| vec![way])
            .or_else(|| game.path_to(target));
        for way in steps.into_iter().flatten() {
            self.play(seat, Move::step(way));
        }
    }

    /// False if the input means nothing in play.
    pub(super) fn steer(&mut self, input: &Input, cx: &Context) -> bool {
        let (action, key) = match *input {
            Input::Key(key) => (keys::own(key, &cx.keys), Some(key)),
            _ => (None, None),
        };
        let Some(seat) = self.person() else {
            let shared = key
                .and_then(keys::shared)
                .filter(|_| self.own_seat().is_none());
            return shared
                .map(|(seat, action)| self.play(seat, action))
                .is_some();
        };
        match (self.aim.map(|aim| aim.at), input, action) {
            (Some(_), Input::Key(key), _) if key.code == keys::AIM || *key == Key::ESC => {
                self.aim = None
            }
            (None, Input::Key(key), _) if key.code == keys::AIM => self.aim_at(seat, None),
            (Some(at), Input::Key(Key::ENTER), _) => self.play(seat, Move::Wall(at)),
            (Some(at), &Input::Square(to), _) if to == at.point() => {
                self.play(seat, Move::Wall(at))
            }
            (Some(_), &Input::Square(to), _) => self.aim_at(seat, Some(to)),
            (Some(at), _, Some(Move::Step { direction })) => {
                self.aim_at(seat, at.point().step(direction).or(Some(at.point())));
            }
            (None, &Input::Square(to), _) => self.walk_to(seat, to),
            (None, _, Some(action)) => self.play(seat, action),
            _ => return false,
        }
        true
    }
}
