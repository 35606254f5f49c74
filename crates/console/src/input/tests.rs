use super::*;

fn events(script: &[(u64, &[u8])]) -> String {
    events_from(false, script)
}

/// The events of `script`, by name. Each of its parts is one read, after so many milliseconds.
fn events_from(is_pipe: bool, script: &[(u64, &[u8])]) -> String {
    let mut reads: VecDeque<_> = (script.iter())
        .map(|&(pause, bytes)| (Duration::from_millis(pause), bytes))
        .collect();
    let source = |wait| {
        let (pause, _) = reads.front_mut()?;
        if *pause > wait {
            *pause -= wait;
            return Some(Vec::new());
        }
        reads.pop_front().map(|(_, bytes)| bytes.to_vec())
    };
    let mut input = Input::new(source, is_pipe);
    let mut names = Vec::new();
    while !input.has_ended {
        names.extend(input.read(SEQUENCE_WAIT).map(|event| match event {
            Event::Key(key) => key.to_string(),
            Event::Mouse(mouse) => format!("{:?}{}", mouse.action, mouse.at),
            other => format!("{other:?}"),
        }));
    }
    names.join(" ")
}

const CASES: &[(&[u8], &str)] = &[
    (b"\x1b[A\x1b[B\x1bOC\x1bOD", "Up Down Right Left"),
    (
        b"\x1b[1;2D\x1b[1;6D\x1b[Z",
        "Shift-Left Ctrl-Left Shift-Tab",
    ),
    (b"\x1b[3~\x1bOQ\x1b[[A\x1b[115;5u", "Delete F2 F1 Ctrl-S"),
    (
        b"A\r\n\t\x08\x7f\x03",
        "A Enter Enter Tab Backspace Backspace Ctrl-C",
    ),
    ("é倉".as_bytes(), "é 倉"),
    (b"\x1b[<0;3;5M\x1b[M#!\"", "Down(Left)(2, 4) Up(0, 1)"),
    (b"\x1b[200~q\x1b[A\x1b[201~", r#"Paste("q\u{1b}[A")"#),
    // Esc, pressed while the mouse moves or twice.
    (b"\x1b\x1b[<35;10;5M", "Esc Moved(9, 4)"),
    (b"\x1b\x1b\x1b[<35;10;5M", "Esc Esc Moved(9, 4)"),
    // Alt chords.
    (b"\x1bb\x1bf\x1b\r\x1b\x7f\x1b\x11\x1b\xc3\xa9", ""),
    (b"\x1b\x1b[A\x1b\x1bOA\x1b\x1b[3~", ""),
    (b"\x1b[1;3D\x1b[1;9C\x1b[3;3~\x1b[98;3u\x1b[27;3;98~", ""),
    // Keys that no program here uses, and a terminal's replies.
    (
        b"\x1b[E\x1b[a\x1bO2P\x1bOM\x1b[3$\x1b[1 q\x1b[ q\x1b[=1;2q\x1b[[q",
        "",
    ),
    (
        b"\x1b[I\x1b[?62;4c\x1b[>1;10;0c\x1b[?1;2$y\x1b[0;0R\x1b[?u",
        "",
    ),
    (
        b"\x1b]11;rgb:0/0/0\x07\x1b]11;?\x1b\\\x1bP>|xterm\x1b\\\x1b_Gi=1;OK\x1b\\",
        "",
    ),
    // Broken input.
    (b"\x1b[1;\x1b[A\x1b[<0;1\x03", "Up Ctrl-C"),
    (b"\xff\x80\xc3q", "q"),
];

#[test]
fn the_events_are_the_same_however_the_bytes_are_split() {
    for &(bytes, expected) in CASES {
        // The last key shows that the case swallows nothing after it.
        let (bytes, expected) = ([bytes, b"u"].concat(), format!("{expected} u"));
        let (shown, expected) = (bytes.escape_ascii(), expected.trim());
        for at in 1..bytes.len() {
            let halves = [(0, &bytes[..at]), (50, &bytes[at..])];
            assert_eq!(events(&halves), expected, "{shown} split at {at}");
        }
        let singly: Vec<_> = bytes.chunks(1).map(|byte| (50, byte)).collect();
        assert_eq!(events(&singly), expected, "{shown} byte by byte");
    }
}

#[test]
fn a_slow_sequence_types_no_key() {
    assert_eq!(events(&[(0, b"\x1b"), (140, b"[A")]), "Up");
    assert_eq!(
        events(&[(0, b"\x1b["), (900, b"1;"), (900, b"2A")]),
        "Shift-Up"
    );
    // Esc has been given by then, and cannot be taken back.
    assert_eq!(events(&[(0, b"\x1b"), (900, b"[A")]), "Esc Up");
    assert_eq!(events(&[(0, b"\x1b"), (900, b"OA")]), "Esc Up");
    assert_eq!(events(&[(0, b"\x1b[")]), "");
    let script: [(u64, &[u8]); 3] = [(0, b"\x1b"), (5000, b"["), (5000, b"A")];
    assert_eq!(events_from(true, &script), "Up");
}

#[test]
fn keys_typed_after_esc_or_an_alt_chord_are_keys() {
    assert_eq!(events(&[(0, b"\x1b")]), "Esc");
    assert_eq!(events(&[(0, b"\x1b\x1b")]), "Esc Esc");
    assert_eq!(events(&[(0, b"\x1b"), (80, b"q")]), "Esc q");
    assert_eq!(events(&[(0, b"\x1b"), (200, b"["), (80, b"A")]), "Esc [ A");
    assert_eq!(events(&[(0, b"\x1b"), (200, b"OP")]), "Esc O P");
    assert_eq!(events(&[(0, b"\x1bP"), (200, b"q")]), "q");
    assert_eq!(events(&[(0, b"\x1b["), (1100, b"q")]), "q");
}

#[test]
fn no_sequence_makes_the_parser_panic() {
    let alphabet = b"\x1b[O<>?;:019 $Mm~uRcnyq\xff";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let mut bytes = b"\x1b[".to_vec();
        bytes.extend((0..8).filter_map(|_| random.choice(alphabet)));
        let names = events(&[(0, &bytes), (2000, b"\x03")]);
        assert!(names.ends_with("Ctrl-C"), "{}", bytes.escape_ascii());
    }
}
