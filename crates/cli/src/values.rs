//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sokoban_formats::Format;
use sokoban_solver::Measure;

/// Longer limits are cut to this, so that adding one to a clock cannot overflow.
const A_CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// Seconds, with a fraction if need be, or `inf`.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds such as 10 or 0.5, or `inf`")?;
    Ok(Duration::from_secs_f64(
        seconds.abs().min(A_CENTURY.as_secs_f64()),
    ))
}

/// A whole number from 1.
pub(crate) fn positive(text: &str) -> Result<usize, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or("give a whole number, 1 or more")
}

/// A finite number.
pub(crate) fn number(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or("give a number such as 4 or 4.5")
}

/// `pushes` or `moves`.
pub(crate) fn measure() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(["pushes", "moves"]).map(|name| match &*name {
        "moves" => Measure::Moves,
        _ => Measure::Pushes,
    })
}

pub(crate) const ALL_FORMATS: &[&str] = &["xop", "xsb", "sok", "slc"];

/// One of these formats. They are named, so that help and completions offer them.
pub(crate) fn format(names: &'static [&str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}
