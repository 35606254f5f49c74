//! The OpenAPI document, so that a changed route or field shows in review.

use serde_json::Value;
use sokoban_testkit::Server;

use crate::*;

#[test]
fn the_document_is_as_released() {
    let server = Server::start(SERVER);
    let mut document = Api::of(&server).get("/openapi.json");
    assert_eq!(document["info"]["version"], env!("CARGO_PKG_VERSION"));
    document["info"]["version"] = Value::from("VERSION");
    insta::assert_snapshot!("document", format!("{document:#}"));
}
