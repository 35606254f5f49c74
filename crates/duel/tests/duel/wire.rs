//! The JSON of version 1, which released programs rely on.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sokoban_duel::protocol::{Command, Hello, MapText, Notice, Request};
use sokoban_duel::{DuelMap, Mode, Move, Seat};
use sokoban_engine::{Direction, Draft};

use crate::{ROOM, start, walk, wall};

#[track_caller]
fn travels_as<T>(message: &T, wire: Value)
where
    T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(serde_json::to_value(message).unwrap(), wire);
    assert_eq!(&serde_json::from_value::<T>(wire).unwrap(), message);
}

#[test]
fn a_players_messages() {
    let hello = Hello::new(Request::Join {
        code: "K7PQ2".into(),
    });
    let wire = json!({"type": "join", "version": 1, "code": "K7PQ2", "computer": false});
    travels_as(&hello, wire);
    for (action, mut wire) in [
        (
            Move::step(Direction::Up),
            json!({"move": "step", "direction": "up"}),
        ),
        (wall(4, 2), json!({"move": "wall", "x": 4, "y": 2})),
        (Move::Undo, json!({"move": "undo"})),
        (Move::Reset, json!({"move": "reset"})),
        (Move::Resign, json!({"move": "resign"})),
    ] {
        wire["type"] = "play".into();
        travels_as(&Command::Play(action), wire);
    }
}

#[test]
fn a_state() {
    let mut duel = start(ROOM, Mode::Walls);
    walk(&mut duel, Seat::Left, "R");
    duel.play(Seat::Right, wall(4, 3)).unwrap();
    let at = |x, y| json!({"x": x, "y": y});
    let mut wire = json!({
        "mode": "walls",
        "phase": {"name": "turn", "seat": "left", "number": 3},
        "clock_ms": 20000,
        "sides": [{
            "position": {"player": at(2, 3), "boxes": [at(3, 3)], "walls": [at(4, 3)]},
            "pushes": 1, "walls_left": 8, "last": {"did": "push"},
            "outlook": {"status": "winnable", "pushes": 4},
        }, {
            "position": {"player": at(1, 3), "boxes": [at(2, 3)], "walls": []},
            "pushes": 0, "walls_left": 7, "last": {"did": "wall", "x": 4, "y": 3},
            "outlook": {"status": "winnable", "pushes": 3},
        }],
    });
    travels_as(duel.state(), wire.clone());
    duel.forfeit(Seat::Left);
    wire["phase"] = json!({"name": "over", "winner": "right", "cause": "forfeit"});
    travels_as(duel.state(), wire);
}

#[test]
fn a_notice_of_a_later_release_is_ignored() {
    let notice = serde_json::from_value::<Notice>(json!({"type": "chat", "text": "hello"}));
    assert_eq!(notice.unwrap(), Notice::Unknown);
}

#[test]
fn a_map_lists_its_covered_storage_locations_only_if_it_has_some() {
    let covered = json!([{"x": 0, "y": 0}, {"x": 4, "y": 0}]);
    for (text, wire) in [
        ("PXO\n", json!({"title": "Lane", "grid": "PXO\n"})),
        (
            "+X O*\n",
            json!({"title": "Lane", "grid": "PX OX\n", "covered_storages": covered}),
        ),
    ] {
        let level = Draft::from_text(text).to_level().unwrap();
        let sent = MapText::from(&DuelMap::new("Lane", level.clone()).unwrap());
        travels_as(&sent, wire);
        assert_eq!(sent.checked().unwrap().level(), &level);
        assert_eq!(sent.trusted().unwrap().level(), &level);
    }
}

#[test]
fn a_list_that_does_not_fit_its_grid_or_wins_at_once_is_refused() {
    for (x, cause) in [(2, "holds no `X` or `P`"), (1, "nothing to play for")] {
        let wire = json!({"grid": "PXO", "covered_storages": [{"x": x, "y": 0}]});
        let map: MapText = serde_json::from_value(wire).unwrap();
        let error = map.checked().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
