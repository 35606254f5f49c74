//! A map, a collection or a player's records as one file.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};
use sokoban_engine::printable;
use sokoban_formats::{Entry, Format};
use sokoban_wire::{By, Collection, Map, Remark, Solution};

use crate::app::App;
use crate::problem::Problem;
use crate::spoilers::Asker;
use crate::store::{Slice, User, Window};

/// The most text that is held for one file.
const MAX_BYTES: usize = 16 << 20;
const BATCH_MAPS: u32 = 32;

/// A solution, and whether the file marks it as assisted.
type Saved = (Solution, bool);

pub(crate) async fn map_file(app: &App, map: Arc<Map>, format: Format) -> Result<String, Problem> {
    ensure_writable(&map, format)?;
    if format == Format::Xop {
        return Ok(map.grid.clone());
    }
    let write = move || {
        let file = sokoban_formats::Collection::new(vec![entry(&map, None, &[])?]);
        Ok(sokoban_formats::write(&file, format).text)
    };
    app.cpu.run(write).await?
}

/// With `solutions_for`, it holds the best solutions that are not hidden from them.
pub(crate) async fn collection_file(
    app: &App,
    collection: Collection,
    format: Format,
    solutions_for: Option<&Asker>,
) -> Result<String, Problem> {
    let _place = app.exports.enter().await?;
    let (entries, revealed) = entries(app, &collection, format, solutions_for).await?;
    let write = move || write(collection, entries, format);
    let text = app.cpu.run(write).await?;
    fits(text.len())?;
    if let Some(asker) = solutions_for {
        asker.take_help(app, &revealed).await?;
    }
    Ok(text)
}

/// The user's records as SOK, a map at a time, so that the file may be of any size.
pub(crate) async fn records_file(
    app: App,
    user: User,
) -> Result<impl Stream<Item = Result<String, Problem>>, Problem> {
    let ids = app.store.solved_map_ids(user.id).await?;
    let mut title = Some(format!("Solutions of {}", user.name));
    let part = move |id| records_of_map(app.clone(), id, user.id, title.take());
    Ok(stream::iter(ids).then(part))
}

/// With the file's `title`, it is the first part. A map that was deleted meanwhile is left out.
async fn records_of_map(
    app: App,
    id: i64,
    user_id: i64,
    title: Option<String>,
) -> Result<String, Problem> {
    let mut records = Vec::new();
    for by in [By::Pushes, By::Moves] {
        records.extend(app.store.record(id, user_id, by).await?);
    }
    let map = app.store.map(id).await?;
    let write = move || {
        let entry = map.map(|map| entry(&map, None, &records)).transpose()?;
        let mut file = sokoban_formats::Collection::new(Vec::from_iter(entry));
        file.title = title;
        Ok(sokoban_formats::write(&file, Format::Sok).text + "\n")
    };
    app.cpu.run(write).await?
}

fn write(collection: Collection, entries: Vec<Entry>, format: Format) -> String {
    let mut file = sokoban_formats::Collection::new(entries);
    let mut lines = Vec::new();
    // A level with no author would inherit the file's.
    if file.entries.iter().all(|entry| entry.author().is_some()) {
        file.author = collection.designer;
    } else if let Some(name) = collection.designer {
        lines.push(format!("Designed by {name}"));
    }
    lines.extend(collection.author.map(|name| format!("Uploaded by {name}")));
    let line = |fate,
                Remark {
                    level,
                    title,
                    reason,
                }| format!("Level {level} ({title}) is {fate}: {reason}");
    lines.extend(collection.missing.into_iter().map(|it| line("missing", it)));
    lines.extend(
        collection
            .replaced
            .into_iter()
            .map(|it| line("replaced", it)),
    );
    let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    file.title = Some(collection.title);
    file.notes = format!("{}\n\n{}", collection.description, lines.join("\n"));
    let mut text = sokoban_formats::write(&file, format).text;
    // XSB has no notes, so these lines end its header as comments.
    if format == Format::Xsb {
        let comments = lines.iter().map(|line| format!("; Note: {line}\n"));
        let header_end = text.find("\n\n").map_or(text.len(), |end| end + 1);
        text.insert_str(header_end, &comments.collect::<String>());
    }
    text
}

