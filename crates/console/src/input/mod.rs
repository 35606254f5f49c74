//! Turns the bytes of a terminal or a pipe into events.
//!
//! This module finds where each escape sequence ends, and termina says what a whole one means.
//! termina and crossterm alone give the rest of an unknown or broken sequence as typed keys.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{Event, Key, KeyCode, Mouse};

const ESC: u8 = 0x1B;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// A terminal sends Alt with a key as ESC and that key. Nobody types two keys this fast.
const CHORD_WAIT: Duration = Duration::from_millis(60);
/// After this much more with no `[` or `O`, ESC was the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(90);
/// For the next byte of a sequence that has begun. A network may hold it back.
const SEQUENCE_WAIT: Duration = Duration::from_secs(1);
/// Nobody watches a pipe for Esc to act, so a script may pause anywhere in a sequence.
const PIPE_WAIT: Duration = Duration::from_hours(24);

/// Gives the bytes that arrive within the time, perhaps none, or `None` at the end of input.
pub(crate) trait Source: FnMut(Duration) -> Option<Vec<u8>> {}
impl<F: FnMut(Duration) -> Option<Vec<u8>>> Source for F {}

pub(crate) struct Input<S> {
    source: S,
    is_pipe: bool,
    unread: VecDeque<u8>,
    /// Whether the last event was an Esc that may yet prove to be the start of a sequence.
    follows_escape: bool,
    pub(crate) has_ended: bool,
}

impl<S: Source> Input<S> {
    pub(crate) fn new(source: S, is_pipe: bool) -> Self {
        Self {
            source,
            is_pipe,
            unread: VecDeque::new(),
            follows_escape: false,
            has_ended: false,
        }
    }

    /// Reads one key or sequence, if one starts within `wait`. `None` also for an Alt chord, and
    /// for a sequence that is unknown or cut short.
    pub(crate) fn read(&mut self, wait: Duration) -> Option<Event> {
        self.peek(wait)?;
        if std::mem::take(&mut self.follows_escape)
            && let [b'[', _, ..] | [b'O', b'A'..=b'D', ..] = self.unread.make_contiguous()
        {
            return self.sequence();
        }
        if self.next_if(wait, |byte| byte == ESC).is_none() {
            return self.character();
        }
        let Some(next) = self.peek(CHORD_WAIT) else {
            let late = self.peek(ESCAPE_WAIT);
            self.follows_escape = late.is_none();
            return match late {
                Some(b'[' | b'O') => self.sequence(),
                _ => Some(Event::Key(Key::ESC)),
            };
        };
        match next {
            b'[' | b'O' => self.sequence(),
            ESC => self.after_two_escapes(),
            b']' | b'P' | b'X' | b'^' | b'_' => self.skip_string(),
            _ => self.character().and(None),
        }
    }

    /// Some terminals send Alt with an arrow or a function key as ESC and the key's sequence.
    /// Before anything else, a mouse report included, the first ESC is the Esc key.
    fn after_two_escapes(&mut self) -> Option<Event> {
        let is_chord = matches!(self.peek_at(1, CHORD_WAIT + ESCAPE_WAIT), Some(b'[' | b'O'))
            && !matches!(self.peek_at(2, SEQUENCE_WAIT), Some(b'<' | b'M'));
        if !is_chord {
            return Some(Event::Key(Key::ESC));
        }
        self.unread.pop_front();
        self.sequence()
            .filter(|event| matches!(event, Event::Paste(_)))
    }

    /// From the `[` or `O`: parameters and a final byte, as ECMA-48 has them.
    fn sequence(&mut self) -> Option<Event> {
        let mut bytes = vec![ESC, self.unread.pop_front()?];
        // rxvt ends some keys with `$`, which elsewhere is no final byte.
        let is_whole = |bytes: &[u8]| match bytes {
            [_, b'[', digits @ .., b'$'] => digits.iter().all(u8::is_ascii_digit),
            // The Linux console's F1 to F5, and the old form of mouse report, go on.
            [_, b'[', b'['] => false,
            [_, b'[', b'M', place @ ..] => place.len() == 3,
            [_, _, .., last] => *last >= b'@',
            _ => false,
        };
        while !is_whole(&bytes) {
            bytes.push(self.next_if(SEQUENCE_WAIT, |byte| byte >= b' ')?);
        }
        // Given a sequence that starts with no digit and that it does not know, termina takes the
        // last byte for a character.
        match bytes[2] {
            _ if bytes == PASTE_START => self.paste(),
            b'0'..=b'9' if bytes[1] == b'[' => decode(&bytes),
            _ => decode(&bytes).filter(
                |event| !matches!(event, Event::Key(key) if matches!(key.code, KeyCode::Char(_))),
            ),
        }
    }

    fn paste(&mut self) -> Option<Event> {
        let mut text = Vec::new();
        while !text.ends_with(PASTE_END) && !self.has_ended {
            text.extend(self.next_if(SEQUENCE_WAIT, |_| true));
        }
        let text = String::from_utf8_lossy(text.strip_suffix(PASTE_END)?);
        Some(Event::Paste(text.into_owned()))
    }

    /// A terminal's reply, up to a BEL or an `ESC \`, which the next read drops as Alt-\.
    /// With nothing close behind, the first byte was an Alt chord.
    fn skip_string(&mut self) -> Option<Event> {
        self.unread.pop_front();
        self.peek(CHORD_WAIT)?;
        while self.next_if(SEQUENCE_WAIT, |byte| byte >= b' ').is_some() {}
        self.next_if(Duration::ZERO, |byte| byte == 0x07).and(None)
    }

    fn character(&mut self) -> Option<Event> {
        let mut bytes = vec![self.unread.pop_front()?];
        while bytes.len() < bytes[0].leading_ones() as usize {
            bytes.push(self.next_if(SEQUENCE_WAIT, |byte| byte & 0xC0 == 0x80)?);
        }
        decode(&bytes)
    }

    fn next_if(&mut self, wait: Duration, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.peek(wait).filter(|&byte| is_wanted(byte))?;
        self.unread.pop_front()
    }

    fn peek(&mut self, wait: Duration) -> Option<u8> {
        self.peek_at(0, wait)
    }

    fn peek_at(&mut self, index: usize, wait: Duration) -> Option<u8> {
        if self.unread.len() <= index && !self.has_ended {
            let is_patient = self.is_pipe && wait > CHORD_WAIT;
            let bytes = (self.source)(if is_patient { PIPE_WAIT } else { wait });
            self.has_ended = bytes.is_none() && self.unread.is_empty();
            self.unread.extend(bytes.unwrap_or_default());
        }
        self.unread.get(index).copied()
    }
}

fn decode(bytes: &[u8]) -> Option<Event> {
    let mut parser = termina::Parser::default();
    parser.parse(bytes, false);
    match parser.pop()? {
        termina::Event::Key(key) => Key::from_termina(key).map(Event::Key),
        termina::Event::Mouse(mouse) => Some(Event::Mouse(Mouse::from_termina(mouse))),
        _ => None,
    }
}

#[cfg(test)]
mod tests;
