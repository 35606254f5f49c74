//! `sokoban convert`.

use std::path::{Path, PathBuf, is_separator};
use std::process::ExitCode;

use anyhow::ensure;
use sokoban_engine::count;
use sokoban_files::{file_name, write_file};
use sokoban_formats::{Collection, Format, Written, write};
use sokoban_program::{note, print};

use super::upload::title_from_name;
use crate::input::{Chosen, Levels};
use crate::output::note_left_out;
use crate::values;

/// Write levels in another format, or join several files into one collection
#[derive(clap::Args)]
#[command(after_help = "Whatever is changed, skipped or left out is reported on standard error.")]
pub(crate) struct Convert {
    /// XOP, XSB, SOK or SLC files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Take only this level of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = values::positive)]
    level: Option<usize>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = values::format(values::ALL_FORMATS))]
    to: Format,
    /// Write to this file instead of standard output. A folder gets a file for each level
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Convert {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        ensure!(
            self.level.is_none() || self.files.len() == 1,
            "--level needs a single file"
        );
        let load = |file: &PathBuf| Levels::new(file.clone(), self.level).load();
        let mut inputs = self.files.iter().map(load).collect::<Result<Vec<_>, _>>()?;
        let lengths: Vec<_> = inputs.iter().map(Chosen::len).collect();
        let (collection, lost_headers) = self.join(&mut inputs);
        let mut written = write(&collection, self.to);
        written.left_out.extend(lost_headers);
        self.note_changes(&written, &lengths);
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
        let levels = count(collection.entries.len(), "level", "levels");
        if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            self.write_each(collection, &inputs, path)?;
        } else {
            save(&written, &inputs, path)?;
        }
        note_left_out(&written, self.to);
        note(format_args!(
            "wrote {} of {levels} to {}",
            written.levels,
            file_name(path)
        ));
        Ok(ExitCode::SUCCESS)
    }

    /// Takes the levels out of `inputs`, and puts them under the first one's title and notes. Also
    /// gives what the other headers lose.
    fn join(&self, inputs: &mut [Chosen]) -> (Collection, Vec<String>) {
        let is_joining = inputs.len() > 1;
        let mut parts = inputs.iter_mut().zip(&self.files).map(|(input, file)| {
            let mut part = std::mem::take(&mut input.collection);
            if let [entry] = &mut part.entries[..]
                && entry.title().is_none()
                && is_joining
                && self.to != Format::Xop
            {
                let title = part.title.take().or_else(|| title_from_name(file));
                *entry = entry.clone().with_title(&title.unwrap_or_default());
            }
            (part, file_name(file))
        });
        let (mut joined, _) = parts.next().unwrap_or_default();
        let mut lost = Vec::new();
        for (part, name) in parts {
            if part.title.is_some() && part.title != joined.title {
                lost.push(format!("the title of {name}"));
            }
            if !part.notes.is_empty() && part.notes != joined.notes {
                lost.push(format!("the notes of {name}"));
            }
            joined.append(part);
        }
        (joined, lost)
    }

    /// Names each changed level as its own file does. `lengths` are the files' numbers of levels.
    fn note_changes(&self, written: &Written, lengths: &[usize]) {
        for change in &written.changes {
            let (mut change, mut input) = (change.clone(), 0);
            while change.number > lengths[input] {
                change.number -= lengths[input];
                input += 1;
            }
            change.number += self.level.unwrap_or(1) - 1;
            match &self.files[..] {
                [_] => note(change),
                files => note(format_args!("{}: {change}", file_name(&files[input]))),
            }
        }
    }

    fn write_each(
        &self,
        mut collection: Collection,
        inputs: &[Chosen],
        folder: &Path,
    ) -> anyhow::Result<()> {
        let entries = std::mem::take(&mut collection.entries);
        let digits = entries.len().to_string().len().max(3);
        for (entry, number) in entries.into_iter().zip(self.level.unwrap_or(1)..) {
            collection.entries = vec![entry];
            let written = write(&collection, self.to);
            if written.levels > 0 {
                let path = folder.join(format!("{number:0digits$}.{}", self.to.extension()));
                save(&written, inputs, &path)?;
            }
        }
        Ok(())
    }
}

fn save(written: &Written, inputs: &[Chosen], path: &Path) -> anyhow::Result<()> {
    for input in inputs {
        input.check_destination(path, written)?;
    }
    Ok(write_file(path, &written.text)?)
}
