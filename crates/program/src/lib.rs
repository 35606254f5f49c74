//! How a program starts and ends: its arguments and manuals, its output, its errors and exit code.
//! Also the few sentences that several programs print, and the priority of their searches.
//!
//! ```no_run
//! #[derive(clap::Parser)]
//! struct Args {
//!     map: std::path::PathBuf,
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     sokoban_program::run("boxes", |args: Args| {
//!         let level = sokoban_files::load_map(&args.map)?;
//!         sokoban_program::print_line(level.boxes().len())?;
//!         Ok(std::process::ExitCode::SUCCESS)
//!     })
//! }
//! ```

mod arguments;
mod exit;
mod manuals;
mod output;
mod priority;
mod sharing;

pub use exit::{FAILURE, exit_after, report, run};
pub use output::{OutputError, note, print, print_line};
pub use priority::lower_priority;
pub use sharing::{game_command, offline_notice, solution_report};

// Release 0.1.0 had these here. New code takes them from their own crates.
pub use sokoban_engine::count;
pub use sokoban_files::{
    Folder, ReadError, WriteError, file_name, load_level, load_map, load_solution,
    load_with_solution, read_file, read_map_file, write_file, write_private_file,
};
