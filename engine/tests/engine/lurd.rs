use sokoban_engine::{Lurd, LurdError, MAX_MOVES};

#[test]
fn counts_and_groups_unfold() {
    for (text, moves) in [
        ("", ""),
        ("lUrD", "lUrD"),
        ("\u{FEFF} l\r\nu\t", "lu"),
        ("3rU", "rrrU"),
        ("1\n0l", "llllllllll"),
        ("2(r2(U))d", "rUUrUUd"),
        ("99999999999999999999999()", ""),
    ] {
        assert_eq!(text.parse::<Lurd>().unwrap().to_string(), moves);
    }
}

#[test]
fn faults_have_positions() {
    for (text, error) in [
        (
            "lé",
            LurdError::InvalidCharacter {
                position: 2,
                character: 'é',
            },
        ),
        ("0r", LurdError::BadCount { position: 2 }),
        ("r3", LurdError::BadCount { position: 3 }),
        ("(r3)", LurdError::BadCount { position: 4 }),
        ("r)", LurdError::UnmatchedParenthesis { position: 2 }),
        ("r(()", LurdError::UnmatchedParenthesis { position: 2 }),
        (&"(".repeat(33), LurdError::TooDeep { position: 33 }),
        ("99999999999999999999999r", LurdError::TooLong),
        ("999(999(999r))", LurdError::TooLong),
    ] {
        assert_eq!(text.parse::<Lurd>(), Err(error), "{text}");
    }
}

#[test]
fn the_length_limit_is_exact() {
    let longest = format!("{}(1000r)", MAX_MOVES / 1000);
    assert_eq!(longest.parse::<Lurd>().unwrap().moves(), MAX_MOVES);
    assert_eq!(
        format!("{longest}r").parse::<Lurd>(),
        Err(LurdError::TooLong)
    );
}
