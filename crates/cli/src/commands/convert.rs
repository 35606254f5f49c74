//! `sokoban convert`.

use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use anyhow::ensure;
use sokoban_formats::{Format, write};
use sokoban_program::{count, file_name, note, print, write_file};

use crate::input::{Chosen, Levels};
use crate::output::note_left_out;
use crate::values;

/// Write levels in another format
#[derive(clap::Args)]
#[command(after_help = "Whatever is changed, skipped or left out is reported on standard error.")]
pub(crate) struct Convert {
    #[command(flatten)]
    levels: Levels,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::format(values::ALL_FORMATS))]
    to: Format,
    /// Write to this file instead of standard output. A folder gets a file for each level
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Convert {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let chosen = self.levels.load()?;
        let written = chosen.write(self.to);
        written.changes.iter().for_each(note);
        ensure!(
            written.levels > 0,
            "nothing was converted: {} can hold no level of these. Use --to xsb, sok or slc",
            self.to
        );
        let Some(path) = self.out.as_deref().filter(|path| path.as_os_str() != "-") else {
            note_left_out(&written, self.to);
            print(&written.text)?;
            return Ok(ExitCode::SUCCESS);
        };
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            self.write_each(&chosen, path)?;
        } else {
            chosen.check_destination(path, &written)?;
            write_file(path, &written.text)?;
        }
        note_left_out(&written, self.to);
        let levels = count(chosen.len(), "level", "levels");
        note(format_args!(
            "wrote {} of {levels} to {}",
            written.levels,
            file_name(path)
        ));
        Ok(ExitCode::SUCCESS)
    }

    fn write_each(&self, chosen: &Chosen, folder: &Path) -> anyhow::Result<()> {
        let digits = chosen.len().to_string().len().max(3);
        let mut single = chosen.collection.clone();
        for (number, entry) in chosen.numbered() {
            single.entries = vec![entry.clone()];
            let written = write(&single, self.to);
            if written.levels > 0 {
                let path = folder.join(format!("{number:0digits$}.{}", self.to.extension()));
                chosen.check_destination(&path, &written)?;
                write_file(&path, written.text)?;
            }
        }
        Ok(())
    }
}
