//! Cursors as text: the name of a list's order, since a key means nothing in another, and then the
//! key's numbers, all parted by dots.

pub(crate) fn write<const N: usize>(order: &str, key: [i64; N]) -> String {
    let numbers = key.map(|number| number.to_string()).join(".");
    format!("{order}.{numbers}")
}

pub(crate) fn read<const N: usize>(order: &str, cursor: &str) -> Option<[i64; N]> {
    let numbers = cursor.strip_prefix(order)?.strip_prefix('.')?.split('.');
    let numbers: Option<Vec<_>> = numbers.map(read_number).collect();
    numbers?.try_into().ok()
}

/// `parse` alone would take more than the OpenAPI document allows: a `+`, and any number of zeros.
fn read_number(text: &str) -> Option<i64> {
    let is_plain = !text.starts_with('+') && text.trim_start_matches('-').len() <= 19;
    text.parse().ok().filter(|_| is_plain)
}
