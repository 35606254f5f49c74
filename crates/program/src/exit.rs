//! How a program starts and ends.

use std::process::ExitCode;

use clap::Parser;
use sokoban_engine::printable;

use crate::arguments::{self, Request};
use crate::{OutputError, note};

/// The exit code of every error, usage errors included.
pub const FAILURE: u8 = 84;

/// A whole `main`: reads the arguments, runs `body`, and calls [`report`] if it fails. It gives
/// every program `--completions` and `--man-pages`.
pub fn run<A: Parser>(program: &str, body: impl FnOnce(A) -> anyhow::Result<ExitCode>) -> ExitCode {
    let outcome = match arguments::parse() {
        Ok(Request::Work(args)) => body(args),
        Ok(Request::Manuals(manuals, command)) => {
            manuals.make(*command).map(|()| ExitCode::SUCCESS)
        }
        Err(error) if error.use_stderr() => {
            // A usage error repeats the arguments, which a glob can fill with any file name.
            note(printable_lines(&error.to_string(), "\n"));
            Ok(ExitCode::from(FAILURE))
        }
        Err(help) => match help.print() {
            Ok(()) => Ok(ExitCode::SUCCESS),
            Err(error) => Err(OutputError::from(error).into()),
        },
    };
    outcome.unwrap_or_else(|error| report(program, &error))
}

/// Prints an error and its causes to stderr and gives [`FAILURE`]. A closed stdout pipe is no
/// fault: it prints nothing and gives success. See [`exit_after`] for a run that has already failed.
pub fn report(program: &str, error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("{program}: {}", describe(error)));
    ExitCode::from(FAILURE)
}

/// Ends with `code`, the verdict so far, whether `work` finished or a closed stdout pipe cut it
/// short. Any other error stays one.
pub fn exit_after(work: anyhow::Result<()>, code: u8) -> anyhow::Result<ExitCode> {
    match work {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(ExitCode::from(code)),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain();
    causes.any(|cause| matches!(cause.downcast_ref(), Some(OutputError::Closed)))
}

/// The causes on one line, except that a list stands indented below them.
fn describe(error: &anyhow::Error) -> String {
    let mut text = String::new();
    for cause in error.chain().map(ToString::to_string) {
        // Some errors already print their source.
        if text.ends_with(&cause) {
            continue;
        }
        if !text.is_empty() {
            let is_list = cause.trim_end().contains('\n');
            text.push_str(if is_list { ":\n" } else { ": " });
        }
        text.push_str(&cause);
    }
    printable_lines(&text, "\n  ")
}

fn printable_lines(text: &str, separator: &str) -> String {
    let lines: Vec<_> = text.lines().map(printable).collect();
    lines.join(separator)
}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::describe;

    #[test]
    fn causes_share_a_line_and_lists_stand_below() {
        assert_eq!(describe(&anyhow!("b").context("a")), "a: b");
        assert_eq!(describe(&anyhow!("b").context("a: b")), "a: b");
        assert_eq!(describe(&anyhow!("b\nc").context("a")), "a:\n  b\n  c");
    }

    #[test]
    fn an_error_cannot_act_on_the_terminal() {
        assert_eq!(describe(&anyhow!("\u{1B}[2J\rx")), "\u{FFFD}[2J x");
    }
}
