//! The OpenAPI document, and the page that shows it.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::http::Uri;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, RefOr, Required};
use utoipa_swagger_ui::Config;

use crate::app::App;
use crate::http::PREFIX;
use crate::http::request::conditions::Conditions;
use crate::http::request::page;
use crate::problem::{MEDIA_TYPE, Problem};

/// The browser itself then refuses any outside request.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
                      style-src 'self' 'unsafe-inline'; base-uri 'self'; frame-ancestors 'none'";

/// Swagger UI's links are relative, and must work from `/docs` with no final slash.
const HEAD: &str = r#"<head><base href="/docs/">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <script src="/js/theme.js"></script>
    <style>#swagger-ui section.models, #swagger-ui .opblock-body { overflow-x: auto }</style>"#;

const BODY: &str = r#"<body><nav style="background: #16303f; padding: 14px 20px">
    <a href="/" style="color: #faf5ea; font: 600 1rem system-ui">Back to the site</a></nav>"#;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "my_sokoban",
        description = "Upload, verify, find, rate and solve Sokoban maps."
    ),
    tags(
        (name = "maps", description = "Uploading, finding and changing maps"),
        (name = "verification", description = "Whether a map can be solved"),
        (name = "accounts", description = "Logins and passwords"),
        (name = "ratings", description = "Stars and comments"),
        (name = "records", description = "Players' solutions and the leaderboards"),
        (name = "collections", description = "Ordered sets of maps, and whole files"),
        (name = "users", description = "Public profiles"),
        (name = "moderation", description = "What only moderators may do"),
        (name = "duels", description = "Two-player games, and who has won them"),
        (name = "operation", description = "The service's version, health and metrics"),
    ),
    components(schemas(sokoban_wire::Problem))
)]
struct Document;

/// The document before any route is added.
pub(super) fn outline() -> utoipa::openapi::OpenApi {
    let mut document = Document::openapi();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let components = document.components.get_or_insert_default();
    components.add_security_scheme("token", bearer);
    document
}

pub(super) fn routes(mut document: utoipa::openapi::OpenApi) -> Router<App> {
    document_errors(&mut document);
    page::document_cursors(&mut document);
    // `/validate` takes a request with no body, and reports an empty map.
    let validate = document.paths.paths.get_mut(&format!("{PREFIX}/validate"));
    let body = validate.and_then(|item| item.post.as_mut()?.request_body.as_mut());
    if let Some(RefOr::T(body)) = body {
        body.required = Some(Required::False);
    }
    let document = Bytes::from(document.to_json().expect("the document is plain data"));
    let json =
        move |conditions: Conditions| async move { conditions.reply("application/json", document) };
    let address = format!("{PREFIX}/openapi.json");
    let config = Config::new([address.clone()]).use_base_layout();
    let config = Arc::new(config.validator_url("none"));
    let page = get(move |uri: Uri| async move { swagger_file(&uri, config) });
    Router::new()
        .route(&address, get(json))
        .route("/docs", page.clone())
        .route("/docs/", page.clone())
        .route("/docs/{file}", page)
}

fn swagger_file(uri: &Uri, config: Arc<Config<'static>>) -> Result<Response, Problem> {
    let name = uri
        .path()
        .trim_start_matches("/docs")
        .trim_start_matches('/');
    let file = utoipa_swagger_ui::serve(name, config).map_err(Problem::internal)?;
    let file = file.ok_or_else(|| Problem::not_found("the API's page has no such file"))?;
    let mut body = file.bytes;
    if name.is_empty() {
        let page = String::from_utf8_lossy(&body).replace("<head>", HEAD);
        body = page
            .replace("Swagger UI</title>", "my_sokoban API</title>")
            .replace("<body>", BODY)
            .into_bytes()
            .into();
    }
    let headers = [
        (CONTENT_TYPE, &*file.content_type),
        (CONTENT_SECURITY_POLICY, POLICY),
    ];
    Ok((headers, body).into_response())
}

/// Gives every operation a default response, and every failing response the problem document as
/// its body, so that handlers need only say when each status occurs.
fn document_errors(document: &mut utoipa::openapi::OpenApi) {
    let operations = document.paths.paths.values_mut().flat_map(|item| {
        [
            &mut item.get,
            &mut item.post,
            &mut item.put,
            &mut item.patch,
            &mut item.delete,
        ]
    });
    for operation in operations.flatten() {
        let responses = &mut operation.responses.responses;
        if operation.security.is_some() {
            let refused = utoipa::openapi::Response::new("`login_required` or `invalid_token`");
            responses.insert("401".to_owned(), refused.into());
        }
        let other = utoipa::openapi::Response::new("Any other failure");
        responses.insert("default".to_owned(), other.into());
        for (status, response) in responses {
            if let (RefOr::T(response), false) = (response, status.starts_with(['2', '3'])) {
                let body = Content::new(Some(Ref::from_schema_name("Problem")));
                response.content.insert(MEDIA_TYPE.to_owned(), body.into());
            }
        }
    }
}
