//! The rules of both kinds of duel.

use std::cmp::Ordering;
use std::time::Duration;

use sokoban_engine::{Direction, Game, Step};

use crate::{
    Cause, DuelMap, Ending, Mode, Move, Outlook, Phase, Played, Referee, Refusal, Seat, Side,
    Square, State,
};

/// The walls that each player starts with.
pub const WALLS: u8 = 8;
/// The length of a turn of Walls.
pub const TURN_TIME: Duration = Duration::from_secs(20);
/// The turns of both players together after which Walls is decided by the pushes left.
pub const TURN_LIMIT: u16 = 120;
/// The wait before a race.
pub const COUNTDOWN: Duration = Duration::from_secs(3);
/// The time after which a race is decided by the pushes left.
pub const RACE_TIME: Duration = Duration::from_secs(10 * 60);

/// Enough rulings for a wall tried on every square in one turn. A service holds many duels.
const REMEMBERED: usize = 200;

/// A duel in play.
#[derive(Clone, Debug)]
pub struct Duel {
    referee: Referee,
    state: State,
    /// What each player can take back: a step, and where it left them.
    histories: [Vec<(Step, Square)>; 2],
}

impl Duel {
    /// Two copies of the map. In Walls, `opener` has the first turn.
    pub fn new(map: &DuelMap, mode: Mode, opener: Seat) -> Self {
        let mut referee = Referee::remembering(map, REMEMBERED);
        let position = map.start();
        let first_turn = Phase::Turn {
            seat: opener,
            number: 1,
        };
        let (phase, clock, walls_left, outlook) = match mode {
            Mode::Race => (Phase::Countdown, COUNTDOWN, 0, Outlook::Unknown),
            Mode::Walls => (first_turn, TURN_TIME, WALLS, referee.outlook(&position)),
        };
        let side = Side {
            position,
            pushes: 0,
            walls_left,
            outlook,
            last: None,
        };
        let sides = [side.clone(), side];
        Self {
            referee,
            state: State {
                mode,
                phase,
                clock,
                sides,
            },
            histories: Default::default(),
        }
    }

    /// The map that both boards started as.
    pub fn map(&self) -> &DuelMap {
        self.referee.map()
    }

    /// What both players can see.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Makes a move for a player.
    pub fn play(&mut self, seat: Seat, action: Move) -> Result<(), Refusal> {
        match (action, self.state.may_move(seat)) {
            (Move::Resign, allowed) if allowed != Err(Refusal::Over) => {
                self.end(Some(seat.other()), Cause::Resigned);
                Ok(())
            }
            (Move::Resign, refusal) | (_, refusal @ Err(_)) => refusal,
            (Move::Step { direction }, Ok(())) => self.step(seat, direction),
            (Move::Undo, Ok(())) => self.undo(seat),
            (Move::Reset, Ok(())) => self.reset(seat),
            (Move::Wall(at), Ok(())) => self.place_wall(seat, at),
        }
    }

    /// Runs the clock.
    pub fn pass_time(&mut self, mut time: Duration) {
        while self.state.ending().is_none() {
            let Some(excess) = time.checked_sub(self.state.clock) else {
                self.state.clock -= time;
                return;
            };
            time = excess;
            self.state.clock = Duration::ZERO;
            match self.state.phase {
                Phase::Countdown => {
                    self.state.phase = Phase::Racing;
                    self.state.clock = RACE_TIME;
                }
                Phase::Turn { .. } => self.end_turn(Played::Pass),
                Phase::Racing | Phase::Over(_) => self.decide_by_pushes_left(),
            }
        }
    }

    /// Ends the duel against a player who has gone, unless it is over.
    pub fn forfeit(&mut self, seat: Seat) {
        self.end(Some(seat.other()), Cause::Forfeit);
    }

    fn game(&self, seat: Seat) -> Game {
        let game = self.map().game(&self.state.sides[seat].position);
        game.expect("the rules keep every position on its map")
    }