/// Also gives the ids of the maps whose solutions they hold.
async fn entries(
    app: &App,
    collection: &Collection,
    format: Format,
    solutions_for: Option<&Asker>,
) -> Result<(Vec<Entry>, Vec<u64>), Problem> {
    // Only a level that stands elsewhere than its number says needs the number spelled out.
    let numbers = collection.map_ids.iter().zip(&collection.numbers).zip(1..);
    let shifted = numbers.filter(|&((_, &number), place)| number != place);
    let mut shifted: HashMap<_, _> = shifted.map(|((&id, &number), _)| (id, number)).collect();
    let (mut batches, mut revealed, mut bytes) = (Vec::new(), Vec::new(), 0);
    let mut window = Window {
        after: None,
        limit: BATCH_MAPS,
    };
    loop {
        let Slice { items, next } = app.store.members(collection, window).await?;
        let mut maps = Vec::new();
        for mut map in items {
            ensure_writable(&map, format)?;
            bytes += map.grid.len() + map.description.len();
            let solutions = match solutions_for {
                Some(asker) => best_solutions(app, &mut map, asker).await?,
                None => Vec::new(),
            };
            if !solutions.is_empty() {
                revealed.push(map.id);
            }
            bytes += solutions
                .iter()
                .map(|(it, _)| it.solution.len())
                .sum::<usize>();
            fits(bytes)?;
            maps.push((shifted.remove(&map.id), map, solutions));
        }
        batches.push(maps);
        window.after = next;
        if next.is_none() {
            break;
        }
    }
    // Reading is quick and this is not, so it starts only once the maps are known to fit.
    let mut entries = Vec::new();
    for maps in batches {
        let convert = move || {
            let entries = maps
                .iter()
                .map(|(number, map, solutions)| entry(map, *number, solutions));
            entries.collect::<Result<Vec<_>, _>>()
        };
        entries.extend(app.cpu.run(convert).await??);
    }
    Ok((entries, revealed))
}

/// If they are hidden from `asker`, the map's description gains a line that says so instead.
async fn best_solutions(app: &App, map: &mut Map, asker: &Asker) -> Result<Vec<Saved>, Problem> {
    if let Some(until) = asker.hidden_until(map) {
        map.description += &format!("\n\nIts owner shows no solution before {until}");
        return Ok(Vec::new());
    }
    let mut solutions = Vec::new();
    for by in [By::Pushes, By::Moves] {
        solutions.extend(app.store.best_solution(map.id as i64, by).await?);
    }
    solutions.dedup_by(|one, other| one.solution == other.solution);
    Ok(solutions.into_iter().map(|best| (best, false)).collect())
}

fn ensure_writable(map: &Map, format: Format) -> Result<(), Problem> {
    if format != Format::Xop || map.covered_storages.is_empty() {
        return Ok(());
    }
    Err(Problem::not_xop(
        map.id,
        "ask for `?format=xsb`, `sok` or `slc`",
    ))
}

/// A `number` goes before the title, the one text that every format keeps.
fn entry(map: &Map, number: Option<usize>, solutions: &[Saved]) -> Result<Entry, Problem> {
    let title = match number {
        Some(number) if !map.title.ends_with(&format!(" {number}")) => {
            format!("{number}. {}", map.title)
        }
        _ => map.title.clone(),
    };
    let (author, notes) = map.author_and_notes();
    let mut entry = Entry::new(&map.level()?).with_title(&title);
    for (Solution { solution, .. }, assisted) in solutions {
        entry = entry.with_win(&solution.parse().map_err(Problem::internal)?, *assisted);
    }
    Ok(entry.with_author(author).with_notes(&notes))
}

fn fits(bytes: usize) -> Result<(), Problem> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let most = MAX_BYTES >> 20;
    let detail = format!("the collection is over {most} MiB: get its maps page by page");
    Err(Problem::too_large(detail))
}
