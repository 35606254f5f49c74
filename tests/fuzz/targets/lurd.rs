//! Moves, compared with a plain recursive reading of the same text, and then replayed.

use std::str::Chars;
use std::sync::LazyLock;

use sokoban_engine::{Game, Level, Lurd, LurdError, MAX_MOVES};

use crate::assert_printable;

/// Longer results are only counted, which keeps the fuzzer fast.
const LONGEST_COMPARED: usize = 2000;

static ROOM: LazyLock<Level> = LazyLock::new(|| Level::from_xop("    \nPX O\n    \n").unwrap());

pub(crate) fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let unmarked = text.strip_prefix('\u{FEFF}').unwrap_or(&text);
    let bare: String = unmarked.split_whitespace().collect();
    let expected = group(&mut bare.chars(), 0).filter(|(length, _)| *length <= MAX_MOVES);
    let parsed = text.parse::<Lurd>();
    let parsed = parsed.inspect_err(|error: &LurdError| assert_printable(&error.to_string()));
    let length = expected.as_ref().map(|(length, _)| *length);
    assert_eq!(parsed.as_ref().ok().map(Lurd::moves), length);
    let (Ok(moves), Some((..=LONGEST_COMPARED, letters))) = (parsed, expected) else {
        return false;
    };
    assert_eq!(moves.to_string(), letters);
    assert_eq!(letters.parse().as_ref(), Ok(&moves));

    if let Ok(solution) = ROOM.verify(&moves) {
        assert!(solution.to_string().eq_ignore_ascii_case(&letters));
        assert_eq!(ROOM.verify(&solution), Ok(solution));
    }
    let mut game = Game::new(&ROOM);
    let is_legal = game.play(&moves).is_ok();
    assert_eq!(is_legal, game.moves() == moves.moves());
    while game.undo().is_some() {}
    assert_eq!(
        (game.player(), &*game.boxes()),
        (ROOM.player(), ROOM.boxes())
    );
    true
}

/// The length of the moves up to the group's end and, unless they are too long, their letters.
fn group(text: &mut Chars, depth: usize) -> Option<(usize, String)> {
    let (mut length, mut letters) = (0usize, String::new());
    loop {
        let rest = text
            .as_str()
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = text.as_str().strip_suffix(rest)?;
        *text = rest.chars();
        let (part_length, part) = match text.next() {
            None if digits.is_empty() && depth == 0 => return Some((length, letters)),
            Some(')') if digits.is_empty() && depth > 0 => return Some((length, letters)),
            Some('(') if depth < 32 => group(text, depth + 1)?,
            Some(letter) if "lurdLURD".contains(letter) => (1, letter.to_string()),
            _ => return None,
        };
        let count = match digits.parse() {
            Ok(0) => return None,
            Ok(count) => count,
            Err(_) if digits.is_empty() => 1,
            Err(_) => usize::MAX,
        };
        length = length.saturating_add(part_length.saturating_mul(count));
        if length <= LONGEST_COMPARED {
            letters += &part.repeat(count);
        }
    }
}
