//! All that a user has stored, as one JSON document. It is read a line at a time, so it may be of
//! any size.

use sqlx::SqliteConnection;

use super::{Result, Store, collections, maps, to_json};

/// Where the lines of a list come from.
#[derive(Clone, Copy)]
enum Item {
    Map,
    Collection,
    /// A query that takes an id, and gives JSON text.
    Json(&'static str),
}

macro_rules! record {
    ($more:literal, $table:literal) => {
        Item::Json(concat!(
            "SELECT json_object('map_id', map_id, 'by', measure,
                 'pushes', iif(measure = 'moves', minor, major),
                 'moves', iif(measure = 'moves', major, minor),
                 'assisted', json(iif(assisted, 'true', 'false')), 'created_at', created_at, ",
            $more,
            ") FROM ",
            $table,
            " WHERE id = ?"
        ))
    };
}

const USER: &str = "
    SELECT json_object('name', name, 'created_at', created_at,
        'moderator', json(iif(moderator, 'true', 'false')),
        'blocked', json(iif(blocked, 'true', 'false')), 'block_reason', iif(blocked, block_reason),
        'race_wins', coalesce(races, 0), 'walls_wins', coalesce(walls, 0))
    FROM users LEFT JOIN duel_wins ON user_id = id WHERE id = ?";

/// Each list's name, a query for the ids of a user's items, and how to read one.
const LISTS: [(&str, &str, Item); 7] = [
    (
        "maps",
        "SELECT id FROM maps WHERE author_id = ? ORDER BY id",
        Item::Map,
    ),
    (
        // Only those that came with their own maps. Any other is the solver's or another player's.
        "uploaded_solutions",
        "SELECT DISTINCT id FROM maps CROSS JOIN bests ON map_id = id
         WHERE author_id = ? AND found_by = 'author' ORDER BY id",
        Item::Json(
            "SELECT json_object('map_id', map_id, 'solutions', json_group_array(
                 DISTINCT iif(measure = 'moves', coalesce(lurd_by_moves, lurd), lurd)))
             FROM bests JOIN best_solutions USING (map_id)
             WHERE map_id = ? AND found_by = 'author' GROUP BY map_id",
        ),
    ),
    (
        "collections",
        "SELECT id FROM collections WHERE author_id = ? ORDER BY id",
        Item::Collection,
    ),
    (
        "records",
        "SELECT id FROM records WHERE user_id = ? ORDER BY id",
        record!("'solution', lurd", "records"),
    ),
    (
        "past_records",
        "SELECT id FROM past_records WHERE user_id = ? ORDER BY id",
        record!("'replaced_at', replaced_at", "past_records"),
    ),
    (
        "ratings",
        "SELECT id FROM ratings WHERE user_id = ? ORDER BY id",
        Item::Json(
            "SELECT json_object('map_id', map_id, 'stars', stars, 'comment', comment,
                                'created_at', created_at)
             FROM ratings WHERE id = ?",
        ),
    ),
    (
        "help_taken",
        "SELECT id FROM help_taken WHERE user_id = ? ORDER BY id",
        Item::Json(
            "SELECT json_object('map_id', map_id, 'created_at', created_at)
             FROM help_taken WHERE id = ?",
        ),
    ),
];

/// How far an export has come.
pub(crate) struct UserExport {
    user_id: i64,
    /// How many lists have been opened. Closing the document counts as one more.
    opened: usize,
    /// The rest of the open list.
    ids: std::vec::IntoIter<i64>,
    is_first_item: bool,
}

impl Store {
    pub(crate) async fn next_line(&self, export: &mut UserExport) -> Result<Option<String>> {
        let mut db = self.readers.acquire().await?;
        Ok(export.next_line(&mut db).await?)
    }
}

impl UserExport {
    pub(crate) fn of(user_id: i64) -> Self {
        Self {
            user_id,
            opened: 0,
            ids: Default::default(),
            is_first_item: true,
        }
    }

    /// An item that was deleted meanwhile is left out.
    pub(super) async fn next_line(
        &mut self,
        db: &mut SqliteConnection,
    ) -> sqlx::Result<Option<String>> {
        for id in self.ids.by_ref() {
            if let Some(json) = LISTS[self.opened - 1].2.read(db, id).await? {
                let is_first = std::mem::take(&mut self.is_first_item);
                return Ok(Some(format!("{} {json}", if is_first { ' ' } else { ',' })));
            }
        }
        self.opened += 1;
        let Some(&(name, ids, _)) = LISTS.get(self.opened - 1) else {
            return Ok((self.opened == LISTS.len() + 1).then(|| "]}".to_owned()));
        };
        let ids = sqlx::query_scalar(ids).bind(self.user_id);
        self.ids = ids.fetch_all(&mut *db).await?.into_iter();
        self.is_first_item = true;
        if self.opened > 1 {
            return Ok(Some(format!(r#"], "{name}": ["#)));
        }
        let user = sqlx::query_scalar(USER).bind(self.user_id);
        let user: String = user.fetch_one(db).await?;
        Ok(Some(format!(
            r#"{{"version": 1, "user": {user}, "{name}": ["#
        )))
    }
}

impl Item {
    async fn read(self, db: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<String>> {
        match self {
            Self::Map => maps::fetch(db, id).await?.as_ref().map(to_json).transpose(),
            Self::Collection => collections::fetch(db, id)
                .await?
                .as_ref()
                .map(to_json)
                .transpose(),
            Self::Json(sql) => sqlx::query_scalar(sql).bind(id).fetch_optional(db).await,
        }
    }
}
