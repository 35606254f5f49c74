//! The addresses that are pages, and what a pasted link to each one shows. `static/js/main.js`
//! has the same list, and draws them.

use sokoban_engine::printable;

use crate::app::App;
use crate::model::{Map, Status};

const SITE_NAME: &str = "my_sokoban";
const ABOUT: &str = "Play Sokoban maps, or upload your own and see it proved solvable.";
const SLOT: &str = "<!-- The service puts the page's title and link preview here. -->";
const LONGEST_DESCRIPTION: usize = 300;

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
            ["leaderboard"] => Self::Fixed("Leaderboard"),
            ["login"] => Self::Fixed("Log in"),
            ["register"] => Self::Fixed("Register"),
            ["account"] => Self::Fixed("My account"),
            ["authors", name] => Self::Author(name),
            ["maps", id] => Self::Map(id.parse().ok()?),
            ["collections", id] => Self::Collection(id.parse().ok()?),
            _ => return None,
        })
    }

    /// `None` if what the page is about does not exist.
    pub(super) async fn preview(&self, app: &App) -> Option<Preview> {
        // The page asks again through the API, and tells the visitor what fails.
        let plain = |_| Some(Preview::new("Sokoban", ABOUT));
        self.look_up(app).await.unwrap_or_else(plain)
    }

    async fn look_up(&self, app: &App) -> sqlx::Result<Option<Preview>> {
        Ok(match *self {
            Self::Fixed(title) => Some(Preview::new(title, ABOUT)),
            Self::Map(id) => app.store.map(id).await?.map(|map| Preview::of_map(&map)),
            Self::Author(name) => {
                let user = app.store.profile(name).await?;
                user.map(|_| Preview::new(name, &format!("Sokoban maps by {name}.")))
            }
            Self::Collection(id) => app.store.collection(id).await?.map(|collection| {
                let about = format!("A collection of Sokoban maps. {}", collection.description);
                Preview::new(&collection.title, &about)
            }),
        })
    }
}

pub(super) struct Preview {
    title: String,
    description: String,
}

impl Preview {
    fn new(title: &str, description: &str) -> Self {
        let words: Vec<_> = description.split_whitespace().collect();
        Self {
            title: title.to_owned(),
            description: words.join(" ").chars().take(LONGEST_DESCRIPTION).collect(),
        }
    }

    pub(super) fn missing() -> Self {
        Self::new("Nothing here", ABOUT)
    }

    fn of_map(map: &Map) -> Self {
        let author = map.author.as_ref().map(|name| format!(" by {name}"));
        let verdict = match map.verification.status {
            Status::Solvable => ", proved solvable",
            Status::Unsolvable => ", proved unsolvable",
            Status::Queued | Status::Running | Status::Unknown => "",
        };
        let difficulty = map.difficulty.as_ref();
        let difficulty = difficulty.map(|rated| format!(" and rated {}", rated.label));
        let about = format!(
            "A Sokoban map{}{verdict}{}. {}",
            author.unwrap_or_default(),
            difficulty.unwrap_or_default(),
            map.description
        );
        Self::new(&map.title, &about)
    }

    pub(super) fn put_into(&self, document: &str) -> String {
        let (title, description) = (escaped(&self.title), escaped(&self.description));
        let tags = format!(
            r#"<title>{title} · {SITE_NAME}</title>
    <meta name="description" content="{description}" />
    <meta property="og:type" content="website" />
    <meta property="og:site_name" content="{SITE_NAME}" />
    <meta property="og:title" content="{title}" />
    <meta property="og:description" content="{description}" />
    <meta name="twitter:card" content="summary" />"#
        );
        document.replacen(SLOT, &tags, 1)
    }
}

/// Safe both between tags and in an attribute with double quotes.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
