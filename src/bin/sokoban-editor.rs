//! The terminal map editor.

fn main() -> std::process::ExitCode {
    sokoban_editor::main()
}
