//! The subcommands of `sokoban-server`.

use std::path::Path;

use anyhow::{Context, ensure};
use sokoban_program::print_line;

use crate::backup::back_up;
use crate::config::Command;
use crate::run::stop_signal;
use crate::secrets::{hash_password, random_hex};
use crate::store::operator::Database;
use crate::store::{Migrator, UserExport};

pub(crate) async fn run(
    command: &Command,
    path: &Path,
    migrations: &Migrator,
) -> anyhow::Result<()> {
    let mut database = Database::open(path).await.with_context(|| {
        let path = path.display();
        format!("cannot open the database {path} (name it with --database)")
    })?;
    let no_user = |name| format!("there is no user {name}: they must register first");
    let report = match command {
        Command::Backup { file } => {
            let stop = stop_signal().context("cannot listen for signals")?;
            let copied = tokio::select! {
                copied = back_up(&mut database, file) => copied,
                () = stop => Err(anyhow::anyhow!("it was interrupted, and nothing was kept")),
            };
            copied.with_context(|| format!("cannot write the backup {}", file.display()))?;
            format!("copied {} to {}", path.display(), file.display())
        }
        Command::Moderator { name, revoke } => {
            ensure!(database.set_moderator(name, !revoke).await?, no_user(name));
            format!("{name} is {}a moderator", if *revoke { "not " } else { "" })
        }
        Command::ResetPassword { name } => {
            let password = random_hex::<10>();
            let found = database
                .set_password(name, &hash_password(&password))
                .await?;
            ensure!(found, no_user(name));
            password
        }
        Command::ExportUser { name } => {
            database.must_be_current(migrations).await?;
            let id = database.user_id(name).await?;
            let mut export =
                UserExport::of(id.with_context(|| format!("there is no user {name}"))?);
            while let Some(line) = database.next_line(&mut export).await? {
                print_line(line)?;
            }
            return Ok(database.close().await?);
        }
        Command::DeleteUser { name, maps } => {
            database.must_be_current(migrations).await?;
            let id = database.user_id(name).await?;
            let id = id.with_context(|| format!("there is no user {name}"))?;
            database.delete_user(path, id, *maps).await?;
            return Ok(print_line(format!("deleted {name}"))?);
        }
    };
    database.close().await?;
    Ok(print_line(sokoban_engine::printable(&report))?)
}
