//! The map service. Its migrations and web site are embedded here, because a package can only ship
//! what lies inside its own folder.

use sokoban_api::Embedded;

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Site;

fn main() -> std::process::ExitCode {
    sokoban_api::main(Embedded::new(sqlx::migrate!("./migrations"), Site::get))
}
