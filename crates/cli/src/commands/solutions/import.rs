//! `sokoban solutions --import`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use serde_json::json;
use sokoban_engine::{count, printable};
use sokoban_files::file_name;
use sokoban_program::{exit_after, print_line};
use sokoban_progress::{Fate, Import, Progress, ProgressFile, ReportLine};

use crate::output::{label, length, print_json};

pub(super) fn run(
    path: &Path,
    player: &str,
    progress: Progress,
    file: &ProgressFile,
    json: bool,
) -> anyhow::Result<ExitCode> {
    let import = Import::prepare(path, player, progress)?;
    import.save(file).context("nothing was imported")?;
    let printed = match json {
        true => import.report().iter().try_for_each(print_json_line),
        false => print_text(&import, player),
    };
    let code = exit_after(printed, 0)?;
    ensure!(
        import.solutions() > 0,
        "no saved game of {} wins its level",
        file_name(path)
    );
    Ok(code)
}

fn print_text(import: &Import, player: &str) -> anyhow::Result<()> {
    for games in import
        .report()
        .chunk_by(|one, other| one.level == other.level)
    {
        for line in games {
            let mut text = label(line.level, line.title.as_deref());
            if games.len() > 1 {
                text += &format!(", game {}", line.game);
            }
            if let Some((pushes, moves)) = line.length {
                text += &format!(": {}", length(pushes, moves, None));
            }
            print_line(format_args!("{text}: {}", line.fate))?;
        }
    }
    let games = count(import.report().len(), "saved game", "saved games");
    let (player, summary) = (printable(player), import.summary());
    Ok(print_line(format_args!("{games} for {player}: {summary}"))?)
}

fn print_json_line(line: &ReportLine) -> anyhow::Result<()> {
    let (outcome, reason) = match &line.fate {
        Fate::Record(_) => ("record", None),
        Fate::NotBetter => ("not_better", None),
        Fate::Refused(cause) => ("refused", Some(cause.to_string())),
    };
    let (pushes, moves) = line.length.unzip();
    print_json(&json!({
        "level": line.level,
        "title": line.title,
        "game": line.game,
        "outcome": outcome,
        "pushes": pushes,
        "moves": moves,
        "reason": reason,
    }))
}