    fn step(&mut self, seat: Seat, direction: Direction) -> Result<(), Refusal> {
        let mut game = self.game(seat);
        let step = game.step(direction).or(Err(Refusal::Blocked))?;
        let to = Square::at(game.player());
        if step.push || self.state.mode == Mode::Race {
            self.histories[seat].push((step, to));
        }
        let side = &mut self.state.sides[seat];
        side.position.player = to;
        if step.push {
            side.position = side.position.pushed(to, direction);
            side.pushes += 1;
            self.end_turn(Played::Push);
        }
        if game.is_won() && self.state.mode == Mode::Race {
            self.end(Some(seat), Cause::Stored);
        }
        Ok(())
    }

    /// A push is taken back by walking to the box and pulling it. The same push can then be made
    /// again and leads to the same area, so a take-back never spoils a board.
    fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        let &(step, at) = self.histories[seat].last().ok_or(Refusal::NothingToUndo)?;
        let back = at.next(step.direction.opposite());
        let game = self.game(seat);
        if game.path_to(at.point()).is_none() || game.level().is_wall(back.point()) {
            return Err(Refusal::UndoBlocked);
        }
        self.histories[seat].pop();
        let side = &mut self.state.sides[seat];
        side.position.player = back;
        if step.push {
            side.position = side.position.pulled(at, step.direction);
            side.pushes -= 1;
            self.end_turn(Played::Undo);
        }
        Ok(())
    }

    fn reset(&mut self, seat: Seat) -> Result<(), Refusal> {
        if self.state.mode != Mode::Race {
            return Err(Refusal::WrongMode);
        }
        self.state.sides[seat].position = self.map().start();
        self.state.sides[seat].pushes = 0;
        self.histories[seat].clear();
        Ok(())
    }

    fn place_wall(&mut self, seat: Seat, at: Square) -> Result<(), Refusal> {
        self.state.may_place_wall(seat)?;
        let board = &mut self.state.sides[seat.other()].position;
        self.referee.judge_wall(board, at)?;
        *board = board.with_wall(at);
        self.state.sides[seat].walls_left -= 1;
        self.end_turn(Played::Wall(at));
        Ok(())
    }

    /// Does nothing in a race.
    fn end_turn(&mut self, played: Played) {
        let Phase::Turn { seat, number } = self.state.phase else {
            return;
        };
        self.state.sides[seat].last = Some(played);
        self.judge_boards();
        match [seat, seat.other()].map(|seat| self.state.sides[seat].outlook.pushes()) {
            [Some(0), Some(0)] => return self.end(None, Cause::Stored),
            [_, Some(0)] => return self.end(Some(seat.other()), Cause::Stored),
            // Moving first must not decide the duel, so the other player gets as many turns.
            [Some(0), Some(1)] if self.state.is_openers_turn() => {}
            [Some(0), _] => return self.end(Some(seat), Cause::Stored),
            _ if number == TURN_LIMIT => return self.decide_by_pushes_left(),
            _ => {}
        }
        self.state.clock = TURN_TIME;
        self.state.phase = Phase::Turn {
            seat: seat.other(),
            number: number + 1,
        };
    }

    fn judge_boards(&mut self) {
        for side in &mut self.state.sides {
            side.outlook = self.referee.outlook(&side.position);
        }
    }

    fn decide_by_pushes_left(&mut self) {
        self.judge_boards();
        let left = |seat: Seat| self.state.sides[seat].outlook.pushes().unwrap_or(u16::MAX);
        let winner = match left(Seat::Left).cmp(&left(Seat::Right)) {
            Ordering::Less => Some(Seat::Left),
            Ordering::Equal => None,
            Ordering::Greater => Some(Seat::Right),
        };
        self.end(winner, Cause::Limit);
    }

    fn end(&mut self, winner: Option<Seat>, cause: Cause) {
        if self.state.ending().is_none() {
            self.state.phase = Phase::Over(Ending { winner, cause });
        }
    }
}
