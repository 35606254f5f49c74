//! A user's files: where they live, reading them within a limit, and replacing them in one step.
//! What is in a level file is decided by `sokoban_formats`.

mod folders;
mod read;
mod solution;
mod write;

pub use folders::Folder;
pub use read::{ReadError, file_name, load_level, load_map, read_file, read_map_file};
pub use solution::{load_marked_solutions, load_solution, load_with_solution, load_with_solutions};
pub use write::{WriteError, write_file, write_private_file};
