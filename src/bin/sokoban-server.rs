//! The map service.

fn main() -> std::process::ExitCode {
    sokoban_api::main(my_sokoban::embedded())
}
