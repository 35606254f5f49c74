//! The files that are built into the service. They are embedded here because a package can only
//! ship what lies inside its own folder.

use sokoban_api::Embedded;

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Site;

/// The database migrations and the web site.
pub fn embedded() -> Embedded {
    Embedded::new(sqlx::migrate!("./migrations"), Site::get)
}
