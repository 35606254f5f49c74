//! On which side of its boards a file puts their titles.
//!
//! The notes of a gap fall into a *tail*, which belongs to the board before, and a *head*, which
//! belongs to the board after. One gap cannot show where the cut is; the whole file can.

use super::boards::Span;
use super::gap::{Gap, Kind, Note, names_a_game, opens_with_game};

pub(super) struct Layout {
    /// Whether plain titles follow their boards.
    pub(super) titles_below: bool,
    /// Whether most gaps hold only text that touches the board before.
    pub(super) hugs_previous: bool,
    /// Whether `Title:` comes before its board, against the SOK rule.
    properties_above: bool,
    /// Whether every title above a board touches it.
    hugs_next: bool,
    /// The most lines of prose in the head of any level but the first.
    longest_head: Option<usize>,
}

/// How many of the gaps between two boards show each habit.
#[derive(Default)]
struct Votes {
    hugging_previous: usize,
    hugging_next: usize,
    floating: usize,
    title_key_below: usize,
    title_key_above: usize,
    title_key: usize,
}

impl Votes {
    fn count(&mut self, gap: &Gap) {
        let Some(first) = gap.notes.first() else {
            return;
        };
        let last_paragraph = &gap.notes[gap.last_paragraph()..];
        let touches_previous = !first.follows_blank;
        if gap.last_paragraph() == 0 && touches_previous {
            self.hugging_previous += usize::from(gap.ends_blank && first.is_prose());
        } else if last_paragraph.iter().any(Note::is_prose) {
            self.floating += usize::from(gap.ends_blank);
            self.hugging_next += usize::from(!gap.ends_blank);
        }
        let is_one_paragraph = gap.first_paragraph().len() == gap.notes.len();
        if touches_previous && has_title_key(gap.first_paragraph()) {
            self.title_key_below += usize::from(gap.ends_blank || !is_one_paragraph);
        } else if !gap.ends_blank {
            self.title_key_above += usize::from(has_title_key(last_paragraph));
        }
        self.title_key += usize::from(has_title_key(&gap.notes));
    }
}

impl Layout {
    /// `gaps` starts with the header and ends with what follows the last board.
    pub(super) fn of(gaps: &[Span]) -> Self {
        let between = &gaps[1..gaps.len() - 1];
        let (header, end) = (Gap::parse(gaps[0]), Gap::parse(gaps[gaps.len() - 1]));
        let mut votes = Votes::default();
        for &gap in between {
            votes.count(&Gap::parse(gap));
        }
        let hugs_previous = votes.hugging_previous > votes.hugging_next + votes.floating;
        let titles_below = titles_below(gaps, &header, &end, hugs_previous, &votes);
        let is_keyed_throughout = votes.title_key == between.len()
            && has_title_key(&header.notes[header.last_paragraph()..])
            && !(between.is_empty() && header.ends_blank);
        let mut layout = Self {
            titles_below,
            hugs_previous,
            hugs_next: votes.hugging_next > 0 && votes.floating == 0,
            properties_above: !has_title_key(&end.notes)
                && votes.title_key_below == 0
                && (votes.title_key_above > 0 || is_keyed_throughout),
            longest_head: None,
        };
        for &gap in between {
            let gap = Gap::parse(gap);
            let head = gap.notes[layout.head_of(&gap)..]
                .iter()
                .filter(|note| note.is_prose())
                .count();
            layout.longest_head = layout.longest_head.max(Some(head));
        }
        layout
    }

    /// Where the head starts in a gap between two boards, given the head of the first.
    pub(super) fn head_after(&self, previous: &[Note], gap: &Gap) -> usize {
        match &gap.notes[..] {
            [only] if counts_on(previous.first(), Some(only)) => 0,
            _ => self.head_of(gap),
        }
    }

    fn head_of(&self, gap: &Gap) -> usize {
        let (start, none) = (gap.last_paragraph(), gap.notes.len());
        if self.properties_above
            && let Some(title) = gap.notes.iter().rposition(|note| note.kind == Kind::Title)
        {
            let paragraph = gap.notes[..=title]
                .iter()
                .rposition(|note| note.follows_blank);
            return paragraph.unwrap_or(title);
        }
        let paragraph = &gap.notes[start..];
        let (Some(first), Some(last)) = (paragraph.first(), paragraph.last()) else {
            return none;
        };
        let touches_next = !gap.ends_blank;
        let is_head = if has_title_key(paragraph) {
            false
        } else if first.follows_blank {
            let is_title = first.is_prose()
                && (paragraph.len() == 1 || first.is_comment || first.number().is_some());
            let is_of_previous = self.titles_below && !self.hugs_previous && start == 0;
            touches_next || (is_title && !is_of_previous && !is_header(paragraph))
        } else if self.titles_below || !first.is_prose() {
            false
        } else {
            let is_only_text = none == 1 && !looks_like_property(first.text);
            touches_next || (is_only_text && (self.hugs_previous || !first.is_comment))
        };
        if is_head {
            start
        } else if touches_next && last.is_prose() && !self.titles_below {
            none - 1
        } else {
            none
        }
    }

