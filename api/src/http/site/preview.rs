//! A page's title, and what a pasted link to it shows.

use sokoban_engine::printable;
use sokoban_wire::{Collection, Map, Status};

const SITE_NAME: &str = "my_sokoban";
const ABOUT: &str = "Play Sokoban maps, or upload your own and see it proved solvable.";
const SLOT: &str = "<!-- The service puts the page's title and link preview here. -->";
const LONGEST_DESCRIPTION: usize = 300;

pub(super) struct Preview {
    title: String,
    description: String,
}

impl Preview {
    pub(super) fn new(title: &str, description: &str) -> Self {
        let words: Vec<_> = description.split_whitespace().collect();
        Self {
            title: title.to_owned(),
            description: words.join(" ").chars().take(LONGEST_DESCRIPTION).collect(),
        }
    }

    /// With the site's own description.
    pub(super) fn titled(title: &str) -> Self {
        Self::new(title, ABOUT)
    }

    /// A private map has no preview, since whatever program a share link is pasted into keeps one.
    pub(super) fn of_map(map: &Map) -> Self {
        if map.visibility.is_private() {
            return Self::titled("A private map");
        }
        let credit = credit(map.designer.as_deref(), map.author.as_deref());
        let verdict = match map.verification.status {
            Status::Solvable => ", proved solvable",
            Status::Unsolvable => ", proved unsolvable",
            _ => "",
        };
        let difficulty = map.difficulty.as_ref();
        let difficulty = difficulty.map(|rated| format!(" and rated {}", rated.label));
        let about = format!(
            "A Sokoban map{credit}{verdict}{}. {}",
            difficulty.unwrap_or_default(),
            map.description
        );
        Self::new(&map.title, &about)
    }

    pub(super) fn of_collection(collection: &Collection) -> Self {
        if collection.visibility.is_private() {
            return Self::titled("A private collection");
        }
        let credit = credit(collection.designer.as_deref(), collection.author.as_deref());
        let about = format!(
            "A collection of Sokoban maps{credit}. {}",
            collection.description
        );
        Self::new(&collection.title, &about)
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

fn credit(designer: Option<&str>, uploader: Option<&str>) -> String {
    sokoban_wire::credit(designer, uploader).map_or_else(String::new, |by| format!(" {by}"))
}

/// Safe both between tags and in a quoted attribute.
fn escaped(text: &str) -> String {
    quick_xml::escape::escape(printable(text)).into_owned()
}
