//! One map: its ETags, its picture, and the text on it.

use serde_json::json;

use crate::support::*;

#[test]
fn an_etag_holds_until_its_reply_changes() {
    let server = without_workers();
    let author = caller(
        &server,
        &server.post("/maps", TWO_PUSHES).json(201)["edit_token"],
    );
    let paths = ["/maps/1", "/maps/1/raw", "/maps/1/image.svg"];
    let tags = paths.map(|path| format!("\"other\", W/{}", server.get(path).header("etag")));
    let statuses = || {
        let ask = |index: usize| {
            server.send_with("GET", paths[index], &[("if-none-match", &tags[index])], b"")
        };
        [0, 1, 2].map(|index| ask(index).status)
    };
    assert_eq!(statuses(), [304; 3]);
    let patch = |body| author.send_json("PATCH", "/maps/1", &body);
    patch(json!({"grid": CORNERED})).problem(400, "bad_request");
    assert_eq!(
        patch(json!({"description": "New"})).json(200)["title"],
        "Untitled"
    );
    assert_eq!(statuses(), [200, 304, 304]);
    author.delete("/maps/1");
    assert_eq!(statuses(), [404; 3]);
}

#[test]
fn a_picture_leaves_out_blank_margins() {
    let server = without_workers();
    server.upload("\n\n ######\n #PX O#\n ######\n\n");
    let picture = server.get("/maps/1/image.svg");
    assert_eq!(picture.header("content-type"), "image/svg+xml");
    assert!(
        picture.text.contains(r#"viewBox="20 40 120 60""#),
        "{}",
        picture.text
    );
}

#[test]
fn what_users_write_stays_text() {
    let mut server = without_workers();
    let text = "x'); drop table maps;--\"<b>&\u{1b}[2j\0near(*";
    let (builder, carrier) = (register(&server, "builder"), register(&server, "carrier"));
    let tag = "<b>'\"\0\u{1b}*";
    let map = json!({"grid": TWO_PUSHES, "title": text, "description": text, "tags": [tag]});
    builder.post_json("/maps", &map).json(201);
    let collection = json!({"title": text, "description": text, "map_ids": [1]});
    assert_eq!(
        builder.post_json("/collections", &collection).json(201)["title"],
        text
    );
    carrier
        .send_json(
            "PUT",
            "/maps/1/rating",
            &json!({"stars": 1, "comment": text}),
        )
        .json(200);

    assert_eq!(server.list("/maps/1/ratings")[0]["comment"], text);
    assert_eq!(server.list("/tags")[0]["tag"], tag);
    for (filter, value) in [("q", text), ("tag", tag)] {
        let found = server.list(&format!("/maps?{filter}={}", encoded(value)));
        assert_eq!(column(&found, "title"), json!([text]));
    }
    assert_eq!(
        server.list(&format!("/maps?tag={}", encoded("<b>'\""))),
        json!([])
    );
    assert_eq!(
        server.list(&format!("/maps?author={}", encoded(text))),
        json!([])
    );
    let acts = |text: &str| text.contains(['\0', '\u{1b}']);
    for path in ["/maps/1/image.svg", "/collections/1/export?format=slc"] {
        let markup = server.get(path).text;
        assert!(!markup.contains("<b>") && !acts(&markup), "{markup:?}");
    }
    assert!(!acts(&server.get("/collections/1/export").text));
    let missing = server
        .get(&format!("/users/{}", encoded(text)))
        .problem(404, "not_found");
    assert!(!acts(missing["detail"].as_str().unwrap()));
    server.terminate();
    assert!(!acts(&server.log()));
}
