//! The command line for scripts.

fn main() -> std::process::ExitCode {
    sokoban_cli::main()
}
