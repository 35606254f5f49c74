//! The names of the formats.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A file format for levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `#XOP` and spaces. Blank lines part several maps.
    Xop,
    /// `#$.@*+` and spaces, with `;` comments.
    Xsb,
    /// XSB with properties, notes, run lengths and saved games.
    Sok,
    /// XSB rows in XML.
    Slc,
}

impl Format {
    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Xop => "txt",
            other => other.name(),
        }
    }

    /// The format that the ending of a file's name stands for. XOP has no ending of its own.
    pub fn named_by(path: &Path) -> Option<Self> {
        let format = path.extension()?.to_str()?.parse().ok();
        format.filter(|&format| format != Self::Xop)
    }

    /// The `Content-Type` of what [`write`](crate::write()) gives.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Slc => "application/xml; charset=utf-8",
            _ => "text/plain; charset=utf-8",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Xop => "xop",
            Self::Xsb => "xsb",
            Self::Sok => "sok",
            Self::Slc => "slc",
        }
    }
}

/// In capitals, as a sentence has it.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().to_ascii_uppercase())
    }
}

/// A name that is not a format's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format must be xop, xsb, sok or slc")]
pub struct UnknownFormat;

/// Reads a name in either case.
impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let mut formats = [Self::Xop, Self::Xsb, Self::Sok, Self::Slc].into_iter();
        let found = formats.find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or(UnknownFormat)
    }
}
