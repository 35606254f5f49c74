//! The rules, the computer and the protocol, through the crate's public interface.

mod computer;
mod maps;
mod properties;
mod race;
mod walls;
mod wire;

use sokoban_duel::{Duel, DuelMap, Mode, Move, Seat, Square};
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

fn start(grid: &str, mode: Mode) -> Duel {
    Duel::new(&DuelMap::from_xop("", grid).unwrap(), mode, Seat::Left)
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
