//! Made-up words, tags and names. As in real text, a few are very common and most are rare.

use fastrand::Rng;

const WORDS: u32 = 20_000;
const TAGS: u32 = 500;
const MAPS_PER_USER: u32 = 50;

/// Zipf's law: a number below `count`, with a chance that falls as 1 / (number + 1).
fn zipf(rng: &mut Rng, count: u32) -> u32 {
    (f64::from(count + 1).powf(rng.f64()) as u32).min(count) - 1
}

/// From 4 to 12 letters.
fn spell(number: u32) -> String {
    let mut rng = Rng::with_seed(number.into());
    let (consonants, vowels) = (b"bcdfghklmnprstvw", b"aeiou");
    let letters = (0..rng.usize(4..=12)).map(|place| match place % 2 {
        0 => consonants[rng.usize(..consonants.len())],
        _ => vowels[rng.usize(..vowels.len())],
    });
    letters.map(char::from).collect()
}

pub(crate) fn word(rng: &mut Rng) -> String {
    spell(zipf(rng, WORDS))
}

pub(crate) fn phrase(rng: &mut Rng, words: usize) -> String {
    let words: Vec<_> = (0..words).map(|_| word(rng)).collect();
    words.join(" ")
}

pub(crate) fn tag(rng: &mut Rng) -> String {
    spell(WORDS + zipf(rng, TAGS))
}

pub(crate) fn users(maps: u32) -> u32 {
    maps / MAPS_PER_USER
}

/// A user's id. The user is named `userID`.
pub(crate) fn author(rng: &mut Rng, maps: u32) -> u32 {
    1 + zipf(rng, users(maps))
}

/// What an author writes about a map.
pub(crate) struct Texts {
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) tags: Vec<String>,
}

impl Texts {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let (title, description) = (rng.usize(1..=3), rng.usize(..=12));
        let mut tags: Vec<_> = (0..rng.usize(..=3)).map(|_| tag(rng)).collect();
        tags.sort_unstable();
        tags.dedup();
        Self {
            title: phrase(rng, title),
            description: phrase(rng, description),
            tags,
        }
    }
}
