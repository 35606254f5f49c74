//! The cases that the web site's copy of the rules must pass too.

use sokoban_engine::{Game, Lurd, Point, Tile};

use crate::level;

fn perform(game: &mut Game, word: &str) {
    let directions = if word.starts_with('-') {
        for _ in word.chars() {
            game.undo();
        }
        Vec::new()
    } else if let Some((x, y)) = word.strip_prefix('@').and_then(|at| at.split_once(',')) {
        let target = Point::new(x.parse().unwrap(), y.parse().unwrap());
        game.path_to(target).unwrap_or_default()
    } else {
        let moves: Lurd = word.parse().unwrap();
        moves.steps().iter().map(|step| step.direction).collect()
    };
    for direction in directions {
        // A refused move shows as a gap in the history.
        let _ = game.step(direction);
    }
}

fn board(game: &Game) -> String {
    let symbol = |tile| match tile {
        Tile::Floor => '.',
        Tile::BoxOnStorage => '*',
        Tile::PlayerOnStorage => '+',
        other => other.to_xop(),
    };
    let row = |y| (0..).map_while(move |x| game.tile(Point::new(x, y)));
    let rows = (0..game.level().height()).map(|y| row(y).map(symbol).collect());
    rows.collect::<Vec<String>>().join("/")
}

#[test]
fn the_engine_passes_every_shared_case() {
    let lines = include_str!("rules-cases.txt").lines();
    let cases: Vec<_> = lines
        .filter(|line| !line.is_empty() && !line.starts_with(';'))
        .collect();
    assert!(!cases.is_empty());
    for case in cases {
        let fields: Vec<_> = case.split('|').map(str::trim).collect();
        let [name, map, input, history, expected_board, status] = fields[..] else {
            panic!("a case has six fields: {case}");
        };
        let mut game = Game::new(&level(&map.replace('.', " ")));
        for word in input.split_whitespace() {
            perform(&mut game, word);
        }
        assert_eq!(game.lurd().to_string(), history, "{name}");
        assert_eq!(
            game.pushes(),
            history.matches(char::is_uppercase).count(),
            "{name}"
        );
        assert_eq!(board(&game), expected_board, "{name}");
        assert_eq!(
            format!("{:?}", game.status()).to_lowercase(),
            status,
            "{name}"
        );
    }
}
