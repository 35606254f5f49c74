//! Fills a database with SQL, since a million uploads with their jobs would take hours. Grids and
//! solutions are real; verdicts, scores and stars are drawn at random.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sokoban_difficulty::Label;
use sokoban_engine::Level;
use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use crate::maps::Lanes;
use crate::words::{self, Texts};

const BATCH: u32 = 5000;

const USERS: &str = "
    WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ?)
    INSERT INTO users (id, name, password_hash) SELECT id, 'user' || id, '' FROM ids";

const MAPS: &str = "
    CREATE TEMP TABLE batch AS SELECT value ->> 'id' AS id, jsonb(value) AS map FROM json_each(?);
    INSERT INTO maps (id, puzzle_hash, author_id, title, width, height, boxes, status, pushes, moves,
                      optimal, proved_by, difficulty_score, difficulty_label, difficulty_version)
    SELECT id, unhex(map ->> 'hash'), map ->> 'author', map ->> 'title', map ->> 'width',
           map ->> 'height', map ->> 'boxes', map ->> 'status', map ->> '$.won.pushes',
           map ->> '$.won.moves', map ->> '$.won.optimal', map ->> '$.won.by',
           map ->> '$.won.score', map ->> '$.won.label', map ->> '$.won.formula' FROM batch;
    INSERT INTO map_texts (map_id, description, tags, warnings, grid)
    SELECT id, map ->> 'description', map -> 'tags', '[]', map ->> 'grid' FROM batch;
    INSERT INTO map_words (map_id, words) SELECT id, map ->> 'words' FROM batch;
    INSERT INTO map_tags (tag, map_id) SELECT value, batch.id FROM batch, json_each(map, '$.tags');
    INSERT INTO best_solutions (map_id, lurd)
    SELECT id, map ->> '$.won.lurd' FROM batch WHERE map ->> 'status' = 'solvable';
    INSERT INTO bests (map_id, measure, major, minor, optimal, found_by)
    SELECT id, 'pushes', pushes, moves, optimal IS TRUE, proved_by
    FROM batch CROSS JOIN maps USING (id) WHERE status = 'solvable' UNION ALL
    SELECT id, 'moves', moves, pushes, FALSE, proved_by
    FROM batch CROSS JOIN maps USING (id) WHERE status = 'solvable';
    INSERT OR IGNORE INTO ratings (map_id, user_id, stars, comment)
    SELECT batch.id, value ->> 0, value ->> 1, '' FROM batch, json_each(map, '$.votes');
    WITH measures (name, major, minor) AS
        (VALUES ('pushes', '$.won.pushes', '$.won.moves'), ('moves', '$.won.moves', '$.won.pushes'))
    INSERT INTO records (map_id, user_id, measure, major, minor, lurd)
    SELECT id, map ->> '$.won.player', name, map ->> major, map ->> minor, map ->> '$.won.lurd'
    FROM batch, measures WHERE map ->> '$.won.player' IS NOT NULL;
    INSERT INTO search (rowid, words) SELECT map_id, words FROM search_backlog;
    DELETE FROM search_backlog;
    DROP TABLE batch";

/// A database that holds the maps numbered from 1 to `maps`.
pub(crate) struct Filled {
    pub(crate) path: PathBuf,
    pub(crate) maps: u32,
}

pub(crate) fn filled(folder: &Path, maps: u32) -> Result<Filled> {
    let path = folder.join(format!("{maps}.db"));
    if !path.exists() {
        let start = Instant::now();
        fs::create_dir_all(folder)?;
        let unfinished = tempfile::tempdir_in(folder)?;
        let file = unfinished.path().join("maps.db");
        block_on(fill(&file, maps))?;
        fs::rename(file, &path)?;
        eprintln!("filled {maps} maps in {:.0?}", start.elapsed());
    }
    println!("{maps} maps: {} MiB", path.metadata()?.len() >> 20);
    Ok(Filled { path, maps })
}

pub(crate) fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    runtime.block_on(work)
}

pub(crate) fn new_database(path: &Path) -> SqliteConnectOptions {
    let options = SqliteConnectOptions::new().filename(path);
    options.create_if_missing(true)
}

async fn fill(path: &Path, maps: u32) -> Result<()> {
    let options = new_database(path).synchronous(SqliteSynchronous::Off);
    let mut db: SqliteConnection = options.pragma("cache_size", "-1000000").connect().await?;
    sqlx::migrate!("./migrations").run(&mut db).await?;
    let mut all = db.begin().await?;
    let users = sqlx::query(USERS).bind(words::users(maps));
    users.execute(&mut *all).await?;
    for first in (1..=maps).step_by(BATCH as usize) {
        let batch = (first..=maps).take(BATCH as usize).map(|id| row(id, maps));
        let batch = batch.collect::<Result<Value>>()?.to_string();
        sqlx::query(MAPS).bind(batch).execute(&mut *all).await?;
    }
    all.commit().await?;
    Ok(db.close().await?)
}

fn row(id: u32, maps: u32) -> Result<Value> {
    let rng = &mut Rng::with_seed(u64::from(id) << 32);
    let Lanes { grid, solution } = Lanes::numbered(id);
    let level = Level::from_xop(&grid)?;
    let hash = Sha256::digest(level.puzzle_key());
    let (texts, author) = (Texts::random(rng), words::author(rng, maps));
    let user = |rng: &mut Rng| rng.u32(1..=words::users(maps));

    let status = match rng.u8(..100) {
        0..90 => "solvable",
        90..98 => "unsolvable",
        _ => "unknown",
    };
    let score = (1000.0 * rng.f64() * rng.f64()).round() / 10.0;
    let mut labels = Label::ALL.into_iter();
    let won = json!({
        "lurd": solution,
        "pushes": solution.matches('R').count(),
        "moves": solution.len(),
        "optimal": true,
        "by": "solver",
        "score": score,
        "label": labels.find(|label| label.scores().contains(&score)).map(Label::as_str),
        "formula": sokoban_difficulty::VERSION,
        "player": (rng.u8(..4) == 0).then(|| user(rng)),
    });
    // Half the maps have no vote, and one in a hundred has fifty or more.
    let (votes, worth) = ((1.0 / rng.f64()).min(200.0) as u32 / 2, rng.u8(1..=4));
    let votes = (0..votes).map(|_| json!([user(rng), worth + rng.u8(..2)]));
    let name = format!("user{author}");
    let words = [&texts.title, &texts.description, &name].into_iter();
    let words = words
        .chain(&texts.tags)
        .flat_map(|text| text.split_whitespace());
    Ok(json!({
        "id": id,
        "hash": hash.iter().map(|byte| format!("{byte:02x}")).collect::<String>(),
        "author": author,
        "width": level.width(),
        "height": level.height(),
        "boxes": level.boxes().len(),
        "status": status,
        "won": (status == "solvable").then_some(won),
        "votes": votes.collect::<Value>(),
        "words": format!(" {} ", words.collect::<Vec<_>>().join(" ")),
        "title": texts.title,
        "description": texts.description,
        "tags": texts.tags,
        "grid": grid,
    }))
}
