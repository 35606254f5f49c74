//! The rules, the computer and the protocol, through the crate's public interface.

mod computer;
mod maps;
mod properties;
mod race;
mod walls;
mod wire;

use sokoban_duel::{Duel, DuelMap, Mode, Move, Seat, Square, TURN_TIME};
use sokoban_engine::Lurd;

/// Three pushes to the right win, and a wall in that lane adds two.
const ROOM: &str = "\
#########
#       #
#       #
#PX  O  #
#       #
#       #
#########
";

/// In Walls, the right player has let the opening turn pass.
fn start(grid: &str, mode: Mode) -> Duel {
    let mut duel = Duel::new(&DuelMap::from_xop("", grid).unwrap(), mode, Seat::Right);
    if duel.state().is_opening() {
        duel.pass_time(TURN_TIME);
    }
    duel
}

#[track_caller]
fn walk(duel: &mut Duel, seat: Seat, steps: &str) {
    for step in steps.parse::<Lurd>().unwrap().steps() {
        duel.play(seat, Move::step(step.direction)).unwrap();
    }
}

fn wall(x: u8, y: u8) -> Move {
    Move::Wall(Square { x, y })
}
