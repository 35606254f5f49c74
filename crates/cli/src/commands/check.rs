//! `sokoban check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use sokoban_client::Finding;
use sokoban_engine::{Diagnostic, Report, count};
use sokoban_files::{file_name, read_map_file};
use sokoban_formats::check_map;
use sokoban_program::{FAILURE, exit_after, note, print_line, report};

use crate::PROGRAM;
use crate::output::print_json;

/// Validate XOP maps
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if every map is valid, warnings or not, and 84 otherwise.")]
pub(crate) struct Check {
    /// The maps, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    file: String,
    valid: bool,
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl Check {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let mut all_valid = true;
        let work = self.files.iter().try_for_each(|path| {
            let checked = read_map_file(path).map(|bytes| check_map(&bytes));
            let checked = checked.map_err(anyhow::Error::from);
            all_valid &= checked
                .as_ref()
                .is_ok_and(|report| report.level().is_some());
            if self.json {
                print_json(&Line::new(path, &checked))?;
            }
            match checked {
                Ok(_) if self.json => {}
                Ok(report) => print_text(&file_name(path), &report)?,
                Err(error) => _ = report(PROGRAM, &error),
            }
            Ok(())
        });
        exit_after(work, if all_valid { 0 } else { FAILURE })
    }
}

impl Line {
    fn new(path: &Path, checked: &anyhow::Result<Report>) -> Self {
        let findings = |list: &[Diagnostic]| list.iter().map(Finding::from).collect();
        let (errors, warnings): (Vec<_>, _) = match checked {
            Ok(report) => (findings(report.errors()), findings(report.warnings())),
            Err(error) => (
                vec![Finding::new("unreadable", format!("{error:#}"))],
                Vec::new(),
            ),
        };
        Self {
            file: path.to_string_lossy().into_owned(),
            valid: errors.is_empty(),
            errors,
            warnings,
        }
    }
}

fn print_text(name: &str, report: &Report) -> anyhow::Result<()> {
    for error in report.errors() {
        note(format_args!("{name}: error: {error}"));
    }
    for warning in report.warnings() {
        note(format_args!("{name}: warning: {warning}"));
    }
    if let Some(level) = report.level() {
        let boxes = count(level.boxes().len(), "box", "boxes");
        let (width, height) = (level.width(), level.height());
        print_line(format_args!("{name}: valid, {width}x{height}, {boxes}"))?;
    }
    Ok(())
}
