//! Checks an input for the target that `FUZZ_TARGET` names. With the `libfuzzer` feature the inputs
//! are libFuzzer's (see `tests/fuzz/run`). Without it, they are the files given as arguments.

#![cfg_attr(feature = "libfuzzer", no_main)]

mod collection;
mod cursor;
mod duel;
mod lurd;
mod xop;

use std::sync::LazyLock;

use sokoban_engine::printable;
use sokoban_formats::Format;

/// Panics if the input breaks a property. Tells whether the parser took it.
type Check = fn(&[u8]) -> bool;

const TARGETS: [(&str, Check); 7] = [
    ("xop", xop::check),
    ("xsb", |file| collection::check(file, Format::Xsb)),
    ("sok", |file| collection::check(file, Format::Sok)),
    ("slc", |file| collection::check(file, Format::Slc)),
    ("lurd", lurd::check),
    ("cursor", cursor::check),
    ("duel", duel::check),
];

static CHECK: LazyLock<Check> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.iter().find(|(name, _)| *name == wanted);
    found
        .expect("FUZZ_TARGET names a folder of tests/fuzz/seeds")
        .1
});

#[cfg(feature = "libfuzzer")]
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    CHECK(input);
});

#[cfg(not(feature = "libfuzzer"))]
fn main() -> std::io::Result<()> {
    for path in std::env::args_os().skip(1) {
        CHECK(&std::fs::read(path)?);
    }
    Ok(())
}

#[track_caller]
fn assert_printable(text: &str) {
    assert_eq!(printable(text), text);
}

#[test]
fn every_target_takes_its_seeds() {
    for (name, check) in TARGETS {
        let folder = format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
        for seed in std::fs::read_dir(folder).unwrap() {
            let path = seed.unwrap().path();
            assert!(check(&std::fs::read(&path).unwrap()), "{path:?}");
        }
    }
}
