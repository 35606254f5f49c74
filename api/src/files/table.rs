//! A leaderboard as CSV.

use sokoban_wire::Total;

const MONTHS: &str = "january february march april may june july august september october \
                      november december";

/// No cell needs quotes, since a name has only ASCII letters, digits, `_`, `.` and `-`.
pub(crate) fn csv(totals: &[Total]) -> String {
    let mut text = "rank,user,solved,pushes,moves,assisted_maps\r\n".to_owned();
    for total in totals {
        let guard = if stays_text(&total.user) { "" } else { "'" };
        text += &format!(
            "{},{guard}{},{},{},{},{}\r\n",
            total.rank, total.user, total.solved, total.pushes, total.moves, total.assisted_maps
        );
    }
    text
}

/// Whether a spreadsheet leaves this name alone, rather than reading a number, a formula, a truth
/// value or a date in it.
fn stays_text(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let letters = name.bytes().take_while(u8::is_ascii_lowercase).count();
    let (word, rest) = name.split_at(letters);
    let is_month = letters >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_date = is_month && rest.contains(|c: char| c.is_ascii_digit());
    letters > 0 && !is_date && name != "true" && name != "false"
}

#[cfg(test)]
mod tests {
    use super::stays_text;

    #[test]
    fn only_a_name_that_a_spreadsheet_would_change_is_guarded() {
        for name in [
            "007", "1e5", "1-2", "3.50", "TRUE", "false", "MARCH1", "sept-2", "=A1",
        ] {
            assert!(!stays_text(name), "{name}");
        }
        for name in ["pupil", "pupil7", "may", "mayor1", "e5", "true1"] {
            assert!(stays_text(name), "{name}");
        }
    }
}
