//! A map as SVG. It holds none of its author's text, and suits light and dark pages alike.

use sokoban_engine::{Level, Point, Tile};

/// The side of a cell, in the picture's units.
const CELL: usize = 20;

pub(crate) fn svg(level: &Level) -> String {
    let cells = level.draft().cells();
    let walls: Vec<_> = cells
        .filter(|&(_, tile)| tile == Tile::Wall)
        .map(|(at, _)| at)
        .collect();
    let mut floor = level.interior();
    floor.extend(level.boxes().iter().chain(level.storages()));
    floor.sort_unstable();
    floor.dedup();
    let is_written_wall = |at: Point| level.tile(at) == Some(Tile::Wall);
    let mut faces = walls.clone();
    faces.retain(|at| !is_written_wall(Point::new(at.x, at.y + 1)));

    let player = [level.player()];
    let layers = [
        (rows(&floor, 0), r##"fill="#f3e7cf""##),
        (rows(&walls, 0), r##"fill="#2f5d73""##),
        (rows(&faces, 16), r##"fill="#1d3d4e""##),
        (
            stamps(level.storages(), "m10 5l5 5-5 5-5-5z"),
            r##"fill="none" stroke="#c2452d" stroke-width="2""##,
        ),
        (
            stamps(level.boxes(), "m3 3h14v14h-14zl14 14m0-14l-14 14"),
            r##"fill="#e8913a" stroke="#8a4a12" stroke-width="1.5""##,
        ),
        (
            stamps(&player, "m3.5 11a6.5 6.5 0 0 0 13 0z"),
            r##"fill="#1c2733""##,
        ),
        (
            stamps(&player, "m2.5 11h15v-1.5h-1.5a6 6.5 0 0 0-12 0h-1.5z"),
            r##"fill="#ffc933" stroke="#1c2733""##,
        ),
    ];
    let covered = level.draft().to_grid().covered_storages;
    let stored: Vec<_> = level
        .boxes()
        .iter()
        .copied()
        .filter(|&at| level.is_storage(at))
        .collect();
    let covered_layers = [
        (
            stamps(&stored, "m3 3h14v14h-14z"),
            r##"fill="#4f9d55" stroke="#24552a" stroke-width="1.5""##,
        ),
        (
            stamps(&covered, "m10 6l4 4-4 4-4-4z"),
            r##"fill="#c2452d" stroke="#fff" stroke-width="1.5""##,
        ),
    ];
    let layers = layers
        .into_iter()
        .chain(covered_layers)
        .filter(|(outline, _)| !outline.is_empty());
    let paths: String = layers
        .map(|(outline, paint)| format!(r#"<path d="{outline}" {paint}/>"#))
        .collect();

    // Blank margins of the file are left out.
    let drawn = || floor.iter().chain(&walls);
    let span = |of: fn(&Point) -> usize| {
        let first = drawn().map(of).min().unwrap_or(0);
        let last = drawn().map(of).max().unwrap_or(0);
        (first * CELL, (last - first + 1) * CELL)
    };
    let ((left, width), (top, height)) = (span(|at| at.x), span(|at| at.y));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {width} {height}\" \
         width=\"{}\" height=\"{}\" stroke-linejoin=\"round\">{}</svg>\n",
        2 * width,
        2 * height,
        paths
    )
}

/// A rectangle for each run of `cells`, which are in reading order, from `inset` below their top.
fn rows(cells: &[Point], inset: usize) -> String {
    let runs = cells.chunk_by(|a, b| a.y == b.y && a.x + 1 == b.x);
    runs.map(|run| {
        let (x, y) = (run[0].x * CELL, run[0].y * CELL + inset);
        let (width, height) = (run.len() * CELL, CELL - inset);
        format!("M{x} {y}h{width}v{height}h-{width}z")
    })
    .collect()
}

/// `shape`, which is relative, from the corner of each cell.
fn stamps(cells: &[Point], shape: &str) -> String {
    let stamp = |at: &Point| format!("M{} {}{shape}", at.x * CELL, at.y * CELL);
    cells.iter().map(stamp).collect()
}
