//! Reading a program's arguments.

use std::env;

use clap::builder::Resettable;
use clap::error::ErrorKind;
use clap::{Arg, Args, Command, FromArgMatches, Parser};

use crate::manuals::Manuals;

/// What the command line asks for.
pub(crate) enum Request<A> {
    /// The program's own work.
    Work(A),
    /// A description of this command.
    Manuals(Manuals, Box<Command>),
}

/// Help and the version come as errors, as they do from clap.
pub(crate) fn parse<A: Parser>() -> Result<Request<A>, clap::Error> {
    let command = Manuals::augment_args(A::command());
    // Parsed apart, so that they need none of what the program itself requires.
    let alone = Manuals::augment_args(Command::new("")).try_get_matches();
    if let Ok(manuals) = alone.and_then(|matches| Manuals::from_arg_matches(&matches))
        && manuals.are_asked_for()
    {
        return Ok(Request::Manuals(manuals, Box::new(command)));
    }

    let mut command = without_empty_variables(command);
    let matches = command.try_get_matches_from_mut(env::args_os())?;
    if Manuals::from_arg_matches(&matches)?.are_asked_for() {
        let message = "--completions and --man-pages take no other argument";
        return Err(command.error(ErrorKind::ArgumentConflict, message));
    }
    let args = A::from_arg_matches(&matches).map_err(|error| error.format(&mut command))?;
    Ok(Request::Work(args))
}

/// An empty variable counts as unset, as templates of containers and units leave them so.
fn without_empty_variables(command: Command) -> Command {
    let unset_if_empty = |arg: Arg| match arg.get_env().and_then(env::var_os) {
        Some(value) if value.is_empty() => arg.env(Resettable::Reset),
        _ => arg,
    };
    command
        .mut_args(unset_if_empty)
        .mut_subcommands(without_empty_variables)
}
