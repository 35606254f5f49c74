//! The cursors of the service's lists, in each length of key that a list has.

#[path = "../../../api/src/http/request/cursor.rs"]
mod text;

pub(crate) fn check(input: &[u8]) -> bool {
    let cursor = String::from_utf8_lossy(input);
    let takers = [
        takes::<1>("newest", &cursor),
        takes::<1>("top", &cursor),
        takes::<3>("duels", &cursor),
        takes::<4>("pushes", &cursor),
        takes::<5>("pushes", &cursor),
    ];
    let takers = takers.iter().filter(|&&takes| takes).count();
    assert!(takers <= 1, "a cursor belongs to one list");

    if let (&[a, b, c, ..], _) = input.as_chunks() {
        let key = [a, b, c].map(i64::from_le_bytes);
        assert_eq!(text::read("duels", &text::write("duels", key)), Some(key));
    }
    takers == 1
}

fn takes<const N: usize>(order: &str, cursor: &str) -> bool {
    let key = text::read::<N>(order, cursor);
    assert_eq!(key.map(Vec::from), documented(order, N, cursor));
    key.inspect(|&key| assert_eq!(text::read(order, &text::write(order, key)), Some(key)))
        .is_some()
}

/// Follows the pattern in the OpenAPI document: `order(\.-?[0-9]{1,19}){length}`.
fn documented(order: &str, length: usize, cursor: &str) -> Option<Vec<i64>> {
    let (name, numbers) = cursor.split_once('.')?;
    let numbers = numbers.split('.').map(|number| {
        let digits = number.strip_prefix('-').unwrap_or(number);
        let fits = digits.len() <= 19 && digits.bytes().all(|byte| byte.is_ascii_digit());
        number.parse().ok().filter(|_| fits)
    });
    let key: Vec<_> = numbers.collect::<Option<_>>()?;
    (name == order && key.len() == length).then_some(key)
}
