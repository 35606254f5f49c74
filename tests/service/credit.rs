//! Designers, and what a collection keeps of its file.

use serde_json::{Value, json};

use crate::support::*;

/// A distinct XSB board for each number of pushes.
fn lane(pushes: usize) -> String {
    let wall = "#".repeat(pushes + 4);
    format!("{wall}\n#@${}.#\n{wall}\n", " ".repeat(pushes - 1))
}

/// Level 2 has no player, and level 4 repeats level 1.
fn yard() -> String {
    let levels = [
        ("Gate", lane(1)),
        ("Empty", lane(2).replace('@', " ")),
        ("Lane", lane(3)),
        ("Gate again", lane(1)),
        ("Road", lane(5)),
    ];
    let levels = levels.map(|(title, board)| format!("\n{board}Title: {title}\n"));
    format!(
        "Collection: Yard\nAuthor: the designer\n{}",
        levels.concat()
    )
}

#[test]
fn a_file_gives_its_texts_unless_the_request_does() {
    let server = without_workers();
    let file = |pushes| {
        let (board, moves) = (lane(pushes), "R".repeat(pushes));
        format!(
            "{board}Title: Dock\nAuthor: the designer\nComment:\nNotes\nComment-End:\n\nSolution\n{moves}\n"
        )
    };
    let texts = |map: Value| {
        json!([
            map["title"],
            map["designer"],
            map["description"],
            map["verification"]["proved_by"]
        ])
    };
    let own = server.post("/maps?format=any", file(4)).json(201);
    assert_eq!(
        texts(own),
        json!(["Dock", "the designer", "Notes", "author"])
    );
    let given = json!({"grid": file(5), "designer": " a pupil ", "description": ""});
    let given = server
        .post_json("/maps?format=any&title=Pier", &given)
        .json(201);
    assert_eq!(texts(given), json!(["Pier", "a pupil", "", "author"]));
}

#[test]
fn a_designer_can_be_changed_and_found() {
    let server = without_workers();
    let author = register(&server, "author");
    author.post("/maps?designer=mason", TWO_PUSHES).json(201);
    author
        .post_json("/collections", &json!({"designer": "mason"}))
        .json(201);
    let found = |word| column(&server.list(&format!("/maps?q={word}")), "id");
    assert_eq!(found("mason"), json!([1]));
    for route in ["/maps/1", "/collections/1"] {
        let change = |body| author.send_json("PATCH", route, &body);
        assert_eq!(
            change(json!({"title": "Dock"})).json(200)["designer"],
            "mason"
        );
        change(json!({"designer": "x".repeat(201)})).problem(422, "invalid_field");
        assert_eq!(
            change(json!({"designer": ""})).json(200)["designer"],
            Value::Null
        );
        assert_eq!(
            change(json!({"designer": "joiner"})).json(200)["designer"],
            "joiner"
        );
        let page = request("GET", &format!("{}{route}", server.url()), &[], b"").text;
        assert!(page.contains("by joiner, uploaded by author"), "{page}");
    }
    assert_eq!((found("mason"), found("joiner")), (json!([]), json!([1])));
}

#[test]
fn a_collection_keeps_its_files_numbers_and_names_what_it_lacks() {
    let server = without_workers();
    let author = register(&server, "author");
    author.post("/imports?exact=true", yard()).json(201);
    let collection = server.get("/collections/1").json(200);
    assert_eq!(collection["designer"], "the designer");
    assert_eq!(collection["numbers"], json!([1, 3, 5]));
    assert_eq!(column(&collection["missing"], "level"), json!([2, 4]));
    let repeated =
        json!({"level": 4, "title": "Gate again", "reason": "it is the same puzzle as level 1"});
    assert_eq!(collection["missing"][1], repeated);

    for format in ["sok", "xsb", "slc"] {
        let text = server
            .get(&format!("/collections/1/export?format={format}"))
            .text;
        assert!(text.contains("Level 2 (Empty) is missing: "), "{text}");
        assert!(text.contains("Uploaded by author"), "{text}");
        let file = sokoban_formats::read(text.as_bytes()).unwrap();
        assert_eq!(file.title.as_deref(), Some("Yard"), "{text}");
        let levels = file
            .entries
            .iter()
            .map(|level| (level.title().unwrap(), level.author().unwrap()));
        let expected = ["Gate", "3. Lane", "5. Road"].map(|title| (title, "the designer"));
        assert_eq!(levels.collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn the_numbers_last_until_the_order_changes() {
    let server = without_workers();
    let author = register(&server, "author");
    author.post("/imports?exact=true", yard()).json(201);
    author.upload(ROOM);
    let state = |collection: Value| {
        (
            collection["numbers"].clone(),
            column(&collection["missing"], "level"),
        )
    };
    let change = |ids| {
        state(
            author
                .send_json("PATCH", "/collections/1", &json!({"map_ids": ids}))
                .json(200),
        )
    };
    assert_eq!(
        change(json!([1, 2, 3, 4])),
        (json!([1, 3, 5, 6]), json!([2, 4]))
    );
    author.delete("/maps/2");
    assert_eq!(
        state(server.get("/collections/1").json(200)),
        (json!([1, 5, 6]), json!([2, 3, 4]))
    );
    assert_eq!(change(json!([3, 4])), (json!([5, 6]), json!([2, 3, 4])));
    assert_eq!(change(json!([4, 3, 4])), (json!([1, 2]), json!([])));
}

#[test]
fn a_stored_map_takes_a_levels_place_openly() {
    let server = without_workers();
    let author = register(&server, "author");
    author
        .post("/maps?format=any&designer=the+designer", lane(1))
        .json(201);
    author
        .post("/maps?designer=mason", "#######\n#O  XP#\n#######\n")
        .json(201);
    let import = author.post("/imports?exact=true", yard()).json(201);
    assert_eq!(
        import["skipped"][0]["reason"],
        "this puzzle is already stored, as map 1"
    );
    let collection = server.get("/collections/1").json(200);
    assert_eq!(collection["map_ids"], json!([1, 2, 3]));
    assert_eq!(column(&collection["replaced"], "level"), json!([3]));
    let export = server.get("/collections/1/export").text.into();
    for said in [
        &import["skipped"][2]["reason"],
        &collection["replaced"][0]["reason"],
        &export,
    ] {
        let said = said.as_str().unwrap();
        assert!(said.contains("map 2, which is drawn otherwise"), "{said}");
        assert!(said.contains("credits mason, not the designer"), "{said}");
    }
}

#[test]
fn an_imports_designer_replaces_only_the_files_own_author() {
    let server = without_workers();
    let file = format!("{}Author: a guest\n", yard());
    let author = register(&server, "author");
    author
        .post("/imports?exact=true&designer=mason", file)
        .json(201);
    assert_eq!(server.get("/collections/1").json(200)["designer"], "mason");
    let designers = column(&server.list("/collections/1/maps"), "designer");
    assert_eq!(designers, json!(["mason", "mason", "a guest"]));
}
