//! Text as search sees it: words without case or accents. Only letters and digits are left, so
//! nothing that a user writes reaches the search engine as syntax.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The longest prefix that the search table has an index of.
const INDEXED_PREFIX: usize = 8;

/// A word with one of these in it is indexed whole as well as in parts: "bobs" finds "Bob's".
const JOINERS: [char; 6] = ['\'', '‘', '’', '-', '\u{2010}', '\u{2011}'];

/// What a query asks for: all of its words, of which the last may be unfinished.
pub(crate) struct Search {
    whole: Vec<String>,
    prefix: Option<String>,
}

impl Search {
    pub(crate) fn new(query: &str) -> Self {
        let mut whole: Vec<_> = fold(query).split_whitespace().map(str::to_owned).collect();
        // "level 1" should not find level 10.
        let prefix =
            whole.pop_if(|last| last.chars().count() > 1 && !last.ends_with(char::is_numeric));
        whole.sort_unstable();
        whole.dedup();
        Self { whole, prefix }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.whole.is_empty() && self.prefix.is_none()
    }

    /// Whether [`Self::expression`] finds only maps that match.
    pub(super) fn is_exact(&self) -> bool {
        let prefix = self.prefix.as_deref().unwrap_or_default();
        prefix.chars().count() <= INDEXED_PREFIX
    }

    /// In FTS5's syntax. A long prefix is cut to one that has an index.
    pub(super) fn expression(&self) -> String {
        self.expression_cut_to(INDEXED_PREFIX)
    }

    /// As [`Self::expression`], with nothing cut.
    pub(super) fn exact_expression(&self) -> String {
        self.expression_cut_to(usize::MAX)
    }

    fn expression_cut_to(&self, letters: usize) -> String {
        let whole = self.whole.iter().map(|word| format!("\"{word}\" "));
        let prefix = self
            .prefix
            .iter()
            .map(|start| format!("\"{}\"*", String::from_iter(start.chars().take(letters))));
        whole.chain(prefix).collect()
    }

    /// The pieces that the [`index_text`] of a matching map contains.
    pub(super) fn needles(&self) -> impl Iterator<Item = String> {
        let whole = self.whole.iter().map(|word| format!(" {word} "));
        whole.chain(self.prefix.iter().map(|start| format!(" {start}")))
    }
}

/// The distinct words of `texts`, with a space before and after each.
pub(super) fn index_text<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut folded = Vec::new();
    for text in texts {
        folded.push(fold(text));
        if text.contains(JOINERS) {
            folded.push(fold(&text.replace(JOINERS, "")));
        }
    }
    let mut words: Vec<_> = folded
        .iter()
        .flat_map(|text| text.split_whitespace())
        .collect();
    words.sort_unstable();
    words.dedup();
    format!(" {} ", words.join(" "))
}

fn fold(text: &str) -> String {
    let mut folded = String::new();
    let letters = text.nfkd().flat_map(char::to_lowercase);
    for letter in letters.filter(|&letter| !is_combining_mark(letter)) {
        match letter {
            // Unicode does not decompose these.
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ if !letter.is_alphanumeric() => folded.push(' '),
            // Chinese and Japanese put no spaces between words.
            '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' => folded.extend([' ', letter, ' ']),
            _ => folded.push(letter),
        }
    }
    folded
}
