//! Reads, validates and writes 2,000 and 20,000 levels in each format, and compares the growth of
//! time and memory with that of the file.
//!
//! `cargo bench -p sokoban-formats --bench scaling`

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use sokoban_engine::Level;
use sokoban_formats::{Collection, Entry, Format, read, write};

const SIZES: [usize; 2] = [2_000, 20_000];
const ROUNDS: usize = 7;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(
            HELD.fetch_add(layout.size(), Relaxed) + layout.size(),
            Relaxed,
        );
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    println!("format  work    file MB (growth)   best ms (growth)   peak heap MB (growth)");
    for format in [Format::Xop, Format::Xsb, Format::Sok, Format::Slc] {
        let files = SIZES.map(|levels| write(&collection(levels), format).text);
        let sizes = files.each_ref().map(|file| file.len() as f64 / 1e6);
        let collections = files
            .each_ref()
            .map(|file| read(file.as_bytes()).expect("it reads back"));
        assert_eq!(collections.each_ref().map(|read| read.entries.len()), SIZES);
        let reading = |size: usize| {
            let entries = read(files[size].as_bytes()).expect("it reads back").entries;
            entries.iter().filter(|entry| entry.level().is_ok()).count()
        };
        let writing = |size: usize| write(&collections[size], format).levels;
        for (name, (times, peaks)) in [("read", measure(reading)), ("write", measure(writing))] {
            let [sizes, times, peaks] = [sizes, times, peaks].map(growth);
            println!("{format}     {name:5}  {sizes}  {times}  {peaks}");
        }
    }
}

/// The best time in ms and the peak of the heap in MB. The two sizes take turns.
fn measure(work: impl Fn(usize) -> usize) -> ([f64; 2], [f64; 2]) {
    let (mut times, mut peaks) = ([f64::MAX; 2], [0.0; 2]);
    for size in (0..ROUNDS).flat_map(|_| 0..SIZES.len()) {
        let (before, start) = (HELD.load(Relaxed), Instant::now());
        PEAK.store(before, Relaxed);
        assert_eq!(black_box(work(size)), SIZES[size]);
        times[size] = times[size].min(start.elapsed().as_secs_f64() * 1e3);
        peaks[size] = (PEAK.load(Relaxed) - before) as f64 / 1e6;
    }
    (times, peaks)
}

fn growth([small, large]: [f64; 2]) -> String {
    format!("{large:8.1} (x{:5.2})", large / small)
}

fn collection(levels: usize) -> Collection {
    let mut random = fastrand::Rng::with_seed(1);
    let entries = (1..=levels).map(|number| {
        let mut map = "############\n#PXO       #\n".to_owned();
        for _ in 0..8 {
            let cells = (0..10).map(|_| if random.u8(..4) == 0 { '#' } else { ' ' });
            map += &format!("#{}#\n", cells.collect::<String>());
        }
        let level = Level::from_xop(&(map + "############\n")).expect("it has its three pieces");
        let entry = Entry::new(&level).with_title(&format!("Room {number:05}"));
        entry.with_solution(&"R".parse().expect("it is a move"))
    });
    Collection::new(entries.collect())
}
