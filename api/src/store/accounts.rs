//! Users and tokens.

use sokoban_wire::{ListedUser, Map, Profile};
use sqlx::{FromRow, Row};

use super::rows::read;
use super::{Result, Slice, Store, Window};
use crate::secrets::{TokenHash, hash_token};

/// A user's oldest logins end when there are more than this.
const MAX_LOGINS: u32 = 100;

macro_rules! select_profiles {
    ($rest:literal) => {
        select_profiles!(by "maps_key", $rest)
    };
    (by $key:literal, $rest:literal) => {
        concat!(
            "SELECT ",
            $key,
            " AS key, name, moderator, blocked, iif(blocked, block_reason) AS block_reason, maps,
                 created_at, coalesce(-minus_solved, 0) AS solved
             FROM users
             LEFT JOIN totals ON user_id = id AND measure = 'pushes' AND with_assisted = TRUE ",
            $rest
        )
    };
}

pub(super) const AUTHORS: &str = select_profiles!(
    "WHERE maps_key >= 1 << 40 AND maps_key < ? AND NOT blocked ORDER BY maps_key DESC LIMIT +?"
);

/// An account, as a request acts on its behalf.
#[derive(Clone, Debug, FromRow)]
pub(crate) struct User {
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) moderator: bool,
    pub(crate) blocked: bool,
    pub(crate) block_reason: Option<String>,
}

impl User {
    pub(crate) fn owns(&self, map: &Map) -> bool {
        map.author.as_ref() == Some(&self.name)
    }

    /// The key by which their jobs take turns with other uploaders' jobs.
    pub(crate) fn uploader(&self) -> String {
        format!("user {}", self.id)
    }
}

/// What a token stands for.
#[derive(Clone, Debug)]
pub(crate) enum Bearer {
    User(User),
    /// The right to edit this map.
    Map(u64),
    /// The right to edit this collection.
    Collection(u64),
}

/// A user, with what their password is checked against.
#[derive(FromRow)]
pub(crate) struct Account {
    #[sqlx(flatten)]
    pub(crate) user: User,
    pub(crate) password_hash: String,
}

impl Store {
    /// Adds a user who is logged in with `token`. Gives false if the name is taken.
    pub(crate) async fn register(
        &self,
        name: &str,
        password_hash: &str,
        token: TokenHash,
    ) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO users (name, password_hash) VALUES (?, ?);
             INSERT INTO tokens (hash, user_id) VALUES (?, last_insert_rowid())",
        );
        let query = query.bind(name).bind(password_hash).bind(&token[..]);
        match self.execute(query).await {
            Err(error) if error.is_unique_violation() => Ok(false),
            result => result.map(|_| true),
        }
    }

    /// Gives false if the password has changed since `account` was read.
    pub(crate) async fn log_in(&self, account: &Account, token: TokenHash) -> Result<bool> {
        let query = sqlx::query(
            "INSERT INTO tokens (hash, user_id)
             SELECT ?1, id FROM users WHERE id = ?2 AND password_hash = ?3;
             DELETE FROM tokens WHERE id IN
                 (SELECT id FROM tokens WHERE user_id = ?2 ORDER BY id DESC LIMIT -1 OFFSET ?4)",
        );
        let query = query.bind(&token[..]).bind(account.user.id);
        let query = query.bind(&account.password_hash).bind(MAX_LOGINS);
        Ok(self.execute(query).await? > 0)
    }

    /// Ends every login but `kept`. Gives false if the password has changed since `account` was read.
    pub(crate) async fn change_password(
        &self,
        account: &Account,
        password_hash: &str,
        kept: TokenHash,
    ) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE users SET password_hash = ?3 WHERE id = ?1 AND password_hash = ?2;
             DELETE FROM tokens WHERE user_id = ?1 AND hash != ?4
                 AND (SELECT password_hash FROM users WHERE id = ?1) = ?3",
        );
        let query = query.bind(account.user.id).bind(&account.password_hash);
        Ok(self
            .execute(query.bind(password_hash).bind(&kept[..]))
            .await?
            > 0)
    }

    pub(crate) async fn revoke(&self, token: TokenHash) -> Result<()> {
        let query = sqlx::query("DELETE FROM tokens WHERE hash = ?");
        self.execute(query.bind(&token[..])).await.map(drop)
    }

    pub(crate) async fn revoke_all(&self, user_id: i64) -> Result<()> {
        let query = sqlx::query("DELETE FROM tokens WHERE user_id = ?");
        self.execute(query.bind(user_id)).await.map(drop)
    }

    pub(crate) async fn set_blocked(
        &self,
        user_id: i64,
        blocked: bool,
        reason: Option<String>,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE users SET blocked = ?, block_reason = ? WHERE id = ?");
        self.execute(query.bind(blocked).bind(reason).bind(user_id))
            .await
            .map(drop)
    }

    pub(crate) async fn bearer(&self, token: &str) -> Result<Option<Bearer>> {
        let query = sqlx::query(
            "SELECT map_id, collection_id, users.id, name, moderator, blocked, block_reason
             FROM tokens LEFT JOIN users ON users.id = user_id WHERE hash = ?",
        );
        let query = query.bind(&hash_token(token)[..]);
        let Some(row) = query.fetch_optional(&self.readers).await? else {
            return Ok(None);
        };
        Ok(Some(
            match (row.try_get("map_id")?, row.try_get("collection_id")?) {
                (Some(id), _) => Bearer::Map(id),
                (_, Some(id)) => Bearer::Collection(id),
                _ => Bearer::User(User::from_row(&row)?),
            },
        ))
    }

    pub(crate) async fn account(&self, name: &str) -> Result<Option<Account>> {
        let query = sqlx::query_as(
            "SELECT id, name, moderator, blocked, block_reason, password_hash
             FROM users WHERE name = ?",
        );
        Ok(query.bind(name).fetch_optional(&self.readers).await?)
    }

    pub(crate) async fn profile(&self, name: &str) -> Result<Option<Profile>> {
        let query = sqlx::query(select_profiles!("WHERE name = ?"));
        Ok(query
            .bind(name)
            .try_map(read)
            .fetch_optional(&self.readers)
            .await?)
    }

    /// The users whose name holds `part`, the newest first.
    pub(crate) async fn users(
        &self,
        part: &str,
        blocked: Option<bool>,
        window: Window,
    ) -> Result<Slice<ListedUser>> {
        let query = sqlx::query_as(select_profiles!(by "id",
            "WHERE instr(lower(name), lower(?)) AND blocked = coalesce(?, blocked) AND id < ?
             ORDER BY id DESC LIMIT +?"));
        window
            .descend(query.bind(part).bind(blocked), &self.readers)
            .await
    }

    /// Users who have maps, those with the most first.
    pub(crate) async fn authors(&self, window: Window) -> Result<Slice<Profile>> {
        window.descend(sqlx::query_as(AUTHORS), &self.readers).await
    }
}
