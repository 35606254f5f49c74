//! `runs.tsv`: a line for each run, written as it ends, so that a long benchmark can resume.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::contestant::{Answer, Run};
use crate::process::Usage;

const COLUMNS: &str = "set\tlevel\tsolver\tcpu_s\twall_s\tpeak_bytes\tstatus\tpushes\tmoves";

pub(crate) struct Journal {
    file: File,
    /// By their first three columns.
    earlier: HashMap<String, Run>,
}

impl Journal {
    /// `settings` are whatever makes two benchmarks' runs incomparable.
    pub(crate) fn open(path: &Path, settings: &str, resume: bool) -> Result<Self> {
        let heading = format!("# {settings}\n{COLUMNS}\n");
        if !resume || !path.exists() {
            fs::write(path, &heading)?;
        }
        let text = fs::read_to_string(path)?;
        let Some(lines) = text.strip_prefix(&heading) else {
            bail!("{} was made with other settings", path.display());
        };
        let parsed = |line| parse(line).with_context(|| format!("{}: {line}", path.display()));
        Ok(Self {
            earlier: lines.lines().map(parsed).collect::<Result<_>>()?,
            file: OpenOptions::new().append(true).open(path)?,
        })
    }

    /// The earlier run of `who` on this level, or else a new one.
    pub(crate) fn run(
        &self,
        (set, number): (&str, usize),
        who: &str,
        run: impl FnOnce() -> Result<Run>,
    ) -> Result<Run> {
        let key = format!("{set}\t{number}\t{who}");
        if let Some(&run) = self.earlier.get(&key) {
            return Ok(run);
        }
        let run = run()?;
        let answer = match run.answer {
            Answer::Solved { pushes, moves } => format!("solvable\t{pushes}\t{moves}"),
            Answer::Unsolvable => "unsolvable\t\t".to_owned(),
            Answer::Unknown => "unknown\t\t".to_owned(),
        };
        let (cpu, wall) = (run.seconds(), run.usage.wall.as_secs_f64());
        let peak = run.usage.peak_bytes;
        let line = format!("{key}\t{cpu:.4}\t{wall:.4}\t{peak}\t{answer}\n");
        (&self.file).write_all(line.as_bytes())?;
        Ok(run)
    }
}

fn parse(line: &str) -> Result<(String, Run)> {
    let cells: Vec<_> = line.split('\t').collect();
    ensure!(cells.len() == 9, "a run has nine columns");
    let seconds = |cell: &str| anyhow::Ok(Duration::try_from_secs_f64(cell.parse()?)?);
    let usage = Usage {
        cpu: seconds(cells[3])?,
        wall: seconds(cells[4])?,
        peak_bytes: cells[5].parse()?,
    };
    let answer = match cells[6] {
        "solvable" => Answer::Solved {
            pushes: cells[7].parse()?,
            moves: cells[8].parse()?,
        },
        "unsolvable" => Answer::Unsolvable,
        _ => Answer::Unknown,
    };
    Ok((cells[..3].join("\t"), Run { usage, answer }))
}
