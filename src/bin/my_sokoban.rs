//! The terminal game.

fn main() -> std::process::ExitCode {
    sokoban_game::main(|_, _, _| Err(std::io::Error::other("this build has no editor").into()))
}
