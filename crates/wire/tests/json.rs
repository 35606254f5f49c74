//! What the types make of the JSON of older and newer services.

use serde_json::{from_value, json, to_value};
use sokoban_engine::Draft;
use sokoban_wire::{Map, NewMap, Status, Unplayable, credit};

fn map(grid: &str, covered_storages: Option<serde_json::Value>) -> Map {
    let mut map = json!({
        "id": 7, "title": "Corridor", "grid": grid, "width": 6, "height": 1, "boxes": 2,
        "verification": {"status": "a newer word", "proved_by": "a newer prover"}, "newer": true,
    });
    if let Some(cells) = covered_storages {
        map["covered_storages"] = cells;
    }
    from_value(map).unwrap()
}

#[test]
fn a_map_of_an_older_or_newer_service_is_read() {
    let map = map("PX O\n", None);
    assert_eq!(map.verification.status, Status::Unknown);
    assert_eq!(map.level().unwrap().draft().to_text(), "PX O\n");
    assert_eq!(Status::from_word("a newer word"), None);
    assert_eq!(Status::from_word("queued"), Some(Status::Queued));
}

#[test]
fn a_covered_level_goes_up_and_comes_back_cell_for_cell() {
    let level = Draft::from_text("+X *\n").validate().into_level().unwrap();
    let upload = to_value(NewMap::from_level(&level)).unwrap();
    let cells = json!([{"x": 0, "y": 0}, {"x": 3, "y": 0}]);
    assert_eq!(upload, json!({"grid": "PX X\n", "covered_storages": cells}));
    assert_eq!(map("PX X\n", Some(cells)).level().unwrap(), level);
    let on_floor = map("PX O\n", Some(json!([{"x": 2, "y": 0}]))).level();
    assert!(matches!(on_floor, Err(Unplayable::NotCovered(_))));
}

#[test]
fn an_upload_may_give_null_for_a_list() {
    let upload = json!({"grid": "PX O", "tags": null, "covered_storages": null});
    let upload: NewMap = from_value(upload).unwrap();
    assert!(upload.tags.is_empty() && upload.covered_storages.is_empty());
}

#[test]
fn credit_names_the_designer_first() {
    for (designer, uploader, expected) in [
        (Some("D"), Some("U"), Some("by D, uploaded by U")),
        (Some("D"), Some("D"), Some("by D")),
        (Some("D"), None, Some("by D")),
        (None, Some("U"), Some("by U")),
        (None, None, None),
    ] {
        assert_eq!(credit(designer, uploader).as_deref(), expected);
    }
}
