//! `sokoban review`.

use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Value, json};
use sokoban_engine::{Level, Point, count};
use sokoban_formats::{Entry, Format, to_xsb};
use sokoban_program::{exit_after, print, print_line};
use sokoban_review::{Limits, ShortCut, Suggestion, Wish, review, suggest};
use sokoban_solver::Outcome;

use crate::difficulty::Difficulty;
use crate::input::Levels;
use crate::output::{label, print_json};
use crate::values;

/// Find the floor and the boxes that a level does not need, and changes that make it harder
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if every level is solvable, else 1 if any is unsolvable, else 2.")]
pub(crate) struct Review {
    #[command(flatten)]
    levels: Levels,
    /// Stop reviewing a level after this long; `inf` never does
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    time_limit: Duration,
    /// Also give up to this many one-step changes, hardest first
    #[arg(long, value_name = "N")]
    suggest: Option<usize>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

/// What was found out about a valid level.
struct Findings {
    level: Level,
    review: sokoban_review::Review,
    /// Against the best solution saved in the file.
    short_cut: Option<ShortCut>,
    suggestions: Vec<Suggestion>,
}

impl Review {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let chosen = self.levels.load()?;
        let may_cover = chosen.format() != Some(Format::Xop);
        let (mut has_unsolvable, mut has_unknown) = (false, false);
        let printed = chosen.numbered().try_for_each(|(number, entry)| {
            let findings = entry.level().map_err(|fault| fault.to_string());
            let findings = findings.map(|level| self.examine(level, entry, may_cover));
            match findings.as_ref().map(|findings| &findings.review.outcome) {
                Ok(Outcome::Solvable(_)) => {}
                Ok(Outcome::Unsolvable(_)) => has_unsolvable = true,
                _ => has_unknown = true,
            }
            if self.json {
                return print_json(&self.line(number, entry, findings.as_ref()));
            }
            if chosen.len() > 1 {
                let gap = if number > chosen.first { "\n" } else { "" };
                print(format!("{gap}{}: ", label(number, entry.title())))?;
            }
            let text = findings.map_or_else(|fault| format!("invalid: {fault}"), |all| all.text());
            Ok(print_line(text)?)
        });
        let code = if has_unsolvable {
            1
        } else {
            2 * u8::from(has_unknown)
        };
        exit_after(printed, code)
    }

    fn examine(&self, level: Level, entry: &Entry, may_cover: bool) -> Findings {
        let limits = Limits::default().time_limit(self.time_limit);
        let wanted = self.suggest.filter(|&count| count > 0);
        // The suggestions get at least half of the time.
        let share = self.time_limit / if wanted.is_some() { 2 } else { 1 };
        let review = review(&level, &Limits::default().time_limit(share));
        let solutions = entry.best_solution().zip(review.outcome.solution());
        let wish = wanted.map(|count| Wish::new(count).covering_storages(may_cover));
        Findings {
            short_cut: solutions
                .and_then(|(own, best)| ShortCut::between(&level, &own, best.lurd())),
            suggestions: wish.map_or_else(Vec::new, |wish| suggest(&level, &wish, &limits)),
            level,
            review,
        }
    }

    fn line(&self, number: usize, entry: &Entry, findings: Result<&Findings, &String>) -> Value {
        let review = findings.ok().map(|findings| &findings.review);
        let cells = |cells: Option<&Vec<Point>>| -> Vec<Value> {
            let cells = cells.into_iter().flatten();
            cells.map(|at| json!({"x": at.x, "y": at.y})).collect()
        };
        let short_cut = findings.ok().and_then(|all| all.short_cut.as_ref());
        let mut line = json!({
            "level": number,
            "title": entry.title(),
            "status": review.map_or("unknown", |review| review.outcome.status()),
            "reason": findings.map_or_else(|fault| Some(fault.clone()), Findings::reason),
            "pushes": review.and_then(|review| review.pushes()),
            "spare_floor": cells(review.map(|review| &review.spare_floor)),
            "idle_boxes": cells(review.map(|review| &review.idle_boxes)),
            "complete": review.is_some_and(|review| review.is_complete),
            "short_cut": short_cut.map(|cut| {
                json!({"saved_pushes": cut.saved_pushes(), "shared_pushes": cut.shared_pushes})
            }),
        });
        if self.suggest.is_some() {
            let suggestions = findings.iter().flat_map(|all| &all.suggestions);
            line["suggestions"] = suggestions.map(suggestion_json).collect();
        }
        line
    }
}

fn suggestion_json(suggestion: &Suggestion) -> Value {
    json!({
        "board": to_xsb(suggestion.level.draft()),
        "change": suggestion.change.to_string(),
        "difficulty": Difficulty::from(&suggestion.difficulty),
        "solution": suggestion.solution.to_string(),
    })
}

impl Findings {
    /// Why there is no solution.
    fn reason(&self) -> Option<String> {
        match &self.review.outcome {
            Outcome::Solvable(_) => None,
            Outcome::Unsolvable(proof) => Some(proof.to_string()),
            Outcome::Unknown(limit) => Some(limit.to_string()),
        }
    }

    fn text(&self) -> String {
        let review = &self.review;
        let verdict = match (self.reason(), review.pushes()) {
            (Some(reason), _) => reason,
            (None, Some(pushes)) => format!("{} at the fewest", count(pushes, "push", "pushes")),
            (None, None) => "the fewest pushes were not found".to_owned(),
        };
        let mut lines = vec![format!("{}: {verdict}", review.outcome.status())];
        if !(review.spare_floor.is_empty() && review.idle_boxes.is_empty()) {
            lines.push(self.marked_board());
            lines.push(format!(
                "{} (~) and {} (!): any one of them could be a wall",
                count(
                    review.spare_floor.len(),
                    "spare floor cell",
                    "spare floor cells"
                ),
                count(review.idle_boxes.len(), "idle box", "idle boxes"),
            ));
        } else if review.is_complete && review.pushes().is_some() {
            lines.push("every cell and every box is needed".to_owned());
        }
        if !review.is_complete {
            lines.push("some cells are undecided: raise --time-limit".to_owned());
        }
        lines.extend(self.short_cut.iter().map(|cut| {
            format!(
                "short cut: the saved solution takes {} more, and parts from the shorter at push {}",
                count(cut.saved_pushes(), "push", "pushes"),
                cut.shared_pushes + 1
            )
        }));
        for (suggestion, number) in self.suggestions.iter().zip(1..) {
            let (change, difficulty) = (suggestion.change, suggestion.difficulty);
            lines.push(format!(
                "\nsuggestion {number}, {}: {change}\n{}",
                Difficulty::from(&difficulty).summary(),
                to_xsb(suggestion.level.draft()).trim_end()
            ));
        }
        lines.join("\n")
    }

    fn marked_board(&self) -> String {
        let board = to_xsb(self.level.draft());
        let mut rows: Vec<Vec<char>> = board.lines().map(|row| row.chars().collect()).collect();
        let floor = self.review.spare_floor.iter().map(|at| (at, '~'));
        for (at, mark) in floor.chain(self.review.idle_boxes.iter().map(|at| (at, '!'))) {
            rows[at.y][at.x] = mark;
        }
        let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        rows.join("\n")
    }
}
