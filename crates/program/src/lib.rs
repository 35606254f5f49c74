//! What the four programs share: arguments, errors, output and files.
//!
//! ```no_run
//! #[derive(clap::Parser)]
//! struct Args {
//!     map: std::path::PathBuf,
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     sokoban_program::run("boxes", |args: Args| {
//!         let level = sokoban_program::load_map(&args.map)?;
//!         sokoban_program::print_line(level.boxes().len())?;
//!         Ok(std::process::ExitCode::SUCCESS)
//!     })
//! }
//! ```

mod arguments;
mod exit;
mod folders;
mod manuals;
mod output;
mod read;
mod solution;
mod words;
mod write;

pub use exit::{FAILURE, exit_after, report, run};
pub use folders::Folder;
pub use output::{OutputError, note, print, print_line};
pub use read::{ReadError, file_name, load_level, load_map, read_file, read_map_file};
pub use solution::{load_solution, load_with_solution};
pub use words::count;
pub use write::{WriteError, write_file, write_private_file};
