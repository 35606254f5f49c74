//! Keys from a pipe or a file, which crossterm cannot read.

use std::iter::Peekable;

use crate::{Key, KeyCode};

const ESCAPE: u8 = 0x1B;

/// The keys that `bytes` stand for. Sequences that name no known key are skipped whole.
pub(crate) fn keys(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = Key> {
    let mut bytes = bytes.peekable();
    std::iter::from_fn(move || {
        loop {
            if let Some(key) = key(bytes.next()?, &mut bytes) {
                return Some(key);
            }
        }
    })
}

fn key(first: u8, rest: &mut Peekable<impl Iterator<Item = u8>>) -> Option<Key> {
    let code = match first {
        ESCAPE if rest.next_if(|byte| b"[O".contains(byte)).is_some() => sequence(rest)?,
        ESCAPE => KeyCode::Esc,
        b'\r' | b'\n' => KeyCode::Enter,
        b'\t' => KeyCode::Tab,
        0x08 | 0x7F => KeyCode::Backspace,
        0x01..=0x1A => return Some(Key::control(char::from(b'a' + first - 1))),
        b' '..=b'~' => KeyCode::Char(char::from(first)),
        0xC0.. => {
            let continuation = std::iter::from_fn(|| rest.next_if(|byte| byte & 0xC0 == 0x80));
            let mut encoded = vec![first];
            encoded.extend(continuation.take(first.leading_ones() as usize - 1));
            KeyCode::Char(str::from_utf8(&encoded).ok()?.chars().next()?)
        }
        _ => return None,
    };
    Some(code.into())
}

fn sequence(rest: &mut Peekable<impl Iterator<Item = u8>>) -> Option<KeyCode> {
    while rest.next_if(|byte| (b' '..b'@').contains(byte)).is_some() {}
    match rest.next_if(|byte| (b'@'..=b'~').contains(byte))? {
        b'A' => Some(KeyCode::Up),
        b'B' => Some(KeyCode::Down),
        b'C' => Some(KeyCode::Right),
        b'D' => Some(KeyCode::Left),
        b'H' => Some(KeyCode::Home),
        b'F' => Some(KeyCode::End),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use KeyCode::*;

    fn codes(bytes: &[u8]) -> Vec<KeyCode> {
        keys(bytes.iter().copied()).map(|key| key.code).collect()
    }

    #[test]
    fn arrows_come_in_both_forms() {
        let expected = [Up, Down, Right, Left];
        assert_eq!(codes(b"\x1b[A\x1b[B\x1b[C\x1b[1;2D"), expected);
        assert_eq!(codes(b"\x1bOA\x1bOB\x1bOC\x1bOD"), expected);
    }

    #[test]
    fn unknown_and_broken_sequences_leak_no_key_and_swallow_none() {
        assert_eq!(codes(b"\x1bOQ\x1b[1 q\x1b[15~u"), [Char('u')]);
        assert_eq!(codes(b"\x1b[\x1b[A\x1b\x1b[B\x1b["), [Up, Esc, Down]);
        assert_eq!(codes(b"\xff\0\xc3q\xc3\xa9"), [Char('q'), Char('é')]);
    }

    #[test]
    fn control_bytes_are_control_keys() {
        let expected = [Key::control('c'), Backspace.into()];
        assert_eq!(keys([3, 8].into_iter()).collect::<Vec<_>>(), expected);
    }
}
