//! The rules for what users write. In free text any character is allowed: it is made safe where
//! it is shown.

use sokoban_engine::{Game, Level, Lurd};
use unicode_normalization::UnicodeNormalization;

use crate::problem::Problem;
use crate::time;

/// In one collection.
pub(crate) const MAX_MAPS: usize = 10_000;
pub(crate) const UNTITLED: &str = "Untitled";
pub(crate) const MAX_TITLE: usize = 200;
pub(crate) const MAX_DESCRIPTION: usize = 5000;
/// Run lengths let a few bytes stand for megabytes, which would all be stored.
pub(crate) const MAX_SOLUTION_MOVES: usize = 250_000;
const MAX_COMMENT: usize = 2000;
const MAX_REASON: usize = 500;
const MAX_NAME: usize = 32;
const MIN_PASSWORD: usize = 8;
const MAX_PASSWORD: usize = 1024;
const MAX_TAG: usize = 40;
const MAX_TAGS: usize = 20;

pub(crate) fn title(text: impl AsRef<str>) -> Result<String, Problem> {
    match text.as_ref().trim() {
        "" => Ok(UNTITLED.to_owned()),
        title => within("the title", title, MAX_TITLE),
    }
}

/// Empty if there is none.
pub(crate) fn designer(text: impl AsRef<str>) -> Result<String, Problem> {
    within("the designer", text.as_ref().trim(), MAX_TITLE)
}

pub(crate) fn description(text: impl AsRef<str>) -> Result<String, Problem> {
    within("the description", text.as_ref(), MAX_DESCRIPTION)
}

/// Trimmed and in lower case, without blanks or repeats.
pub(crate) fn tags(given: &[String]) -> Result<Vec<String>, Problem> {
    let mut tags = Vec::new();
    for tag in given {
        let tag = within("a tag", &fold_tag(tag), MAX_TAG)?;
        if !tag.is_empty() && !tags.contains(&tag) {
            tags.push(tag);
        }
        if tags.len() > MAX_TAGS {
            return Err(invalid(format!("a map can have at most {MAX_TAGS} tags")));
        }
    }
    Ok(tags)
}

pub(crate) fn fold_tag(tag: &str) -> String {
    tag.trim().to_lowercase().nfc().collect()
}

pub(crate) fn comment(text: &str) -> Result<String, Problem> {
    within("the comment", text, MAX_COMMENT)
}

/// `solution_hidden_until` as a request gives it: left out, null, or a time.
pub(crate) type Hiding = Option<Option<String>>;

/// Puts the time in UTC. Empty text, as a form sends it, counts as null.
pub(crate) fn hiding(given: &Hiding) -> Result<Hiding, Problem> {
    match given.as_ref().map(Option::as_deref) {
        None => Ok(None),
        Some(None | Some("")) => Ok(Some(None)),
        Some(Some(text)) => match time::read("solution_hidden_until", text) {
            Ok(until) => Ok(Some(Some(until))),
            Err(rule) => Err(invalid(rule)),
        },
    }
}

/// Why a user is blocked, unless the text is blank.
pub(crate) fn reason(text: &str) -> Result<Option<String>, Problem> {
    let reason = within("the reason", text.trim(), MAX_REASON)?;
    Ok(Some(reason).filter(|reason| !reason.is_empty()))
}

pub(crate) fn stars(number: f64) -> Result<u8, Problem> {
    let stars = (1..=5).find(|&stars| f64::from(stars) == number);
    stars.ok_or_else(|| invalid("`stars` is a whole number from 1 to 5".to_owned()))
}

/// Names are ASCII, so that no user can pass for another with a letter that looks the same.
pub(crate) fn name(name: &str) -> Result<(), Problem> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphanumeric());
    if starts_well && name.len() <= MAX_NAME && name.chars().all(is_plain) {
        return Ok(());
    }
    Err(invalid(format!(
        "a name has up to {MAX_NAME} of the letters A to Z, digits, `_`, `.` and `-`, \
         and starts with a letter or digit"
    )))
}

pub(crate) fn password(password: &str) -> Result<(), Problem> {
    if password.chars().count() < MIN_PASSWORD {
        return Err(invalid(format!(
            "a password needs at least {MIN_PASSWORD} characters"
        )));
    }
    within("the password", password, MAX_PASSWORD).map(drop)
}

/// Replays the solution, so call it on a blocking thread.
pub(crate) fn solution(level: &Level, text: &str) -> Result<Lurd, Problem> {
    Ok(level.verify(&moves(text)?)?)
}

/// The position after some moves, which need not win. Call it on a blocking thread.
pub(crate) fn game(level: &Level, text: &str) -> Result<Game, Problem> {
    let mut game = Game::new(level);
    game.play(&moves(text)?)?;
    Ok(game)
}

fn moves(text: &str) -> Result<Lurd, Problem> {
    let moves: Lurd = text.parse().map_err(Problem::invalid_solution)?;
    if moves.moves() > MAX_SOLUTION_MOVES {
        let cause = format!("it is longer than {MAX_SOLUTION_MOVES} moves");
        return Err(Problem::invalid_solution(cause));
    }
    Ok(moves)
}

/// For a file's text, which is shortened where a request's would be refused.
pub(crate) fn cut(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit {
        return text.to_owned();
    }
    text.chars().take(limit - 1).chain(['…']).collect()
}

fn within(name: &str, text: &str, limit: usize) -> Result<String, Problem> {
    match text.chars().count() {
        length if length <= limit => Ok(text.to_owned()),
        length => Err(invalid(format!(
            "{name} has {length} characters: shorten it to {limit}"
        ))),
    }
}

pub(crate) fn invalid(detail: String) -> Problem {
    Problem::unprocessable("invalid_field", detail)
}
