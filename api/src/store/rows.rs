//! Reading the API's types from rows.

use sokoban_wire::{
    Collection, ListedUser, Map, Profile, Rating, Solution, SolvedMap, Status, Tag, Verification,
    Visibility, Vote,
};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::{difficulty, from_json};

/// sqlx's `FromRow`, which cannot be implemented here for another crate's types.
pub(super) trait FromColumns: Sized + Send + Unpin {
    fn from_columns(row: &SqliteRow) -> sqlx::Result<Self>;
}

/// For a query's `try_map`.
pub(super) fn read<T: FromColumns>(row: SqliteRow) -> sqlx::Result<T> {
    T::from_columns(&row)
}

/// The fields in the first braces are the columns of the same names.
macro_rules! from_columns {
    ($type:ident { $($plain:ident),* } $(|$row:ident| { $($field:ident: $value:expr,)* })?) => {
        impl FromColumns for $type {
            fn from_columns(row: &SqliteRow) -> sqlx::Result<Self> {
                $(let $row = row;)?
                Ok(Self { $($plain: row.try_get(stringify!($plain))?,)* $($($field: $value,)*)? })
            }
        }
    };
}

from_columns!(Profile {
    name,
    moderator,
    blocked,
    maps,
    solved,
    created_at
});
from_columns!(Solution {
    solution,
    pushes,
    moves
});
from_columns!(Tag { tag, maps });
from_columns!(Vote {
    user,
    stars,
    comment,
    created_at
});

from_columns!(Map { id, title, description, author, designer, grid, solved_by, created_at, revises, revised_by } |row| {
    tags: from_json(row.try_get("tags")?)?,
    covered_storages: from_json(row.try_get("covered_storages")?)?,
    width: row.try_get::<u32, _>("width")? as usize,
    height: row.try_get::<u32, _>("height")? as usize,
    boxes: row.try_get::<u32, _>("boxes")? as usize,
    warnings: from_json(row.try_get("warnings")?)?,
    verification: Verification::from_columns(row)?,
    best_solutions: row.try_get::<Option<&str>, _>("best_solutions")?.map(from_json).transpose()?,
    solution_hidden_until: row.try_get("solution_hidden_until")?,
    difficulty: difficulty::score_in(row)?,
    plays: Some(difficulty::plays_in(row)?),
    rating: Rating { average: row.try_get("rating_average")?, count: row.try_get("rating_count")? },
    visibility: visibility_in(row)?,
    share_key: None,
    edit_token: None,
    sent: None,
});

from_columns!(Verification { optimal, proved_by, reason } |row| {
    // The table's CHECK allows no other word.
    status: Status::from_word(row.try_get("status")?).unwrap_or(Status::Unknown),
    pushes: row.try_get::<Option<u32>, _>("pushes")?.map(|count| count as usize),
    moves: row.try_get::<Option<u32>, _>("moves")?.map(|count| count as usize),
});

from_columns!(ListedUser { block_reason } |row| {
    profile: Profile::from_columns(row)?,
});

from_columns!(SolvedMap { assisted } |row| {
    map: Map::from_columns(row)?,
    pushes: row.try_get("major")?,
    moves: row.try_get("minor")?,
    created_at: row.try_get("solved_at")?,
});

impl FromColumns for Collection {
    fn from_columns(row: &SqliteRow) -> sqlx::Result<Self> {
        let members: Vec<(u64, Option<usize>)> = from_json(row.try_get("members")?)?;
        let (map_ids, numbers) = members
            .into_iter()
            .zip(1..)
            .map(|((id, number), place)| (id, number.unwrap_or(place)))
            .unzip();
        Ok(Self {
            id: row.try_get("key")?,
            title: row.try_get("title")?,
            description: row.try_get("description")?,
            author: row.try_get("author")?,
            designer: row.try_get("designer")?,
            count: row.try_get("maps")?,
            private_maps: row.try_get("private_maps")?,
            map_ids,
            numbers,
            missing: from_json(row.try_get("missing")?)?,
            replaced: from_json(row.try_get("replaced")?)?,
            created_at: row.try_get("created_at")?,
            visibility: visibility_in(row)?,
            share_key: row.try_get("share_key")?,
        })
    }
}

/// A map with its share key, which no list of other people's maps is given.
pub(super) struct WithKey(pub(super) Map);

impl FromColumns for WithKey {
    fn from_columns(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self(Map {
            share_key: row.try_get("share_key")?,
            ..Map::from_columns(row)?
        }))
    }
}

fn visibility_in(row: &SqliteRow) -> sqlx::Result<Visibility> {
    Ok(match row.try_get::<Option<&str>, _>("share_key")? {
        Some(_) => Visibility::Private,
        None => Visibility::Public,
    })
}
