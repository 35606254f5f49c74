//! Going through a list of the service, a page at a time.

use std::collections::HashSet;

use anyhow::ensure;
use sokoban_client::{Client, Error, Page};

const LARGEST_PAGE: usize = 100;

pub(crate) const MORE: &str = "there are more: raise --limit";

/// Gives up to `limit` items to `take`, and says whether there are more. `fetch` gets a page's size
/// and its cursor.
pub(crate) fn walk<T>(
    client: &Client,
    limit: usize,
    mut fetch: impl FnMut(usize, Option<String>) -> Result<Page<T>, Error>,
    mut take: impl FnMut(&T) -> anyhow::Result<()>,
) -> anyhow::Result<bool> {
    let (mut wanted, mut cursor, mut followed) = (limit, None, HashSet::new());
    loop {
        let page = fetch(wanted.min(LARGEST_PAGE), cursor)?;
        page.items.iter().take(wanted).try_for_each(&mut take)?;
        (wanted, cursor) = (wanted.saturating_sub(page.items.len()), page.next_cursor);
        if cursor.is_none() || wanted == 0 {
            return Ok(cursor.is_some());
        }
        ensure!(
            followed.insert(cursor.clone()),
            "the pages from {} go round in a circle. Try again later",
            client.server()
        );
    }
}
