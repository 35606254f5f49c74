//! Phrases that several programs print.

/// `1 box`, `2 boxes`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
