//! From bytes to text with LF line ends. Boards are ASCII, so a wrong guess can only spoil names.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use sokoban_engine::normalize_xop;

/// How much of a file's start is searched for a declaration, and for signs of UTF-16.
const HEAD_BYTES: usize = 1024;

pub(crate) fn decode(file: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(file).unwrap_or_else(|| (unmarked(file), 0));
    let (text, _) = encoding.decode_without_bom_handling(&file[mark..]);
    // Joined files have byte order marks inside, and DOS ended a file with Ctrl-Z.
    let padding = ['\0', '\u{1A}'];
    if text.contains(['\r', '\u{FEFF}']) || text.ends_with(padding) {
        normalize_xop(&text.trim_end_matches(padding).replace('\u{FEFF}', "")).into()
    } else {
        text
    }
}

/// The encoding of a file with no byte order mark.
fn unmarked(file: &[u8]) -> &'static Encoding {
    unmarked_utf16(file)
        .or_else(|| declared(file))
        .or_else(|| is_utf8(file).then_some(UTF_8))
        .unwrap_or_else(|| guess(file))
}

/// In UTF-16, every other byte of a board is zero.
pub(crate) fn unmarked_utf16(file: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = head(file).as_chunks::<2>();
    let is_padded = |zero: usize| {
        let padded = pairs
            .iter()
            .filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0);
        padded.count() * 3 > pairs.len()
    };
    let mut orders = [(1, UTF_16LE), (0, UTF_16BE)].into_iter();
    let found = orders.find_map(|(zero, encoding)| is_padded(zero).then_some(encoding));
    found.filter(|_| Encoding::for_bom(file).is_none())
}

/// What an XML declaration names. One that reads as ASCII cannot be UTF-16, and then means UTF-8.
fn declared(file: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(head(file));
    let (declaration, _) = head.trim_start().strip_prefix("<?xml")?.split_once('>')?;
    let (_, value) = declaration.split_once("encoding")?;
    let encoding = Encoding::for_label(value.split(['"', '\'']).nth(1)?.as_bytes())?;
    Some(encoding.output_encoding())
}

/// Whether the file is UTF-8, perhaps with a broken byte. Other encodings form a UTF-8 character
/// by chance too, but break more sequences than they form.
fn is_utf8(file: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in file.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole + 1 >= 2 * broken
}

fn guess(file: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from ASCII lines.
    let lines = file.split_inclusive(|byte| b"\r\n".contains(byte));
    for line in lines.filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(b"\n", true);
    detector.guess(None, Utf8Detection::Deny)
}

fn head(file: &[u8]) -> &[u8] {
    &file[..file.len().min(HEAD_BYTES)]
}
