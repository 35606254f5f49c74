//! The subcommands of `sokoban-server`.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use sokoban_program::print_line;
use tempfile::NamedTempFile;

use crate::config::Command;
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
            let copied = back_up(&mut database, file).await;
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

/// The copy gets its name only once it is whole and on the disk.
async fn back_up(database: &mut Database, target: &Path) -> anyhow::Result<()> {
    // It could be the database itself, or the only good backup.
    let is_taken = target
        .metadata()
        .is_ok_and(|file| !file.is_file() || file.len() > 0);
    ensure!(!is_taken, "it exists already, so choose another name");
    let target = std::path::absolute(target)?;
    let folder = target.parent().context("that is not a file's name")?;
    let copy = NamedTempFile::new_in(folder)?;
    database.copy_into(copy.path()).await?;
    copy.as_file().sync_all()?;
    copy.persist(&target)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
