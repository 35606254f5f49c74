//! Shell completions and man pages, which every program makes from its own arguments.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::Resettable;
use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use sokoban_engine::count;
use sokoban_files::{file_name, write_file};

use crate::{note, print};

/// Puts these flags below a program's own.
const LAST: usize = 900;

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = None)]
pub(crate) struct Manuals {
    /// Print the script that lets a shell complete this program's arguments
    #[arg(long, value_name = "SHELL", display_order = LAST)]
    completions: Option<KnownShell>,
    /// Write this program's man pages into a folder
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, display_order = LAST)]
    man_pages: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KnownShell {
    Bash,
    Zsh,
    Fish,
}

impl Manuals {
    pub(crate) fn are_asked_for(&self) -> bool {
        self.completions.is_some() || self.man_pages.is_some()
    }

    pub(crate) fn make(&self, command: Command) -> anyhow::Result<()> {
        if let Some(folder) = &self.man_pages {
            write_man_pages(command, folder)?;
        } else if let Some(shell) = self.completions {
            print(completions(command, shell))?;
        }
        Ok(())
    }
}

fn completions(command: Command, shell: KnownShell) -> String {
    let mut command = command.mut_args(unless_hidden);
    let name = command.get_name().to_owned();
    let mut script = |shell: Shell, name: &str| {
        // Not straight to stdout: the generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, name, &mut script);
        String::from_utf8_lossy(&script).into_owned()
    };
    match shell {
        // The generator escapes a hyphen in the name in two ways, and so loses the subcommands.
        KnownShell::Bash => {
            let plain = name.replace('-', "_");
            script(Shell::Bash, &plain).replace(&format!(" {plain}\n"), &format!(" {name}\n"))
        }
        KnownShell::Zsh => script(Shell::Zsh, &name),
        // Its script gives up at a flag before the subcommand whose value is still being typed.
        KnownShell::Fish => script(Shell::Fish, &name).replace(" or return\n", " or return 0\n"),
    }
}

/// The generator offers hidden flags too. clap cannot remove one, but it can lose its name.
fn unless_hidden(arg: Arg) -> Arg {
    match arg.is_hide_set() {
        true => Arg::new(arg.get_id()),
        false => arg,
    }
}

fn write_man_pages(command: Command, folder: &Path) -> anyhow::Result<()> {
    let mut program = command.disable_help_subcommand(true);
    program.build();
    let commands: Vec<_> = [&program]
        .into_iter()
        .chain(program.get_subcommands())
        .collect();
    for command in &commands {
        let (name, page) = man_page(command, &program)?;
        write_file(&folder.join(name), page)?;
    }
    let pages = count(commands.len(), "man page", "man pages");
    note(format_args!("wrote {pages} to {}", file_name(folder)));
    Ok(())
}

/// The file name and the text of the page of `command`, which is `program` or a subcommand of it.
fn man_page(command: &Command, program: &Command) -> io::Result<(String, Vec<u8>)> {
    let version = program.get_version().unwrap_or_default();
    let described = command
        .clone()
        .override_usage(synopsis(command))
        .after_help(Resettable::Reset)
        .version(Resettable::Reset);
    let man = Man::new(described)
        // An empty date would be left out, and shift the other fields of the title.
        .date(" ")
        .source(format!("{} {version}", program.get_name()));
    let mut page = Vec::new();
    man.render(&mut page)?;
    if let Some(notes) = command.get_after_help() {
        page.extend(notes_section(&notes.to_string()).to_roff().bytes());
    }
    Ok((man.get_filename(), page))
}

/// The usage as help gives it: clap_mangen's own shows flags without their values.
fn synopsis(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    usage.trim_start_matches("Usage: ").to_owned()
}

/// clap_mangen would run these lines together, and some of them are tables.
fn notes_section(notes: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["NOTES"]);
    for line in notes.lines() {
        roff.text([roman(line)]).control("br", []);
    }
    roff
}
