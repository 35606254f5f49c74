//! Small pieces of wording and layout.

/// `★★★☆☆`.
pub(crate) fn stars(filled: usize) -> String {
    (0..5).map(|n| if n < filled { '★' } else { '☆' }).collect()
}

/// The index `by` places on from `index` among `count`, around the ends.
pub(crate) fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The plain theme's stand-in for a character that the game decorates with.
pub(super) fn to_ascii(symbol: &str) -> Option<char> {
    Some(match symbol {
        "─" | "·" | "☆" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" | "✓" => '+',
        "━" | "≡" => '=',
        "┃" | "●" => '#',
        "★" => '*',
        "…" => '~',
        "←" | "‹" => '<',
        "→" | "›" => '>',
        "↑" => '^',
        "↓" => 'v',
        _ => return None,
    })
}
