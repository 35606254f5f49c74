//! Seeded games of Walls between the computer's strengths, and against a player who always pushes
//! optimally and never places a wall. Fails if a target is missed.
//!
//! `cargo bench -p sokoban-duel --bench strength [-- GAMES]`

use std::process::ExitCode;
use std::time::{Duration, Instant};

use sokoban_duel::{Computer, Duel, DuelMap, Mode, Move, Phase, Seat, State, Strength};
use sokoban_solver::{Options, Strategy, solve};

const DEFAULT_GAMES: usize = 200;
const SEED: u64 = 1;

/// `None` is the optimal pusher.
type Entrant = Option<Strength>;

#[derive(Default)]
struct Tally {
    points: f64,
    opener_points: f64,
    draws: usize,
    turns: usize,
    walls: usize,
}

fn main() -> ExitCode {
    let games = std::env::args().find_map(|argument| argument.parse().ok());
    let games = games.unwrap_or(DEFAULT_GAMES).max(2);
    let maps = DuelMap::built_in();
    let [easy, medium, hard] = Strength::ALL.map(Some);
    // A computer is kept from game to game, because it remembers the referee's rulings.
    let mut computers: Vec<_> = (maps.iter().zip(SEED..))
        .map(|(map, seed)| Strength::ALL.map(|strength| Computer::new(map, strength, seed)))
        .collect();

    println!(
        "{games} games a pairing, the opener alternating, on {} maps",
        maps.len()
    );
    println!("pairing             score  opener  draws  turns  walls");
    let mut targets_met = true;
    for (first, second, target) in [
        (hard, None, Some(65.0)),
        (medium, easy, Some(50.1)),
        (hard, medium, Some(50.1)),
        (hard, hard, None),
    ] {
        let mut tally = Tally::default();
        for game in 0..games {
            let index = game / 2 % maps.len();
            let (map, opener) = (&maps[index], Seat::BOTH[game % 2]);
            let end = play(map, opener, |state, seat| match [first, second][seat] {
                Some(strength) => turn(&mut computers[index][strength as usize], state, seat),
                None => optimal_push(map, state, seat),
            });
            tally.add(&end, opener);
        }
        let mean = |total: f64| total / games as f64;
        let score = 100.0 * mean(tally.points);
        println!(
            "{:<18} {score:5.1}%  {:5.1}%  {:5}  {:5.1}  {:5.1}",
            format!("{} v {}", name(first), name(second)),
            100.0 * mean(tally.opener_points),
            tally.draws,
            mean(tally.turns as f64),
            mean(tally.walls as f64),
        );
        targets_met &= target.is_none_or(|target| score >= target);
    }
    time_answers(&maps);
    ExitCode::from(u8::from(!targets_met))
}

impl Tally {
    fn add(&mut self, (end, turns): &(State, u16), opener: Seat) {
        let winner = end.ending().and_then(|ending| ending.winner);
        let points = |seat| winner.map_or(0.5, |winner| f64::from(winner == seat));
        self.points += points(Seat::Left);
        self.opener_points += points(opener);
        self.draws += usize::from(winner.is_none());
        self.turns += usize::from(*turns);
        let sides = end.sides.iter();
        self.walls += sides.map(|side| side.position.walls.len()).sum::<usize>();
    }
}

fn name(entrant: Entrant) -> String {
    entrant.map_or("pusher".to_owned(), |strength| strength.to_string())
}

/// The last state, and the number of turns.
fn play(
    map: &DuelMap,
    opener: Seat,
    mut choose: impl FnMut(&State, Seat) -> Vec<Move>,
) -> (State, u16) {
    let mut duel = Duel::new(map, Mode::Walls, opener);
    let mut turns = 0;
    while let Phase::Turn { seat, number } = duel.state().phase {
        assert!(number > turns, "a player did not finish its turn");
        turns = number;
        for action in choose(duel.state(), seat) {
            duel.play(seat, action).expect("players make legal moves");
        }
    }
    (duel.state().clone(), turns)
}

fn turn(computer: &mut Computer, state: &State, seat: Seat) -> Vec<Move> {
    let plan = computer.plan(state, seat, &|| false);
    plan.into_iter().map(|(_, action)| action).collect()
}

fn optimal_push(map: &DuelMap, state: &State, seat: Seat) -> Vec<Move> {
    let game = map.game(&state.sides[seat].position).expect("on the map");
    let options = Options::default().strategy(Strategy::Optimal);
    let outcome = solve(game.level(), &options);
    let steps = outcome.solution().expect("never trapped").lurd().steps();
    let first_push = steps.split_inclusive(|step| step.push).take(1).flatten();
    first_push.map(|step| Move::step(step.direction)).collect()
}

/// The hard computer's time for a turn with nothing remembered and no deadline.
fn time_answers(maps: &[DuelMap]) {
    println!("\nmap       pushes  mean turn  slowest turn");
    for map in maps {
        let mut times = Vec::new();
        play(map, Seat::Left, |state, seat| {
            let start = Instant::now();
            let moves = turn(&mut Computer::new(map, Strength::Hard, SEED), state, seat);
            times.push(start.elapsed());
            moves
        });
        let start = Duel::new(map, Mode::Walls, Seat::Left);
        println!(
            "{:<9} {:6} {:7} ms {:10} ms",
            map.title(),
            start.state().sides[0].outlook.pushes().unwrap_or(0),
            (times.iter().sum::<Duration>() / times.len() as u32).as_millis(),
            times.iter().max().map_or(0, Duration::as_millis),
        );
    }
}
