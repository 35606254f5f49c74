//! The addresses that are pages. `static/js/main.js` has the same list, and draws them.

use super::preview::Preview;
use crate::access::Viewer;
use crate::app::App;
use crate::store;

pub(super) enum Page<'a> {
    Fixed(&'static str),
    Author(&'a str),
    Map(i64),
    Collection(i64),
}

impl<'a> Page<'a> {
    pub(super) fn at(path: &'a str) -> Option<Self> {
        let segments: Vec<_> = path.split_terminator('/').skip(1).collect();
        Some(match segments[..] {
            [] => Self::Fixed("Play Sokoban"),
            ["browse"] => Self::Fixed("Maps"),
            ["upload"] => Self::Fixed("Upload"),
            ["collections"] => Self::Fixed("Collections"),
            ["authors"] => Self::Fixed("Authors"),
            ["users"] => Self::Fixed("Users"),
            ["leaderboard"] => Self::Fixed("Leaderboard"),
            ["login"] => Self::Fixed("Log in"),
            ["register"] => Self::Fixed("Register"),
            ["account"] => Self::Fixed("My account"),
            ["authors", name] => Self::Author(name),
            ["maps", id] => Self::Map(id.parse().ok()?),
            ["collections", id] | ["collections", id, "leaderboard"] => {
                Self::Collection(id.parse().ok()?)
            }
            _ => return None,
        })
    }

    /// `None` if what the page is about does not exist, or not for this viewer.
    pub(super) async fn preview(&self, app: &App, viewer: &Viewer) -> Option<Preview> {
        // If the store fails, the page is still served: its own API request will show the error.
        let plain = |_| Some(Preview::titled("Sokoban"));
        self.look_up(app, viewer).await.unwrap_or_else(plain)
    }

    async fn look_up(&self, app: &App, viewer: &Viewer) -> store::Result<Option<Preview>> {
        Ok(match *self {
            Self::Fixed(title) => Some(Preview::titled(title)),
            Self::Map(id) => {
                let map = viewer.map(&app.store, id).await?;
                map.map(|map| Preview::of_map(&map))
            }
            Self::Author(name) => {
                let user = app.store.profile(name).await?;
                user.map(|_| Preview::new(name, &format!("Sokoban maps by {name}.")))
            }
            Self::Collection(id) => {
                let collection = viewer.collection(&app.store, id).await?;
                collection.as_ref().map(Preview::of_collection)
            }
        })
    }
}
