//! Times the real editor in a pseudo-terminal, from writing a key to reading the frame that shows
//! it: on a 255×255 map while the solver runs, in a large set while the review runs, and on a blank
//! canvas for comparison.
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

/// How many pauses a key waits for the work that it is to interrupt.
const MOST_PAUSES: usize = 30;
const SET_LEVELS: usize = 1623;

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

/// A set whose first level is solved at once but takes long to review, however its second row is
/// painted. The others keep the search for their verdicts busy.
fn large_set() -> String {
    let wall = "#".repeat(54);
    let row = |cells: &str| format!("#{cells:<52}#\n");
    let mut set = format!("{wall}\n");
    for cells in ["", "@", "  $  .", "  $   .", ""] {
        set += &row(cells);
    }
    set += &format!("{wall}\n");
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 1..SET_LEVELS {
        let mut cells = Vec::from_iter(format!("{:<81}", "@$$$$$$......########").chars());
        random.shuffle(&mut cells);
        let rows = cells.chunks(9).map(String::from_iter);
        let rows: String = rows.map(|cells| format!("# {cells} #\n")).collect();
        let (wall, floor) = ("#############\n", "#           #\n");
        set += &format!("\n{wall}{floor}{rows}{floor}{wall}");
    }
    set
}

/// The sorted times of keys that each change the map, and how many were pressed while the screen
/// showed one of the `busy` words.
fn measure(map: &str, keys: usize, busy: &[&str]) -> anyhow::Result<(Vec<Duration>, usize)> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("map"), map)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban-editor"));
    let mut editor = Pty::spawn(command.arg("map").current_dir(folder.path()), 120, 40);
    editor.wait_for("line 1, column 1");

    let (mut times, mut while_busy) = (Vec::new(), 0);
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
        let is_busy = (0..MOST_PAUSES).any(|_| {
            sleep(PAUSE);
            editor.wait_until("the latest frame", |_| true);
            let screen = editor.text();
            busy.is_empty() || busy.iter().any(|word| screen.contains(word))
        });
        while_busy += usize::from(is_busy);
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
    Ok((times, while_busy))
}

fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench`.
    let keys = std::env::args()
        .skip(1)
        .find(|argument| argument != "--bench");
    let keys = keys.map_or(Ok(DEFAULT_KEYS), |keys| keys.parse())?;
    ensure!(keys > 0, "time at least one key");
    let (blank, _) = measure("", keys, &[])?;
    let (largest, searching) = measure(&largest_map(), keys, &["searching"])?;
    let (set, reviewing) = measure(&large_set(), keys, &["reviewing…", "suggestions…"])?;
    let percentile =
        |times: &[Duration], rank: usize| times[(times.len() * rank).div_ceil(100) - 1];
    println!("key to redraw at 120×40, {keys} keys each");
    let set_name = format!("{SET_LEVELS} levels");
    let cases = [
        ("blank canvas", &blank),
        ("255×255 map", &largest),
        (&set_name, &set),
    ];
    for (name, times) in cases {
        let [median, p99, longest] = [50, 99, 100].map(|rank| percentile(times, rank));
        let ratio = p99.div_duration_f64(percentile(&blank, 99));
        let verdict = if p99 < TARGET { "met" } else { "missed" };
        println!(
            "{name:>12}: median {median:.2?}, longest {longest:.2?}, 99th percentile {p99:.2?} \
             ({ratio:.1} times the blank's; {TARGET:?} is {verdict})"
        );
    }
    println!("the solver was running at {searching} of the map's keys");
    println!("the review was running at {reviewing} of the set's keys");
    ensure!(
        searching.min(reviewing) * 10 >= keys * 9,
        "the solver or the review was idle too often: its level must be harder"
    );
    Ok(())
}
