//! The terminal game.

fn main() -> std::process::ExitCode {
    sokoban_game::main()
}