    /// Where the first level's head starts in the file's header.
    pub(super) fn head_of_first(&self, header: &Gap) -> usize {
        let (start, none) = (header.last_paragraph(), header.notes.len());
        let paragraph = &header.notes[start..];
        let Some(last) = paragraph.last() else {
            return none;
        };
        let prose = (start..none)
            .rev()
            .filter(|&at| header.notes[at].is_prose());
        let longest_head = self.longest_head.unwrap_or(none).max(1);
        let shaped_like_the_rest = prose.take(longest_head).last().unwrap_or(none - 1);
        if self.properties_above && has_title_key(paragraph) {
            let title = header
                .notes
                .iter()
                .rposition(|note| note.kind == Kind::Title);
            return shaped_like_the_rest.min(title.unwrap_or(start));
        }
        let is_alone = paragraph.len() == 1 && last.is_prose();
        let is_head = if self.titles_below {
            false
        } else if !header.ends_blank {
            true
        } else if self.longest_head == Some(0) || self.hugs_next {
            is_alone && last.number().is_some_and(|number| number <= 1)
        } else {
            is_alone
                || header.notes[shaped_like_the_rest]
                    .number()
                    .is_some_and(|n| n <= 1)
        };
        if !is_head {
            return none;
        }
        let is_files = |note: &Note| matches!(note.kind, Kind::Title | Kind::Collection);
        let after_keys = header
            .notes
            .iter()
            .rposition(is_files)
            .map_or(0, |at| at + 1);
        let has_prose = header.notes[shaped_like_the_rest.max(after_keys)..]
            .iter()
            .any(Note::is_prose);
        if has_prose {
            shaped_like_the_rest.max(after_keys)
        } else {
            none
        }
    }
}

/// Titles stand above their boards unless their numbers, or the board that they touch, show
/// otherwise. A line after the last board shows nothing: it may be a closing note.
fn titles_below(
    gaps: &[Span],
    header: &Gap,
    end: &Gap,
    hugs_previous: bool,
    votes: &Votes,
) -> bool {
    let above_first = header.notes.last().filter(|note| note.is_prose());
    let below_last = end
        .notes
        .first()
        .filter(|note| note.is_prose() && !names_a_game(note.text) && !opens_with_game(&end.notes));
    let (second, last_but_one) = (Gap::parse(gaps[1]), Gap::parse(gaps[gaps.len() - 2]));
    let is_single = gaps.len() == 2;
    if !is_single && counts_on(above_first, second.notes.last()) {
        return false;
    }
    if !is_single && counts_on(last_but_one.notes.first(), below_last) {
        return true;
    }
    let is_alone = header.last_paragraph() + 1 == header.notes.len();
    let above_first = above_first.filter(|_| is_alone || !header.ends_blank);
    match (above_first, below_last) {
        (None, Some(below)) if is_single => {
            below.number().is_some() && below.text.split_whitespace().count() <= 2
        }
        (Some(above), Some(below)) if is_single => {
            header.ends_blank
                && above.number().is_none()
                && below.is_comment
                && !below.follows_blank
        }
        (Some(above), None) => hugs_previous && above.is_comment && header.ends_blank,
        (_, Some(below)) if below.follows_blank => hugs_previous && votes.hugging_previous > 1,
        _ => hugs_previous,
    }
}

fn counts_on(from: Option<&Note>, to: Option<&Note>) -> bool {
    let numbers = from.and_then(Note::number).zip(to.and_then(Note::number));
    numbers.is_some_and(|(from, to)| from.checked_add(1) == Some(to))
}

fn has_title_key(notes: &[Note]) -> bool {
    notes.iter().any(|note| note.kind == Kind::Title)
}

fn is_header(notes: &[Note]) -> bool {
    notes
        .iter()
        .any(|note| matches!(note.kind, Kind::Collection | Kind::Copyright))
}

/// Whether a line is `Key: value` with a key of its own making.
pub(super) fn looks_like_property(text: &str) -> bool {
    let key = text.split_once(':').map(|(key, _)| key);
    key.is_some_and(|key| !key.contains(|c: char| c.is_ascii_digit()))
}
