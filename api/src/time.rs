//! Times as the service stores and sends them: in UTC and to the second, so that they sort as text.

use chrono::{DateTime, Datelike, SecondsFormat, Utc};

pub(crate) fn now() -> String {
    write(Utc::now())
}

/// Reads an RFC 3339 time. The error says what the field or parameter `name` should hold.
pub(crate) fn read(name: &str, text: &str) -> Result<String, String> {
    let time = DateTime::parse_from_rfc3339(text).map(|time| time.to_utc());
    // An offset can carry a time into a year that does not have four digits.
    let time = time.ok().filter(|time| (0..=9999).contains(&time.year()));
    time.map(write).ok_or_else(|| {
        format!(
            "`{name}` is a time with its zone, such as 2027-01-05T18:00:00Z or \
             2027-01-05T19:00:00+01:00 (in a query, write + as %2B)"
        )
    })
}

fn write(time: DateTime<Utc>) -> String {
    time.to_rfc3339_opts(SecondsFormat::Secs, true)
}
