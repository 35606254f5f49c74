//! Alpha-beta search over pushes and walls, judging by both sides' pushes left.
//!
//! A move changes one board only, so each board's successors are worked out once and shared by
//! every line of play in which that board appears.

use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;
use sokoban_engine::Direction;

use crate::{Position, Referee, Seat, Square, State};

/// How many positions one turn's search may put to the referee.
const MAX_RULINGS: usize = 500;
/// Below the root, only this many of the best-looking moves of each kind are followed.
const PUSHES_FOLLOWED: usize = 2;
const WALLS_FOLLOWED: usize = 3;

const PUSH_VALUE: i32 = 4;
const SPARE_WALL_VALUE: i32 = 1;
const WIN: i32 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    Push(Square, Direction),
    Wall(Square),
}

/// A winnable board and the fewest pushes that win it.
#[derive(Clone, Debug)]
struct Board {
    position: Rc<Position>,
    pushes: i32,
}

#[derive(Clone, Debug)]
struct Player {
    board: Board,
    walls: u8,
    is_opener: bool,
}

/// The moves on a board and the boards that they lead to, the best for their maker first.
type Successors = Rc<[(Choice, Board)]>;

pub(super) struct Search<'a> {
    referee: &'a mut Referee,
    rng: &'a mut Rng,
    must_answer: &'a dyn Fn() -> bool,
    rulings: usize,
    pushes: HashMap<Rc<Position>, Successors>,
    walls: HashMap<Rc<Position>, Successors>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        referee: &'a mut Referee,
        rng: &'a mut Rng,
        must_answer: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            referee,
            rng,
            must_answer,
            rulings: 0,
            pushes: HashMap::new(),
            walls: HashMap::new(),
        }
    }

    pub(super) fn any_safe_push(&mut self, position: &Position) -> Option<Choice> {
        let pushes = self.pushes_on(&Rc::new(position.clone()));
        self.rng.choice(pushes.iter()).map(|&(choice, _)| choice)
    }

    /// Searches one turn deeper at a time, and keeps the choice of the deepest search that it
    /// finishes. `None` if no push keeps the board winnable.
    pub(super) fn best(&mut self, state: &State, seat: Seat, max_depth: u8) -> Option<Choice> {
        let [mine, theirs] = [seat, seat.other()].map(|player| {
            let side = &state.sides[player];
            Some(Player {
                board: self.board(side.position.clone())?,
                walls: side.walls_left,
                is_opener: state.is_openers_turn() == (player == seat),
            })
        });
        let mine = mine?;
        let mut best = self.pushes_on(&mine.board.position).first()?.0;
        let Some(theirs) = theirs else {
            return Some(best);
        };
        let mut moves = self.moves(&mine, &theirs, usize::MAX, usize::MAX);
        for depth in 0..max_depth {
            let mut alpha = -2 * WIN;
            for index in 0..moves.len() {
                let (_, mine, theirs) = &moves[index];
                let Some(reply) = self.value(theirs, mine, depth, -2 * WIN, -alpha) else {
                    return Some(best);
                };
                if -reply > alpha {
                    alpha = -reply;
                    moves[..=index].rotate_right(1);
                }
            }
            best = moves[0].0;
        }
        Some(best)
    }

    /// The worth of a position to the player to move, or `None` if the search must stop.
    fn value(
        &mut self,
        mover: &Player,
        other: &Player,
        depth: u8,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        // The opener's push has yet to be answered, so the other player is level one push behind.
        let standing = lead(mover, other) + if mover.is_opener { 0 } else { PUSH_VALUE };
        match (mover.board.pushes, other.board.pushes, mover.is_opener) {
            (0, 0, _) | (1, 0, false) => return Some(0),
            (_, 0, _) => return Some(-WIN - i32::from(depth)),
            (0, _, _) | (1, 2.., _) | (1, 1, false) => return Some(WIN + i32::from(depth) - 1),
            _ if depth == 0 => return Some(standing),
            _ => {}
        }
        if self.rulings >= MAX_RULINGS || (self.must_answer)() {
            return None;
        }
        // Some push always keeps the standing, so the last turn needs no ruling on which.
        let pushes = if depth == 1 {
            alpha = alpha.max(standing);
            0
        } else {
            PUSHES_FOLLOWED
        };
        if alpha < beta {
            for (_, mover, other) in self.moves(mover, other, pushes, WALLS_FOLLOWED) {
                alpha = alpha.max(-self.value(&other, &mover, depth - 1, -beta, -alpha)?);
                if alpha >= beta {
                    break;
                }
            }
        }
        Some(alpha)
    }

    /// Up to so many pushes and walls, each with both players after it, the best-looking first.
    fn moves(
        &mut self,
        mover: &Player,
        other: &Player,
        pushes: usize,
        walls: usize,
    ) -> Vec<(Choice, Player, Player)> {
        let on = |board: &Board, player: &Player| Player {
            board: board.clone(),
            ..*player
        };
        let mut moves = Vec::new();
        if pushes > 0 {
            for (push, board) in self.pushes_on(&mover.board.position).iter().take(pushes) {
                moves.push((*push, on(board, mover), other.clone()));
            }
        }
        if mover.walls > 0 {
            let mut mover = mover.clone();
            mover.walls -= 1;
            for (wall, board) in self.walls_on(&other.board.position).iter().take(walls) {
                moves.push((*wall, mover.clone(), on(board, other)));
            }
        }
        moves.sort_by_key(|(_, mover, other)| -lead(mover, other));
        moves
    }

    fn pushes_on(&mut self, position: &Rc<Position>) -> Successors {
        if let Some(known) = self.pushes.get(position) {
            return known.clone();
        }
        let game = self.referee.map().game(position);
        let mut found = Vec::new();
        for (from, way) in game.map(|game| game.legal_pushes()).unwrap_or_default() {
            let from = Square::at(from);
            let board = self.board(position.pushed(from, way));
            found.extend(board.map(|board| (Choice::Push(from, way), board)));
        }
        self.rng.shuffle(&mut found);
        found.sort_by_key(|(_, board)| board.pushes);
        let known = self.pushes.entry(position.clone());
        known.or_insert(found.into()).clone()
    }

    fn walls_on(&mut self, position: &Rc<Position>) -> Successors {
        if let Some(known) = self.walls.get(position) {
            return known.clone();
        }
        let mut found = Vec::new();
        for &at in self.referee.rule(position).trail.iter() {
            if self.referee.is_empty_floor(position, at) && !(self.must_answer)() {
                let board = self.board(position.with_wall(at));
                found.extend(board.map(|board| (Choice::Wall(at), board)));
            }
        }
        self.rng.shuffle(&mut found);
        found.sort_by_key(|(_, board)| -board.pushes);
        let known = self.walls.entry(position.clone());
        known.or_insert(found.into()).clone()
    }

    fn board(&mut self, position: Position) -> Option<Board> {
        self.rulings += 1;
        let pushes = self.referee.outlook(&position).pushes()?.into();
        let position = Rc::new(position);
        Some(Board { position, pushes })
    }
}

fn lead(player: &Player, other: &Player) -> i32 {
    PUSH_VALUE * (other.board.pushes - player.board.pushes)
        + SPARE_WALL_VALUE * (i32::from(player.walls) - i32::from(other.walls))
}
