//! `sokoban register`, `login` and `logout`.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sokoban_client::{Client, Error};
use sokoban_program::{note, print_line};

use crate::service::Service;

const MAX_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
#[command(
    after_help = "On a terminal the password is asked for and not shown. Otherwise it is the next line of standard input."
)]
pub(crate) struct Credentials {
    /// Your name on the service; asked for if it is left out
    name: Option<String>,
    #[command(flatten)]
    password: Password,
}

#[derive(clap::Args)]
pub(super) struct Password {
    /// For scripts. Prefer the variable: other users can see a command's flags
    #[arg(
        long,
        env = "SOKOBAN_PASSWORD",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    password: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct Register {
    #[command(flatten)]
    credentials: Credentials,
    /// The invite code, if the service has one; on a terminal it is asked for if it is needed
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    invite: Option<String>,
}

impl Register {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let mut client = service.client()?;
        let (name, password) = (
            self.credentials.name()?,
            self.credentials.password.get(true)?,
        );
        let mut registered = match &self.invite {
            Some(invite) => client.register_invited(&name, &password, invite),
            None => client.register(&name, &password),
        };
        let problem = registered.as_ref().err().and_then(Error::problem);
        if problem.is_some_and(|problem| problem.code == "invite_required") {
            ensure!(
                io::stdin().is_terminal(),
                "registering at {} needs an invite code: add --invite CODE",
                client.server()
            );
            registered = client.register_invited(&name, &password, &ask("Invite code: ")?);
        }
        registered.map_err(|error| match error {
            Error::Storage(_) => anyhow::Error::new(error)
                .context("the account is made, but its login could not be stored"),
            _ => error.into(),
        })?;
        print_login("registered and logged in", &client)
    }
}

impl Credentials {
    pub(crate) fn log_in(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let mut client = service.client()?;
        client.log_in(&self.name()?, &self.password.get(false)?)?;
        print_login("logged in", &client)
    }

    fn name(&self) -> anyhow::Result<String> {
        if let Some(name) = &self.name {
            return Ok(name.clone());
        }
        let name = ask("Name: ")?;
        ensure!(
            !name.is_empty(),
            "no name was given: put it after the command"
        );
        Ok(name)
    }
}

impl Password {
    pub(super) fn get(&self, is_new: bool) -> anyhow::Result<String> {
        let ask = |prompt| rpassword::prompt_password(prompt).context("cannot read the password");
        let password = match &self.password {
            Some(password) if !password.is_empty() => password.clone(),
            _ if !io::stdin().is_terminal() => read_line()?,
            _ => {
                let password = ask("Password: ")?;
                ensure!(
                    !is_new || password == ask("The same again: ")?,
                    "the two passwords differ: try again"
                );
                password
            }
        };
        ensure!(
            !password.is_empty(),
            "no password was given: type it, send it on standard input, or set SOKOBAN_PASSWORD"
        );
        Ok(password)
    }
}

/// The next line of standard input. The prompt is shown only on a terminal.
pub(super) fn ask(prompt: &str) -> anyhow::Result<String> {
    if io::stdin().is_terminal() {
        write!(io::stderr(), "{prompt}")?;
    }
    Ok(read_line()?.trim().to_owned())
}

fn read_line() -> anyhow::Result<String> {
    let mut line = String::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES).read_line(&mut line);
    read.context("cannot read standard input")?;
    Ok(line
        .trim_start_matches('\u{FEFF}')
        .trim_end_matches(['\r', '\n'])
        .to_owned())
}

fn print_login(done: &str, client: &Client) -> anyhow::Result<ExitCode> {
    let name = client.user().unwrap_or_default();
    print_line(format_args!("{done} as {name} at {}", client.server()))?;
    warn_of_override();
    Ok(ExitCode::SUCCESS)
}

fn warn_of_override() {
    if std::env::var_os("SOKOBAN_TOKEN").is_some_and(|token| !token.is_empty()) {
        note("warning: SOKOBAN_TOKEN is set, and overrides any stored login");
    }
}

/// Revoke the stored login and forget it
#[derive(clap::Args)]
pub(crate) struct Logout {
    /// Also end your logins on other machines
    #[arg(long)]
    everywhere: bool,
}

impl Logout {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let mut client = service.client()?;
        let server = client.server().to_owned();
        if self.everywhere {
            client.log_out_everywhere()?;
            print_line(format_args!("ended every login at {server}"))?;
            return Ok(ExitCode::SUCCESS);
        }
        match client.log_out() {
            Ok(Some(name)) => print_line(format_args!("logged {name} out of {server}"))?,
            Ok(None) => print_line(format_args!("you were not logged in at {server}"))?,
            Err(error @ Error::NotRevoked(_)) => {
                note(format_args!("warning: {:#}", anyhow::Error::new(error)));
            }
            Err(error) => return Err(error.into()),
        }
        warn_of_override();
        Ok(ExitCode::SUCCESS)
    }
}
