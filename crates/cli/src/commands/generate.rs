//! `sokoban generate`.

use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::json;
use sokoban_client::NewMap;
use sokoban_difficulty::Label;
use sokoban_engine::count;
use sokoban_formats::{Format, to_xsb};
use sokoban_generator::{Generated, Request, generate};
use sokoban_program::{note, print, print_line};

use crate::difficulty::Difficulty;
use crate::output::print_json;
use crate::values;

/// A single score asks for anything this close to it.
const SCORE_MARGIN: f64 = 5.0;

/// Make new solvable maps
#[derive(clap::Args)]
pub(crate) struct Generate {
    /// The same seed and options give the same map [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Columns and rows, outer wall included
    #[arg(long, value_name = "WxH", default_value = "10x10", value_parser = size)]
    size: (usize, usize),
    /// How many boxes [default: to suit the difficulty]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    boxes: Option<usize>,
    /// trivial, easy, medium, hard or expert; a range of scores such as 40-50; or one score, give
    /// or take 5 [default: medium, or what the size and boxes allow]
    #[arg(long, value_name = "LEVEL", value_parser = scores)]
    difficulty: Option<RangeInclusive<f64>>,
    /// Make this many maps, each from the next seed
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    count: usize,
    /// Give up on a map after this long; `inf` never does
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    time_limit: Duration,
    /// The format to write. In XSB, boxes and the player may start on storage locations
    #[arg(long, value_name = "FORMAT", default_value = "xop", ignore_case = true,
        value_parser = values::format(&["xop", "xsb"]))]
    to: Format,
    /// Print a line of JSON for each map
    #[arg(long)]
    json: bool,
}

impl Generate {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        // A short seed is easier to type again, and survives any JSON reader.
        let first = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        for index in 0..self.count {
            let seed = first.wrapping_add(index as u64);
            self.show(index, seed, &generate(&self.request(seed))?)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn request(&self, seed: u64) -> Request {
        let (width, height) = self.size;
        let mut request = Request::new(seed)
            .size(width, height)
            .time_limit(self.time_limit);
        if let Some(boxes) = self.boxes {
            request = request.boxes(boxes);
        }
        if let Some(scores) = &self.difficulty {
            request = request.scores(scores.clone());
        }
        if self.to == Format::Xsb {
            request = request.allow_covered_storages();
        }
        request
    }

    fn show(&self, index: usize, seed: u64, map: &Generated) -> anyhow::Result<()> {
        let Generated {
            level,
            solution,
            difficulty,
            ..
        } = map;
        let NewMap {
            grid,
            covered_storages,
            ..
        } = NewMap::from_level(level);
        let board = (self.to == Format::Xsb).then(|| to_xsb(level.draft()));
        if self.json {
            let mut line = json!({
                "seed": seed,
                "grid": grid,
                "width": level.width(),
                "height": level.height(),
                "boxes": level.boxes().len(),
                "solution": solution.to_string(),
                "pushes": solution.pushes(),
                "moves": solution.moves(),
                "difficulty": Difficulty::from(difficulty),
            });
            if let Some(board) = board {
                (line["board"], line["covered_storages"]) = (json!(board), json!(covered_storages));
            }
            return print_json(&line);
        }
        if index > 0 {
            print_line("")?;
        }
        print(board.unwrap_or(grid))?;
        note(format_args!(
            "seed {seed}: {}, {}",
            count(level.boxes().len(), "box", "boxes"),
            Difficulty::from(difficulty).summary()
        ));
        Ok(())
    }
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("give columns and rows, such as 12x9")
}

fn scores(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let is_named = |label: &Label| label.as_str().eq_ignore_ascii_case(text);
    let score = |text: &str| {
        text.parse()
            .ok()
            .filter(|score: &f64| (0.0..=100.0).contains(score))
    };
    let range = || {
        let (low, high) = text.split_once('-')?;
        Some(score(low)?..=score(high)?).filter(|range| !range.is_empty())
    };
    let about = |score: f64| (score - SCORE_MARGIN).max(0.0)..=(score + SCORE_MARGIN).min(100.0);
    let named = Label::ALL.into_iter().find(is_named).map(Label::scores);
    named.or_else(|| score(text).map(about)).or_else(range).ok_or(
        "give trivial, easy, medium, hard or expert, a score from 0 to 100, or a range such as 40-50",
    )
}
