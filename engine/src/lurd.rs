//! LURD text, in which `lurd` walk and `LURD` push, and its run lengths, which SOK boards share.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::text::name_of;
use crate::{Direction, Symmetry};

/// The most moves that LURD text may expand to.
pub const MAX_MOVES: usize = 10_000_000;

/// Deeper groups are refused, so that unfolding them stays cheap.
const MAX_NESTING: usize = 32;

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The way the player goes.
    pub direction: Direction,
    /// Whether a box is pushed.
    pub push: bool,
}

impl Step {
    fn from_letter(letter: char) -> Option<Self> {
        let index = "lurd".find(letter.to_ascii_lowercase())?;
        Some(Self {
            direction: Direction::ALL[index],
            push: letter.is_ascii_uppercase(),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = if self.push { b"LURD" } else { b"lurd" };
        f.write_char(letters[self.direction as usize].into())
    }
}

/// A list of moves. In parsed text the letter case is only a claim: [`Level::verify`] corrects it.
///
/// [`Level::verify`]: crate::Level::verify
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lurd(Vec<Step>);

impl Lurd {
    /// The moves in order.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    /// How many moves there are, pushes included.
    pub fn moves(&self) -> usize {
        self.0.len()
    }

    /// How many of the moves are pushes.
    pub fn pushes(&self) -> usize {
        self.0.iter().filter(|step| step.push).count()
    }

    /// The same moves on a turned or mirrored level.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let turned = self.0.iter().map(|step| Step {
            direction: symmetry.direction(step.direction),
            push: step.push,
        });
        turned.collect()
    }
}

impl FromIterator<Step> for Lurd {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl fmt::Display for Lurd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| step.fmt(f))
    }
}

/// Why text is not LURD. Positions count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LurdError {
    #[error("character {position} is not a move ({}): use l, u, r and d", name_of(*.character))]
    InvalidCharacter { position: usize, character: char },
    #[error(
        "the count before character {position} must be at least 1, with a move or group after it"
    )]
    BadCount { position: usize },
    #[error("the parenthesis at character {position} has no partner")]
    UnmatchedParenthesis { position: usize },
    #[error("groups are nested more than {MAX_NESTING} deep at character {position}")]
    TooDeep { position: usize },
    #[error("the solution is longer than {MAX_MOVES} moves")]
    TooLong,
}

/// Reads either case, run lengths (`3r`) and groups (`2(r2U)`). White space is ignored, even
/// inside a count, since wrapped lines break anywhere.
impl FromStr for Lurd {
    type Err = LurdError;

    fn from_str(text: &str) -> Result<Self, LurdError> {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        unfold_run_lengths(text, MAX_MOVES, Step::from_letter).map(Self)
    }
}

/// Unfolds counts and groups: `2(a3b)` is `abbbabbb`. `symbol` reads each other character, and
/// white space that it does not take is skipped. More than `limit` symbols are
/// [`LurdError::TooLong`], which is found before their memory is spent.
pub fn unfold_run_lengths<T: Copy>(
    text: &str,
    limit: usize,
    symbol: impl Fn(char) -> Option<T>,
) -> Result<Vec<T>, LurdError> {
    let mut symbols = Vec::new();
    let mut count: Option<usize> = None;
    // For each open group: the position of its parenthesis, its first symbol and its count.
    let mut groups = Vec::new();
    let mut position = 0;
    for character in text.chars() {
        position += 1;
        let mut take_count = || match count.take() {
            Some(0) => Err(LurdError::BadCount { position }),
            count => Ok(count.unwrap_or(1)),
        };
        match (character, symbol(character)) {
            ('0'..='9', _) => {
                let tens = count.unwrap_or(0).saturating_mul(10);
                count = Some(tens.saturating_add(character as usize - '0' as usize));
            }
            ('(', _) if groups.len() == MAX_NESTING => return Err(LurdError::TooDeep { position }),
            ('(', _) => groups.push((position, symbols.len(), take_count()?)),
            (')', _) => {
                if count.is_some() {
                    return Err(LurdError::BadCount { position });
                }
                let unmatched = LurdError::UnmatchedParenthesis { position };
                let (_, first, times) = groups.pop().ok_or(unmatched)?;
                repeat(&mut symbols, first, times, limit)?;
            }
            (_, Some(symbol)) => {
                let (first, times) = (symbols.len(), take_count()?);
                symbols.push(symbol);
                repeat(&mut symbols, first, times, limit)?;
            }
            _ if character.is_whitespace() => {}
            _ => {
                return Err(LurdError::InvalidCharacter {
                    position,
                    character,
                });
            }
        }
    }
    position += 1;
    match (count, groups.last()) {
        (Some(_), _) => Err(LurdError::BadCount { position }),
        (_, Some(&(position, ..))) => Err(LurdError::UnmatchedParenthesis { position }),
        _ => Ok(symbols),
    }
}

/// Makes the symbols from `first` on stand `times` times, by doubling them.
fn repeat<T: Copy>(
    symbols: &mut Vec<T>,
    first: usize,
    times: usize,
    limit: usize,
) -> Result<(), LurdError> {
    let total = (symbols.len() - first)
        .saturating_mul(times)
        .saturating_add(first);
    if total > limit {
        return Err(LurdError::TooLong);
    }
    while symbols.len() < total {
        let copied = (symbols.len() - first).min(total - symbols.len());
        symbols.extend_from_within(first..first + copied);
    }
    Ok(())
}
