//! Times the real editor in a pseudo-terminal, from writing a key to reading the frame that shows
//! it: on a 255×255 map while the solver runs, and on a blank canvas for comparison.
//!
//! `cargo bench --bench editor [-- KEYS]`

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::ensure;
use sokoban_engine::MAX_SIDE;
use sokoban_testkit::Pty;

const DEFAULT_KEYS: usize = 500;
/// The screen row and column of the map's first cell.
const CANVAS: (u16, u16) = (2, 1);
const TARGET: Duration = Duration::from_millis(5);
/// About the pace of a held key, and long enough for each new search to be under way.
const PAUSE: Duration = Duration::from_millis(30);

/// One room with 900 boxes in its upper half and their storage locations in the lower.
fn largest_map() -> String {
    let last = MAX_SIDE - 1;
    let cell = |x: usize, y: usize| match (x % 8, y % 4) {
        _ if x.min(y) == 0 || x.max(y) == last => '#',
        _ if (x, y) == (1, 3) => 'P',
        (4, 0) if x < 240 && y <= 120 => 'X',
        (6, 0) if x < 240 && (124..=240).contains(&y) => 'O',
        _ => ' ',
    };
    let row = |y| (0..=last).map(move |x| cell(x, y)).chain(['\n']);
    (0..=last).flat_map(row).collect()
}

/// The sorted times of keys that each change the map, and how many met a running search.
fn measure(map: &str, keys: usize) -> anyhow::Result<(Vec<Duration>, usize)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("map"), map)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban-editor"));
    let mut editor = Pty::spawn(command.arg("map").current_dir(folder.path()), 120, 40);
    editor.wait_for("line 1, column 1");

    let (mut times, mut searching) = (Vec::new(), 0);
    for key in 0..keys {
        // Sweeps along the second row, painting walls and then floor over them.
        let (sweep, column) = (key / 50, key % 50 + 2);
        if column == 2 {
            editor.send(if sweep == 0 {
                "\r\x1b[C"
            } else {
                "\x1b[H\x1b[C"
            });
            editor.wait_for("line 2, column 2\n");
        }
        sleep(PAUSE);
        editor.wait_until("the latest frame", |_| true);
        searching += usize::from(editor.text().contains("searching"));
        let next_cell = (CANVAS.0 + 1, CANVAS.1 + column as u16);
        let start = Instant::now();
        editor.send(["#", " "][sweep % 2]);
        // Placing the cursor is the last thing that a frame does.
        editor.wait_until("the frame", |pty| {
            pty.screen().cursor_position() == next_cell
        });
        times.push(start.elapsed());
    }
    times.sort_unstable();
    Ok((times, searching))
}

fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench`.
    let keys = std::env::args()
        .skip(1)
        .find(|argument| argument != "--bench");
    let keys = keys.map_or(Ok(DEFAULT_KEYS), |keys| keys.parse())?;
    ensure!(keys > 0, "time at least one key");
    let (blank, _) = measure("", keys)?;
    let (largest, searching) = measure(&largest_map(), keys)?;
    let percentile =
        |times: &[Duration], rank: usize| times[(times.len() * rank).div_ceil(100) - 1];
    println!("key to redraw at 120×40, {keys} keys each");
    for (name, times) in [("blank canvas", &blank), ("255×255 map", &largest)] {
        let [median, p99, longest] = [50, 99, 100].map(|rank| percentile(times, rank));
        println!(
            "{name:>12}: median {median:.2?}, 99th percentile {p99:.2?}, longest {longest:.2?}"
        );
    }
    let p99 = percentile(&largest, 99);
    let ratio = p99.div_duration_f64(percentile(&blank, 99));
    let verdict = if p99 < TARGET { "met" } else { "missed" };
    println!("the map's 99th percentile is {ratio:.1} times the blank's; {TARGET:?} is {verdict}");
    println!("the solver was running at {searching} of its {keys} keys");
    ensure!(
        searching * 10 >= keys * 9,
        "the solver was idle too often: the map must be harder"
    );
    Ok(())
}
