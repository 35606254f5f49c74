//! LURD text: `lurd` walk and `LURD` push.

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
        let mut parser = Parser::default();
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let mut position = 0;
        for character in text.chars() {
            position += 1;
            parser.read(character, position)?;
        }
        parser.expect_no_count(position + 1)?;
        match parser.groups.last() {
            Some(&Group { position, .. }) => Err(LurdError::UnmatchedParenthesis { position }),
            None => Ok(Self(parser.steps)),
        }
    }
}

#[derive(Default)]
struct Parser {
    steps: Vec<Step>,
    count: Option<usize>,
    groups: Vec<Group>,
}

struct Group {
    position: usize,
    first_step: usize,
    repeats: usize,
}

impl Parser {
    fn read(&mut self, character: char, position: usize) -> Result<(), LurdError> {
        if let Some(digit) = character.to_digit(10) {
            let tens = self.count.unwrap_or(0).saturating_mul(10);
            self.count = Some(tens.saturating_add(digit as usize));
        } else if let Some(step) = Step::from_letter(character) {
            let repeats = self.take_count(position)?;
            self.steps.push(step);
            self.repeat(self.steps.len() - 1, repeats)?;
        } else if character == '(' {
            if self.groups.len() == MAX_NESTING {
                return Err(LurdError::TooDeep { position });
            }
            let repeats = self.take_count(position)?;
            self.groups.push(Group {
                position,
                first_step: self.steps.len(),
                repeats,
            });
        } else if character == ')' {
            self.expect_no_count(position)?;
            let unmatched = LurdError::UnmatchedParenthesis { position };
            let group = self.groups.pop().ok_or(unmatched)?;
            self.repeat(group.first_step, group.repeats)?;
        } else if !character.is_whitespace() {
            return Err(LurdError::InvalidCharacter {
                position,
                character,
            });
        }
        Ok(())
    }

    fn take_count(&mut self, position: usize) -> Result<usize, LurdError> {
        match self.count.take() {
            Some(0) => Err(LurdError::BadCount { position }),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn expect_no_count(&self, position: usize) -> Result<(), LurdError> {
        match self.count {
            Some(_) => Err(LurdError::BadCount { position }),
            None => Ok(()),
        }
    }

    /// Makes the steps from `first` on stand `repeats` times.
    fn repeat(&mut self, first: usize, repeats: usize) -> Result<(), LurdError> {
        let end = self.steps.len();
        let total = (end - first).saturating_mul(repeats).saturating_add(first);
        if total > MAX_MOVES {
            return Err(LurdError::TooLong);
        }
        while self.steps.len() < total {
            self.steps.extend_from_within(first..end);
        }
        Ok(())
    }
}
