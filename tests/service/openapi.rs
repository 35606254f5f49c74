//! The OpenAPI document's rules, beside the handlers'.

use serde_json::json;

use crate::support::*;

#[test]
fn each_list_takes_the_cursors_that_it_describes() {
    let server = without_workers();
    let author = register(&server, "author");
    author.upload(TWO_PUSHES);
    operate(&server, &["moderator", "author"]);
    server.post_json("/collections", &json!({})).json(201);
    let document = server.get("/openapi.json").json(200);
    let mut lists = 0;
    for (route, item) in document["paths"].as_object().unwrap() {
        let mut parameters = item["get"]["parameters"].as_array().into_iter().flatten();
        let Some(cursor) = parameters.find(|parameter| parameter["name"] == "cursor") else {
            continue;
        };
        let pattern = cursor["schema"]["pattern"].as_str().expect(route);
        let pattern = pattern.trim_start_matches("^((").trim_end_matches("})?$");
        let (orders, numbers) = pattern.split_once(r")(\.-?[0-9]{1,19}){").unwrap();
        let path = route.trim_start_matches("/api/v1");
        let path = path.replace("{id}", "1").replace("{name}", "author");
        let choice = if path == "/maps" { "sort" } else { "by" };
        for order in orders.split('|') {
            for number in [i64::MIN, 0, i64::MAX] {
                let key = format!(".{number}").repeat(numbers.parse().unwrap());
                let query = format!("{path}?{choice}={order}&cursor={order}{key}");
                assert_eq!(author.get(&query).status, 200, "{query}");
                author
                    .get(&format!("{query}.1"))
                    .problem(400, "bad_request");
            }
        }
        lists += 1;
    }
    assert_eq!(lists, 14);
}

#[test]
fn validation_needs_no_body_but_holds_fields_to_their_rules() {
    let server = without_workers();
    let document = server.get("/openapi.json").json(200);
    let body = &document["paths"]["/api/v1/validate"]["post"]["requestBody"];
    assert_eq!(body["required"], false);
    let findings = server.post("/validate", "").json(200);
    assert_eq!(column(&findings["errors"], "code"), json!(["empty"]));

    assert_eq!(
        document["components"]["schemas"]["TagName"]["maxLength"],
        40
    );
    let tagged = |length| {
        let body = json!({"grid": "", "tags": ["a".repeat(length)]});
        server.post_json("/validate", &body)
    };
    let path = format!("/validate?title={}", "a".repeat(201));
    let replaced = server.post_json(&path, &json!({"grid": TWO_PUSHES, "title": "Dock"}));
    replaced.problem(422, "invalid_field");
    tagged(40).json(200);
    tagged(41).problem(422, "invalid_field");
}
