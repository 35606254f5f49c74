//! `sokoban account export` and `sokoban account delete`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure};
use sokoban_client::{Client, PublicMaps};
use sokoban_files::{file_name, write_private_file};
use sokoban_program::{note, print_line};

use super::account::{Password, ask};
use crate::output::print_json_text;
use crate::service::Service;

#[derive(clap::Subcommand)]
pub(crate) enum Account {
    /// Write all that you have stored on the service, as JSON
    Export {
        /// Write to this file instead of standard output
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Delete your account for good, with its records, ratings and private maps
    Delete(Deletion),
}

#[derive(clap::Args)]
pub(crate) struct Deletion {
    /// Keep your public maps and collections, with no author, or delete them; asked for on a terminal
    #[arg(long, value_parser = ["keep", "delete"])]
    maps: Option<String>,
    #[command(flatten)]
    password: Password,
}

impl Account {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let client = service.client()?;
        ensure!(
            client.is_logged_in(),
            "this needs a login. Run `sokoban login`"
        );
        match self {
            Self::Export { out } => export(&client, out.as_deref())?,
            Self::Delete(deletion) => deletion.run(client)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn export(client: &Client, out: Option<&Path>) -> anyhow::Result<()> {
    let json = client.export_account()?;
    let Some(path) = out.filter(|path| path.as_os_str() != "-") else {
        return print_json_text(&json);
    };
    write_private_file(path, json + "\n")?;
    note(format_args!("wrote your data to {}", file_name(path)));
    Ok(())
}

impl Deletion {
    fn run(&self, mut client: Client) -> anyhow::Result<()> {
        let name = client.user().unwrap_or("of SOKOBAN_TOKEN");
        let account = format!("the account {name} at {}", client.server());
        let is_asked = io::stdin().is_terminal();
        if is_asked {
            note(format_args!(
                "This deletes {account} for good, with its records, ratings and private maps.\n\
                 `sokoban account export` saves them first. Ctrl-C stops here."
            ));
        }
        let answer = match &self.maps {
            Some(answer) => answer.clone(),
            None if is_asked => {
                ask("Your public maps: keep them with no author, or delete them? [keep/delete] ")?
            }
            None => bail!("say what becomes of your public maps: add --maps keep or --maps delete"),
        };
        let (maps, fate) = match &*answer.to_lowercase() {
            "keep" => (PublicMaps::Keep, "stay, with no author"),
            "delete" => (PublicMaps::Delete, "are deleted too"),
            _ => bail!("nothing was deleted: the answer is `keep` or `delete`"),
        };
        client.delete_account(&self.password.get(false)?, maps)?;
        Ok(print_line(format_args!(
            "deleted {account}; its public maps {fate}"
        ))?)
    }
}
