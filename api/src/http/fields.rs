//! The limits on what an author writes about a map. Any character is allowed: text is made safe
//! where it is shown.

use super::problem::Problem;

const MAX_TITLE: usize = 200;
const MAX_DESCRIPTION: usize = 5000;
const MAX_TAG: usize = 40;
const MAX_TAGS: usize = 20;

pub(super) fn title(text: &str) -> Result<String, Problem> {
    match text.trim() {
        "" => Ok("Untitled".to_owned()),
        title => within("the title", title, MAX_TITLE),
    }
}

pub(super) fn description(text: &str) -> Result<String, Problem> {
    within("the description", text, MAX_DESCRIPTION)
}

/// Trimmed and in lower case, without blanks or repeats.
pub(super) fn tags(given: &[String]) -> Result<Vec<String>, Problem> {
    let mut tags = Vec::new();
    for tag in given {
        let tag = within("a tag", &tag.trim().to_lowercase(), MAX_TAG)?;
        if !tag.is_empty() && !tags.contains(&tag) {
            tags.push(tag);
        }
        if tags.len() > MAX_TAGS {
            return Err(invalid(format!("a map can have at most {MAX_TAGS} tags")));
        }
    }
    Ok(tags)
}

fn within(name: &str, text: &str, limit: usize) -> Result<String, Problem> {
    match text.chars().count() {
        length if length <= limit => Ok(text.to_owned()),
        length => Err(invalid(format!(
            "{name} has {length} characters: shorten it to {limit}"
        ))),
    }
}

fn invalid(detail: String) -> Problem {
    Problem::unprocessable("invalid_field", detail)
}
