//! What an operator does to a database from the command line, while a service may be using it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use sokoban_wire::PublicMaps;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::writer::Writer;
use super::{Erasure, Migrator, UserExport, file, wal};

/// A database that exists already. It is not migrated, since an older service may have it open.
pub(crate) struct Database(SqliteConnection);

impl Database {
    pub(crate) async fn open(path: &Path) -> anyhow::Result<Self> {
        wal::refuse_stale_log(path)?;
        let mut db = file(path)?.connect().await?;
        let ours = sqlx::query("SELECT max(id) FROM maps")
            .execute(&mut db)
            .await;
        ours.context("it is not a database of this service")?;
        Ok(Self(db))
    }

    /// Writes one moment of the database into an empty file.
    pub(crate) async fn copy_into(&mut self, target: &Path) -> anyhow::Result<()> {
        let target = std::path::absolute(target)?;
        let target = target.to_str().context("its name is not UTF-8")?;
        sqlx::query("VACUUM INTO ?")
            .bind(target)
            .execute(&mut self.0)
            .await?;
        Ok(())
    }

    /// Gives false if there is no such user.
    pub(crate) async fn set_moderator(
        &mut self,
        name: &str,
        moderator: bool,
    ) -> sqlx::Result<bool> {
        // Moderators cannot block or unblock each other, so none may be blocked.
        let query = sqlx::query(
            "UPDATE users SET moderator = ?1, blocked = blocked AND NOT ?1 WHERE name = ?2",
        );
        let done = query
            .bind(moderator)
            .bind(name)
            .execute(&mut self.0)
            .await?;
        Ok(done.rows_affected() > 0)
    }

    /// Ends the user's logins too. Gives false if there is no such user.
    pub(crate) async fn set_password(&mut self, name: &str, hash: &str) -> sqlx::Result<bool> {
        let mut transaction = self.0.begin_with("BEGIN IMMEDIATE").await?;
        let query = sqlx::query(
            "UPDATE users SET password_hash = ?2 WHERE name = ?1;
             DELETE FROM tokens WHERE user_id = (SELECT id FROM users WHERE name = ?1)",
        );
        let done = query
            .bind(name)
            .bind(hash)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(done.rows_affected() > 0)
    }

    /// For work that must know every table.
    pub(crate) async fn must_be_current(&mut self, migrations: &Migrator) -> anyhow::Result<()> {
        let query = sqlx::query_scalar("SELECT version FROM _sqlx_migrations ORDER BY version");
        let applied: Vec<i64> = query.fetch_all(&mut self.0).await?;
        ensure!(
            migrations.iter().map(|it| it.version).eq(applied),
            "another release wrote the database. Start the newer of the two on it once, and use \
             that one for this command"
        );
        Ok(())
    }

    pub(crate) async fn user_id(&mut self, name: &str) -> sqlx::Result<Option<i64>> {
        let query = sqlx::query_scalar("SELECT id FROM users WHERE name = ?");
        query.bind(name).fetch_optional(&mut self.0).await
    }

    pub(crate) async fn next_line(
        &mut self,
        export: &mut UserExport,
    ) -> sqlx::Result<Option<String>> {
        export.next_line(&mut self.0).await
    }

    /// Closes the database, too.
    pub(crate) async fn delete_user(
        self,
        path: &Path,
        id: i64,
        maps: PublicMaps,
    ) -> anyhow::Result<()> {
        let writer = Writer::start(self.0, wal::Log::of(path)?, Arc::default()).await?;
        let deleted = Erasure::Account(maps).run(&writer, id).await;
        writer.stop().await;
        Ok(deleted?)
    }

    pub(crate) async fn close(self) -> sqlx::Result<()> {
        self.0.close().await
    }
}
