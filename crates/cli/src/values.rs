//! Parsers for the values of flags.

use std::time::Duration;

use chrono::{DateTime, Local, NaiveDateTime, SecondsFormat};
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

/// A date and a time of day, in this machine's zone unless it names one. Gives RFC 3339, in UTC.
pub(crate) fn time(text: &str) -> Result<String, &'static str> {
    let text = text.trim().replacen(' ', "T", 1);
    let time = match DateTime::parse_from_rfc3339(&text) {
        Ok(time) => time.to_utc(),
        Err(_) => {
            let read = |format| NaiveDateTime::parse_from_str(&text, format).ok();
            let local = read("%Y-%m-%dT%H:%M").or_else(|| read("%Y-%m-%dT%H:%M:%S"));
            let local =
                local.ok_or("give a time such as '2027-01-05 18:00' or 2027-01-05T17:00:00Z")?;
            let time = local.and_local_timezone(Local).single();
            time.ok_or("the clocks change then: add the zone, as in 2027-10-31T02:30:00+01:00")?
                .to_utc()
        }
    };
    Ok(time.to_rfc3339_opts(SecondsFormat::Secs, true))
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
