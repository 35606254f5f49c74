//! A board as its file has it. It is parsed on demand, so a collection takes about as much memory
//! as its file.

use std::borrow::Cow;

use sokoban_engine::{Code, Diagnostic, Draft, Level, MAX_SIDE, Tile};

use crate::variant::Variant;
use crate::{BadLevel, run_length, xop};

/// The cells of the largest map and a `|` after each row, with room for trailing spaces.
const MAX_SYMBOLS: usize = 2 * MAX_SIDE * (MAX_SIDE + 1);

const TAB_STOP: usize = 8;

/// The two alphabets of boards. They give `P` different meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Xop,
    Xsb,
}

impl Dialect {
    pub(crate) fn tile(self, symbol: char) -> Tile {
        if self == Self::Xop {
            return Tile::from_xop(symbol);
        }
        match symbol {
            // Boards copied from web pages have no-break spaces.
            ' ' | '-' | '_' | '\u{A0}' => Tile::Floor,
            '#' => Tile::Wall,
            '$' | 'b' => Tile::Box,
            '.' => Tile::Storage,
            '@' | 'p' => Tile::Player,
            '*' | 'B' => Tile::BoxOnStorage,
            '+' | 'P' => Tile::PlayerOnStorage,
            other => Tile::Invalid(other),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    dialect: Dialect,
    /// The lines, each with its newline.
    text: String,
    /// The number that each line has in the file.
    lines: Vec<usize>,
    symbols: usize,
    /// Where the board starts or, if it is too large, where it passed the limit.
    line: usize,
    is_cut_short: bool,
    /// The game that its file says it is for.
    pub(crate) variant: Variant,
}

impl Board {
    pub(crate) fn new(dialect: Dialect, line: usize) -> Self {
        Self {
            dialect,
            text: String::new(),
            lines: Vec::new(),
            symbols: 0,
            line,
            is_cut_short: false,
            variant: Variant::Sokoban,
        }
    }

    /// Marks the board as one whose file ends, on `line`, before it does.
    pub(crate) fn cut_short(&mut self, line: usize) {
        self.is_cut_short = true;
        self.line = line;
    }

    pub(crate) fn add_line(&mut self, number: usize, text: &str) {
        if self.is_too_large() {
            return;
        }
        let symbols = match self.dialect {
            Dialect::Xsb if has_run_lengths(text) => run_length::measure(text),
            _ => None,
        };
        let tabs = text.bytes().filter(|&byte| byte == b'\t').count();
        let symbols = symbols
            .unwrap_or(text.len())
            .saturating_add(tabs * TAB_STOP + 1);
        self.symbols = self.symbols.saturating_add(symbols);
        if self.is_too_large() {
            self.line = number;
        } else {
            self.text.extend([text, "\n"]);
            self.lines.push(number);
        }
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.symbols > MAX_SYMBOLS
    }

    /// About how many cells it unfolds to.
    pub(crate) fn cells(&self) -> usize {
        if self.is_too_large() { 0 } else { self.symbols }
    }

    pub(crate) fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn draft(&self) -> Result<Draft, BadLevel> {
        self.unfold().map(|(draft, _)| draft)
    }

    /// Fails if the file ends inside the board, whose first rows may be a valid level.
    pub(crate) fn check_whole(&self) -> Result<(), BadLevel> {
        if self.is_cut_short {
            return Err(BadLevel {
                line: self.line,
                code: Code::NotEnclosed,
                message: "the file ends inside this level: get a whole copy".to_owned(),
            });
        }
        Ok(())
    }

    pub(crate) fn level(&self) -> Result<Level, BadLevel> {
        self.check_whole()?;
        let (draft, lines) = self.unfold()?;
        let level = draft.to_level().map_err(|invalid| {
            let error = &invalid.errors()[0];
            BadLevel {
                line: error.at.map_or(self.line, |at| lines[at.y]),
                code: error.code,
                message: explain(error, &draft, self.dialect == Dialect::Xop),
            }
        })?;
        Ok(match self.dialect {
            Dialect::Xop => xop::without_padding(&level),
            Dialect::Xsb => level,
        })
    }

    /// The draft, and the file's line for each of its rows.
    fn unfold(&self) -> Result<(Draft, Vec<usize>), BadLevel> {
        self.variant.check(self.line)?;
        if self.is_too_large() {
            return Err(BadLevel {
                line: self.line,
                code: Code::TooLarge,
                message: format!("the board passes the limit of {MAX_SIDE} rows and columns"),
            });
        }
        let tiles = |row: &str| row.chars().map(|c| self.dialect.tile(c)).collect();
        let tabs = |line: &str| line.len() - line.trim_start_matches('\t').len();
        let indent = self.text.lines().map(tabs).min().unwrap_or(0);
        let mut rows: Vec<(Vec<Tile>, usize)> = Vec::new();
        for (line, &number) in self.text.lines().zip(&self.lines) {
            if self.dialect == Dialect::Xop {
                rows.push((tiles(line), number));
                continue;
            }
            let line = unfold_line(line[indent..].trim_end());
            let line = line.strip_suffix('|').unwrap_or(&line);
            rows.extend(line.split('|').map(|row| (tiles(row.trim_end()), number)));
        }
        while rows.pop_if(|(row, _)| row.is_empty()).is_some() {}
        let (rows, lines) = rows
            .into_iter()
            .skip_while(|(row, _)| row.is_empty())
            .unzip();
        let draft = Draft::from_rows(rows);
        // An XOP map need not be enclosed, and is square whatever it looks like.
        if self.dialect == Dialect::Xsb && draft.width().max(draft.height()) <= MAX_SIDE {
            Variant::drawn_in(&draft).check(self.line)?;
        }
        Ok((draft, lines))
    }
}

/// Rewords an error of the validator, which speaks of XOP's letters and of a file of one board.
pub(crate) fn explain(error: &Diagnostic, draft: &Draft, is_xop: bool) -> String {
    match (error.code, error.at.and_then(|at| draft.tile(at))) {
        (Code::InvalidCharacter, Some(Tile::Invalid(symbol))) if !is_xop => {
            format!("invalid character {symbol:?}: a board holds only `#$.@*+` and floor")
        }
        (Code::MultiplePlayers, _) => {
            "a second player: keep only one, and part boards with a blank line. \
             Levels for several players (Multiban) are not supported"
                .to_owned()
        }
        (Code::Empty, _) => "the board is empty: add its rows".to_owned(),
        _ => error.message.clone(),
    }
}

pub(crate) fn has_run_lengths(line: &str) -> bool {
    line.bytes()
        .any(|byte| matches!(byte, b'0'..=b'9' | b'(' | b')'))
}

/// Malformed run lengths stay as they are, to be reported as invalid characters.
fn unfold_line(line: &str) -> Cow<'_, str> {
    if has_run_lengths(line) {
        return run_length::unfold(line, MAX_SYMBOLS).map_or(line.into(), Cow::Owned);
    }
    if !line.contains('\t') {
        return line.into();
    }
    let mut spaced = String::new();
    for (index, piece) in line.split('\t').enumerate() {
        if index > 0 {
            spaced.push_str(&" ".repeat(TAB_STOP - spaced.len() % TAB_STOP));
        }
        spaced.push_str(piece);
    }
    spaced.into()
}
