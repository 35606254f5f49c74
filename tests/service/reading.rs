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
fn a_change_or_deletion_of_another_version_is_refused() {
    let server = without_workers();
    let author = register(&server, "author");
    author.upload(TWO_PUSHES);
    author.post_json("/collections", &json!({})).json(201);
    for path in ["/collections/1", "/maps/1"] {
        let send = |method, header, tag: &str| {
            let body = if method == "PATCH" {
                r#"{"title":"New"}"#
            } else {
                ""
            };
            author.send_with(method, path, &[(header, tag)], body.as_bytes())
        };
        let first = server.get(path).header("etag").to_owned();
        for method in ["GET", "PATCH", "DELETE"] {
            for tag in [r#""other""#, r#""a b""#, "unquoted", &format!("W/{first}")] {
                send(method, "if-match", tag).problem(412, "precondition_failed");
            }
        }
        send("PATCH", "if-none-match", "*").problem(412, "precondition_failed");
        assert_eq!(server.get(path).json(200)["title"], "Untitled");

        // Of several writers who saw the same version, one wins.
        let tags = format!(r#""other", {first}"#);
        let mut statuses = std::thread::scope(|scope| {
            let writers = [(); 4].map(|()| scope.spawn(|| send("PATCH", "if-match", &tags).status));
            writers.map(|writer| writer.join().unwrap())
        });
        statuses.sort_unstable();
        assert_eq!(statuses, [200, 412, 412, 412]);
        send("DELETE", "if-match", &first).problem(412, "precondition_failed");
        let last = send("PATCH", "if-match", "*");
        assert_eq!(send("DELETE", "if-match", last.header("etag")).status, 204);
        send("DELETE", "if-match", "*").problem(404, "not_found");
    }
    let untagged = author.send_with("DELETE", "/tokens", &[("if-match", r#""any""#)], b"");
    untagged.problem(412, "precondition_failed");
    author.get("/me").json(200);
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
