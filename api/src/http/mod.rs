//! The HTTP interface. Each API route is registered once, here, for the router and for the
//! OpenAPI document alike.

mod browse;
mod connections;
mod extract;
mod fields;
mod maps;
mod problem;
mod site;
mod submission;
mod upload;
mod verification;

use axum::extract::State;
use axum::http::header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router, body::Bytes};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::config::Site;
pub(crate) use connections::serve;
use problem::Problem;

const PREFIX: &str = "/api/v1";

#[derive(OpenApi)]
#[openapi(
    info(
        title = "my_sokoban",
        description = "Upload, verify and browse Sokoban maps."
    ),
    components(schemas(Problem))
)]
struct Document;

fn api() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(upload::upload, browse::browse))
        .routes(routes!(upload::validate))
        .routes(routes!(maps::map))
        .routes(routes!(maps::raw))
        .routes(routes!(maps::solution))
        .routes(routes!(verification::verification, verification::retry))
}

pub(crate) fn router(app: App, site: Site) -> Router {
    let (router, mut document) = OpenApiRouter::with_openapi(Document::openapi())
        .nest(PREFIX, api())
        .routes(routes!(health))
        .split_for_parts();
    problem::document_errors(&mut document);
    let document = Bytes::from(document.to_json().expect("the document is plain data"));
    let openapi = ([(CONTENT_TYPE, "application/json")], document);
    router
        .route(&format!("{PREFIX}/openapi.json"), get(openapi))
        .fallback(move |method, uri| async move { site::file(site, &method, &uri) })
        .method_not_allowed_fallback(wrong_method)
        .layer(CatchPanicLayer::custom(|_| {
            Problem::internal("a handler panicked").into_response()
        }))
        .layer(SetResponseHeaderLayer::overriding(
            X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
        .with_state(app)
}

async fn wrong_method(method: Method) -> Problem {
    let detail = format!("this route does not take {method}: the Allow header lists what it takes");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
}

#[derive(serde::Serialize, utoipa::ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Check that the service can read its database
#[utoipa::path(get, path = "/healthz", tag = "operation",
    responses((status = 200, description = "It can", body = Health)))]
async fn health(State(app): State<App>) -> Result<Json<Health>, Problem> {
    app.store.check().await?;
    Ok(Json(Health { status: "ok" }))
}
