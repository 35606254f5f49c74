//! The HTTP interface. Each API route is registered once, here, for the router and for the
//! OpenAPI document alike.

mod accounts;
mod auth;
mod body;
mod browse;
mod buffers;
mod client;
mod collections;
mod connections;
mod cors;
mod cursor;
mod docs;
mod duels;
mod export;
mod extract;
mod fields;
mod imports;
mod limits;
mod maps;
mod observe;
mod operation;
mod page;
mod problem;
mod ratings;
mod reading;
mod records;
mod site;
mod submission;
mod tagged;
mod upload;
mod users;
mod verification;

use axum::Router;
use axum::http::{Method, StatusCode};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use tokio::net::TcpListener;
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::config::Site;
use problem::Problem;

const PREFIX: &str = "/api/v1";

fn api() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(upload::upload, browse::browse))
        .routes(routes!(upload::validate))
        .routes(routes!(browse::tags))
        .routes(routes!(maps::map, maps::change_map, maps::delete_map))
        .routes(routes!(export::raw))
        .routes(routes!(maps::image))
        .routes(routes!(maps::relation))
        .routes(routes!(verification::verification, verification::retry))
        .routes(routes!(verification::solution))
        .routes(routes!(records::submit))
        .routes(routes!(records::map_leaderboard))
        .routes(routes!(records::leaderboard))
        .routes(routes!(ratings::rate, ratings::withdraw_rating))
        .routes(routes!(ratings::ratings))
        .routes(routes!(ratings::remove_rating))
        .routes(routes!(accounts::register))
        .routes(routes!(accounts::log_in, accounts::log_out_everywhere))
        .routes(routes!(accounts::log_out))
        .routes(routes!(accounts::me))
        .routes(routes!(accounts::change_password))
        .routes(routes!(users::profile))
        .routes(routes!(users::solved))
        .routes(routes!(users::block, users::unblock))
        .routes(routes!(users::authors))
        .routes(routes!(
            collections::create_collection,
            collections::collections
        ))
        .routes(routes!(
            collections::collection,
            collections::change_collection,
            collections::delete_collection
        ))
        .routes(routes!(collections::members))
        .routes(routes!(export::export))
        .routes(routes!(imports::import))
        .routes(routes!(duels::duel_socket))
        .routes(routes!(duels::duel_leaderboard))
        .routes(routes!(operation::service))
}

/// Serves until shutdown, and then until the requests in progress have their answers.
pub(crate) async fn serve(listener: TcpListener, app: App, site: Site) {
    let buffers = from_fn_with_state(buffers::Buffers::new(&app), buffers::count);
    let (router, document) = OpenApiRouter::with_openapi(docs::outline())
        .nest(PREFIX, api().route_layer(buffers))
        .routes(routes!(operation::health))
        .routes(routes!(operation::metrics))
        .split_for_parts();
    let layers = ServiceBuilder::new()
        .layer(from_fn_with_state(app.clone(), observe::observe))
        .layer(axum::middleware::from_fn(cors::allow_reads))
        .layer(from_fn_with_state(
            limits::Limits::start(&app),
            limits::enforce,
        ))
        .layer(CatchPanicLayer::custom(|_| {
            Problem::internal("a handler panicked").into_response()
        }));
    let router: Router = router
        .merge(docs::routes(document))
        .fallback(site::fallback(site))
        .method_not_allowed_fallback(wrong_method)
        .layer(layers)
        .with_state(app.clone());
    connections::accept(listener, router, app).await;
}

async fn wrong_method(method: Method) -> Problem {
    let detail = format!("this route does not take {method}: the Allow header lists what it takes");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
}
