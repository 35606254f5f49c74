//! On which side of its boards a file puts their titles.
//!
//! The notes of a gap fall into a *tail*, which belongs to the board before, and a *head*, which
//! belongs to the board after. One gap is often ambiguous, so the side is decided from all the gaps
//! of the file.

use super::boards::Span;
use super::gap::{Gap, Kind, Note, names_a_game, opens_with_game};

pub(super) struct Layout {
    /// Whether plain titles follow their boards.
    pub(super) titles_below: bool,
    /// Whether most gaps hold only text that touches the board before.
    pub(super) text_touches_previous: bool,
    /// Whether `Title:` comes before its board, against the SOK rule.
    properties_above: bool,
    /// Whether every title above a board touches it.
    titles_touch_next: bool,
    /// The most lines of prose in the head of any level but the first.
    longest_head: Option<usize>,
}

/// How many of the gaps between two boards have their text in each position.
#[derive(Default)]
struct GapCounts {
    touching_previous: usize,
    touching_next: usize,
    touching_neither: usize,
    title_key_below: usize,
    title_key_above: usize,
    title_key: usize,
}

impl GapCounts {
    fn count(&mut self, gap: &Gap) {
        let Some(first) = gap.notes.first() else {
            return;
        };
        let last_paragraph = &gap.notes[gap.last_paragraph()..];
        let touches_previous = !first.follows_blank;
        if gap.last_paragraph() == 0 && touches_previous {
            self.touching_previous += usize::from(gap.ends_blank && first.is_prose());
        } else if last_paragraph.iter().any(Note::is_prose) {
            self.touching_neither += usize::from(gap.ends_blank);
            self.touching_next += usize::from(!gap.ends_blank);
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
        let mut counts = GapCounts::default();
        for &gap in between {
            counts.count(&Gap::parse(gap));
        }
        let text_touches_previous =
            counts.touching_previous > counts.touching_next + counts.touching_neither;
        let titles_below = titles_below(gaps, &header, &end, text_touches_previous, &counts);
        let is_keyed_throughout = counts.title_key == between.len()
            && has_title_key(&header.notes[header.last_paragraph()..])
            && !(between.is_empty() && header.ends_blank);
        let mut layout = Self {
            titles_below,
            text_touches_previous,
            titles_touch_next: counts.touching_next > 0 && counts.touching_neither == 0,
            properties_above: !has_title_key(&end.notes)
                && counts.title_key_below == 0
                && (counts.title_key_above > 0 || is_keyed_throughout),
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
            [only] if is_next_number(previous.first(), Some(only)) => 0,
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
            let is_of_previous = self.titles_below && !self.text_touches_previous && start == 0;
            touches_next || (is_title && !is_of_previous && !is_header(paragraph))
        } else if self.titles_below || !first.is_prose() {
            false
        } else {
            let is_only_text = none == 1 && !looks_like_property(first.text);
            touches_next || (is_only_text && (self.text_touches_previous || !first.is_comment))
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
        } else if self.longest_head == Some(0) || self.titles_touch_next {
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
        let names_the_file = |note: &Note| matches!(note.kind, Kind::Title | Kind::Collection);
        let after_keys = header
            .notes
            .iter()
            .rposition(names_the_file)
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
    text_touches_previous: bool,
    counts: &GapCounts,
) -> bool {
    let above_first = header.notes.last().filter(|note| note.is_prose());
    let below_last = end
        .notes
        .first()
        .filter(|note| note.is_prose() && !names_a_game(note.text) && !opens_with_game(&end.notes));
    let (second, last_but_one) = (Gap::parse(gaps[1]), Gap::parse(gaps[gaps.len() - 2]));
    let is_single = gaps.len() == 2;
    if !is_single && is_next_number(above_first, second.notes.last()) {
        return false;
    }
    if !is_single && is_next_number(last_but_one.notes.first(), below_last) {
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
        (Some(above), None) => text_touches_previous && above.is_comment && header.ends_blank,
        (_, Some(below)) if below.follows_blank => {
            text_touches_previous && counts.touching_previous > 1
        }
        _ => text_touches_previous,
    }
}

fn is_next_number(from: Option<&Note>, to: Option<&Note>) -> bool {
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

/// Whether a line is `Key: value` with any key that has no digit in it.
pub(super) fn looks_like_property(text: &str) -> bool {
    let key = text.split_once(':').map(|(key, _)| key);
    key.is_some_and(|key| !key.contains(|c: char| c.is_ascii_digit()))
}
