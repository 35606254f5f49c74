//! The subcommands.

mod check;
mod download;
mod generate;
mod solve;
mod upload;
mod verify;

use std::process::ExitCode;

use crate::service::Service;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(check::Check),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Generate(generate::Generate),
    Upload(upload::Upload),
    Download(download::Download),
}

impl Command {
    pub(crate) fn run(self, service: &Service) -> anyhow::Result<ExitCode> {
        match self {
            Self::Check(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Upload(command) => command.run(service),
            Self::Download(command) => command.run(service),
        }
    }
}
