//! From bytes to text with LF line ends. Boards are ASCII, so a wrong guess can only spoil names.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of a file's start is searched for signs of its encoding.
const HEAD_BYTES: usize = 1024;

pub(crate) fn decode(file: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or_else(|| (guess(file), 0));
    let (text, _) = encoding.decode_without_bom_handling(&file[mark..]);
    if text.contains(['\r', '\u{FEFF}']) || text.ends_with(['\0', '\u{1A}']) {
        Cow::Owned(tidy(&text))
    } else {
        text
    }
}

/// Joined files have byte order marks inside, DOS ended files with Ctrl-Z, and a file that was
/// converted twice has CR CR LF.
fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut returns = 0;
    for character in text.trim_end_matches(['\0', '\u{1A}']).chars() {
        match character {
            '\r' => returns += 1,
            '\u{FEFF}' => {}
            _ => {
                if character != '\n' {
                    tidied.extend(std::iter::repeat_n('\n', returns));
                }
                returns = 0;
                tidied.push(character);
            }
        }
    }
    tidied
}

/// Text without the `>` that mail and forums put before each quoted line.
pub(crate) fn unquote_mail(text: &str) -> String {
    text.split_inclusive('\n')
        .map(|line| line.trim_start_matches('>'))
        .collect()
}

fn guess(file: &[u8]) -> &'static Encoding {
    let head = &file[..file.len().min(HEAD_BYTES)];
    if let Some(utf16) = unmarked_utf16(head) {
        return utf16;
    }
    // Valid UTF-8 outranks a declaration, which editors leave behind when they convert a file.
    if str::from_utf8(file).is_ok() {
        return UTF_8;
    }
    match declared(head) {
        Some(encoding) if encoding != WINDOWS_1252 => encoding,
        _ if is_mostly_utf8(file) => UTF_8,
        _ if is_japanese(file) => SHIFT_JIS,
        _ => WINDOWS_1252,
    }
}

pub(crate) fn unmarked_utf16(file: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(file).is_some() {
        return None;
    }
    let head = &file[..file.len().min(HEAD_BYTES)];
    let (pairs, _) = head.as_chunks::<2>();
    let is_padded = |zero: usize| {
        let padded = pairs
            .iter()
            .filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0);
        padded.count() * 3 > pairs.len()
    };
    let mut orders = [(1, UTF_16LE), (0, UTF_16BE)].into_iter();
    orders.find_map(|(zero, encoding)| is_padded(zero).then_some(encoding))
}

/// What an XML declaration names, unless the bytes have already shown it to be wrong.
fn declared(head: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(head);
    let (declaration, _) = head.trim_start().strip_prefix("<?xml")?.split_once('>')?;
    let (_, value) = declaration.split_once("encoding")?;
    let encoding = Encoding::for_label(value.split(['"', '\'']).nth(1)?.as_bytes())?;
    (encoding.is_ascii_compatible() && encoding != UTF_8).then_some(encoding)
}

fn is_mostly_utf8(file: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in file.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= broken
}

/// Latin-1 words are often valid Shift-JIS too. But kana and the common kanji start with bytes
/// that Western text uses only for punctuation, and then seldom before an accent.
fn is_japanese(file: &[u8]) -> bool {
    let (mut japanese, mut other) = (0, 0);
    let mut rest = file;
    loop {
        rest = match rest {
            [] => return japanese > 0 && japanese * 2 >= other,
            [0x81..=0x83, 0x40..=0xFC, rest @ ..] | [0x88..=0x9F, 0x80..=0xFC, rest @ ..] => {
                japanese += 1;
                rest
            }
            [byte, rest @ ..] => {
                other += usize::from(!byte.is_ascii());
                rest
            }
        };
    }
}
