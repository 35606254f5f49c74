//! The XOP text format: space, `#`, `X`, `O`, `P` and newlines.

use crate::{Code, Diagnostic, Draft, InvalidMap, Level, Report, Tile};

/// The most rows, and the most columns, of a map.
pub const MAX_SIDE: usize = 255;

/// The size of the largest map file.
pub const MAX_FILE_BYTES: usize = 256 * 1024;

/// Validates a map file. To refuse an oversized one, it needs only [`MAX_FILE_BYTES`] + 1 bytes.
///
/// `sokoban_formats::check_map` also tells the user when the file is in another format.
pub fn check_xop(file: &[u8]) -> Report {
    if file.len() > MAX_FILE_BYTES {
        // Counts taken from part of a file would be wrong, so only its size is reported.
        let limit = MAX_FILE_BYTES / 1024;
        let message = format!("the file is over {limit} KiB, the limit for a map");
        return Report::invalid(vec![Diagnostic::whole_map(Code::TooLarge, message)]);
    }
    Draft::from_xop(&decode_xop(file)).validate()
}

/// The text of a map file: UTF-16 if a byte order mark says so, else UTF-8. Bytes that are not
/// text become U+FFFD, which validation reports.
pub fn decode_xop(file: &[u8]) -> String {
    encoding_rs::UTF_8.decode(file).0.into_owned()
}

/// Map text with LF line ends, no byte order mark and one final newline.
///
/// Any run of CRs before an LF is one line end: each transfer in text mode adds a CR.
pub fn normalize_xop(text: &str) -> String {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let lines = text.trim_end_matches(['\r', '\n']).split('\n');
    lines
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .flat_map(|line| [line, "\n"])
        .collect()
}

impl Tile {
    /// The tile that an XOP character stands for.
    pub fn from_xop(character: char) -> Self {
        match character {
            ' ' => Self::Floor,
            '#' => Self::Wall,
            'X' => Self::Box,
            'O' => Self::Storage,
            'P' => Self::Player,
            other => Self::Invalid(other),
        }
    }

    /// The XOP character. A box or player hides the storage location under it, which
    /// [`Tile::symbol`] keeps.
    pub fn to_xop(self) -> char {
        match self {
            Self::Floor => ' ',
            Self::Wall => '#',
            Self::Box | Self::BoxOnStorage => 'X',
            Self::Storage => 'O',
            Self::Player | Self::PlayerOnStorage => 'P',
            Self::Invalid(character) => character,
        }
    }
}

impl Draft {
    /// Reads any text. Characters outside the format become [`Tile::Invalid`].
    pub fn from_xop(text: &str) -> Self {
        let text = normalize_xop(text);
        let lines = text.trim_end_matches('\n').split_terminator('\n');
        Self::from_rows(
            lines
                .map(|line| line.chars().map(Tile::from_xop).collect())
                .collect(),
        )
    }

    /// The draft as XOP text, or `None` if a box or the player stands on a storage location,
    /// which XOP cannot write.
    pub fn to_xop(&self) -> Option<String> {
        let grid = self.to_grid();
        grid.covered_storages.is_empty().then_some(grid.text)
    }
}

impl Level {
    /// Reads and validates XOP text. Use [`check_xop`] to get the warnings too.
    pub fn from_xop(text: &str) -> Result<Self, InvalidMap> {
        check_xop(text.as_bytes()).into_level()
    }
}
