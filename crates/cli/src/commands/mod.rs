//! The subcommands.

mod account;
mod batch;
mod check;
mod collections;
mod convert;
mod delete;
mod download;
mod edit;
mod generate;
mod hide;
mod import;
mod leaderboard;
mod levels;
mod optimize;
mod own_data;
mod rate;
mod review;
mod search;
mod share;
mod solutions;
mod solve;
mod submit;
mod upload;
mod verify;

use std::process::ExitCode;

use crate::service::Service;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(check::Check),
    Solve(solve::Solve),
    Optimize(optimize::Optimize),
    Verify(verify::Verify),
    Generate(generate::Generate),
    Review(review::Review),
    Levels(levels::List),
    Convert(convert::Convert),
    Solutions(solutions::Solutions),
    /// Make an account on the service, and log in
    Register(account::Register),
    /// Log in to the service. The game and the editor share the login
    Login(account::Credentials),
    Logout(account::Logout),
    /// Export or delete your account on the service
    #[command(subcommand)]
    Account(own_data::Account),
    Upload(upload::Upload),
    Download(download::Download),
    Search(search::Search),
    Collections(collections::Collections),
    Submit(submit::Submit),
    Leaderboard(leaderboard::Leaderboard),
    HideSolutions(hide::HideSolutions),
    Rate(rate::Rate),
    Edit(edit::Edit),
    Share(share::Share),
    Delete(delete::Delete),
}

impl Command {
    pub(crate) fn run(self, service: &Service) -> anyhow::Result<ExitCode> {
        match self {
            Self::Check(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Optimize(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Review(command) => command.run(),
            Self::Levels(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Solutions(command) => command.run(service),
            Self::Register(command) => command.run(service),
            Self::Login(credentials) => credentials.log_in(service),
            Self::Logout(command) => command.run(service),
            Self::Upload(command) => command.run(service),
            Self::Download(command) => command.run(service),
            Self::Search(command) => command.run(service),
            Self::Collections(command) => command.run(service),
            Self::Submit(command) => command.run(service),
            Self::Account(command) => command.run(service),
            Self::Leaderboard(command) => command.run(service),
            Self::HideSolutions(command) => command.run(service),
            Self::Rate(command) => command.run(service),
            Self::Edit(command) => command.run(service),
            Self::Share(command) => command.run(service),
            Self::Delete(command) => command.run(service),
        }
    }
}
