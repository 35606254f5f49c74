//! Faults that leave a map valid.

use crate::report::{MAX_DIAGNOSTICS, capped};
use crate::text::count;
use crate::{Code, Diagnostic, Direction, Level, Point};

pub(crate) fn of(level: &Level) -> Vec<Diagnostic> {
    let inside = level.inside();
    let is_inside = |at: &Point| inside.contains(*at);
    let storable = level.storable();
    let frozen = level.frozen();
    let loose_boxes = || {
        let boxes = level.boxes().iter().copied();
        boxes.filter(|&at| !level.is_storage(at))
    };
    let is_at_edge = |at: &Point| {
        let beyond = |direction| {
            at.step(direction)
                .and_then(|next| level.tile(next))
                .is_none()
        };
        Direction::ALL.into_iter().any(beyond)
    };
    let floor = level.draft().cells().map(|(at, _)| at).filter(is_inside);
    let empty_storages = level.storages().iter().copied();
    let empty_storages = empty_storages.filter(|&at| !level.has_box(at));
    capped(vec![
        each(
            Code::NotEnclosed,
            floor.filter(is_at_edge).take(1),
            "the outer wall is open here: the edge of the map acts as a wall",
        ),
        spare_storages(level),
        each(
            Code::UnreachableBox,
            loose_boxes().filter(|at| !is_inside(at)),
            "walls keep the player from this box",
        ),
        each(
            Code::UnreachableStorage,
            empty_storages.filter(|at| !is_inside(at)),
            "walls keep the player from this storage location",
        ),
        each(
            Code::StuckBox,
            loose_boxes()
                .filter(is_inside)
                .filter(|&at| !storable.contains(at) || frozen.contains(at)),
            "this box can never be pushed to a storage location",
        ),
    ])
}

fn each(code: Code, cells: impl Iterator<Item = Point>, message: &str) -> Vec<Diagnostic> {
    let cells = cells.take(MAX_DIAGNOSTICS);
    cells
        .map(|at| Diagnostic::on_cell(code, at, message))
        .collect()
}

fn spare_storages(level: &Level) -> Vec<Diagnostic> {
    let spare = level.storages().len() - level.boxes().len();
    if spare == 0 {
        return Vec::new();
    }
    let spare = count(spare, "storage location", "storage locations");
    let message = format!("{spare} will stay empty: there are fewer boxes");
    vec![Diagnostic::whole_map(Code::SpareStorages, message)]
}
